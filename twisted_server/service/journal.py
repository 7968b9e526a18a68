"""Group commit: one transaction per tick for all rooms, and only then that tick's output."""

from collections.abc import Callable
from typing import Protocol

from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from twisted_server.service.outbox import Outbox
from twisted_server.service.runtime import Alarm, Clock, Database
from twisted_server.service.store import Batch, StoreUnavailable

TICK_MS = 45
HEARTBEAT_MS = 1000  # a restart gives the players back at most this much more than the downtime
RETRY_MS = 250

log = Logger()


class Source(Protocol):
    def drain(self, batch: Batch) -> None:
        """Add what has happened to the batch, and send what has been gathered."""


class Journal:
    """A commit that fails is tried again until it holds, so nothing is ever rolled back.

    Meanwhile `available` is false, and the service takes no requests. That bounds the queue.
    """

    def __init__(
        self,
        clock: Clock,
        database: Database,
        on_outage: Callable[[], None],
        on_recovery: Callable[[int], None],
    ) -> None:
        self._clock = clock
        self._database = database
        self._on_outage = on_outage
        self._on_recovery = on_recovery
        self._batch = Batch()
        self._sources: dict[Source, None] = {}
        self._outboxes: list[Outbox] = []
        self._awaiting_commit: list[Deferred[None]] = []
        self._committing: list[Deferred[None]] = []
        self._alarm = Alarm(clock, self._tick)
        self._waiters: list[Deferred[None]] = []
        self._wanted = self._busy = self._stopping = False
        self._ticked_at = self._committed_at = 0
        self.available = True

    def start(self) -> None:
        self._want_tick()

    def stop(self) -> Deferred[None]:
        """Commit what is left, with one attempt. `available` then tells whether that worked."""
        self._stopping = True
        self._waiters.append(stopped := Deferred[None]())
        self._want_tick()
        return stopped

    @property
    def healthy(self) -> bool:
        return self.available and self._committed_at > 0

    @property
    def batch(self) -> Batch:
        """The changes for the next commit, to be added to."""
        self._want_tick()
        return self._batch

    def committed(self) -> Deferred[None]:
        """Fires once all that has happened so far is in the database."""
        self._awaiting_commit.append(done := Deferred[None]())
        self._want_tick()
        return done

    def note(self, source: Source) -> None:
        self._sources[source] = None
        self._want_tick()

    def hold(self, outbox: Outbox) -> None:
        self._outboxes.append(outbox)
        self._want_tick()

    def _want_tick(self) -> None:
        if not self._wanted:
            self._wanted = True
            self._schedule()

    def _schedule(self) -> None:
        if self._busy:
            return
        due = self._ticked_at + TICK_MS if self._wanted else self._committed_at + HEARTBEAT_MS
        # The wall clock may have been set back since.
        self._alarm.set(min(due, self._clock.now() + (TICK_MS if self._wanted else HEARTBEAT_MS)))

    def _tick(self) -> None:
        self._busy = True
        batch, self._batch = self._batch, Batch()
        batch.at = self._ticked_at = self._clock.now()
        while self._sources:  # one source's news may give another something to say
            sources, self._sources = self._sources, {}
            for source in sources:
                with log.failuresHandled("Could not journal {source}", source=source):
                    source.drain(batch)
        self._committing, self._awaiting_commit = self._awaiting_commit, []
        outboxes, self._outboxes = self._outboxes, []
        for outbox in outboxes:
            outbox.seal()
        self._wanted = False
        if batch or self._stopping or not 0 <= batch.at - self._committed_at < HEARTBEAT_MS:
            self._commit(batch, outboxes)
        else:
            self._release(outboxes)

    def _commit(self, batch: Batch, outboxes: list[Outbox]) -> None:
        self._database.run(lambda store: store.commit(batch)).addCallbacks(
            lambda _: self._committed(batch, outboxes),
            lambda failure: self._failed(failure, batch, outboxes),
        )

    def _committed(self, batch: Batch, outboxes: list[Outbox]) -> None:
        self._committed_at = batch.at
        if not self.available:
            log.info("The database is back.")
            self.available = True
            self._on_recovery(batch.at)
        self._release(outboxes)

    def _release(self, outboxes: list[Outbox]) -> None:
        for outbox in outboxes:
            outbox.release()
        for done in self._committing if not self._stopping else ():
            done.callback(None)
        self._busy = False
        if self._stopping and not self._wanted:
            self._stopped()
        else:
            self._schedule()

    def _failed(self, failure: Failure, batch: Batch, outboxes: list[Outbox]) -> None:
        if self.available:
            self.available = False
            if failure.check(StoreUnavailable):
                log.error("The database is away, so games wait: {why}", why=failure.value)
            else:
                log.failure("A commit failed, so games wait.", failure)
            self._on_outage()
        if self._stopping:
            self._stopped()
        else:
            self._clock.call_at(self._clock.now() + RETRY_MS, lambda: self._commit(batch, outboxes))

    def _stopped(self) -> None:
        self._busy = True  # for good: no tick follows
        while self._waiters:
            self._waiters.pop().callback(None)
