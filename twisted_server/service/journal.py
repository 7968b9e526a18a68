"""Group commit: one transaction per tick for all rooms, and only then that tick's output."""

from collections.abc import Collection
from typing import Protocol

from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from twisted_server.service.clock import Alarm, Clock
from twisted_server.service.database import Database
from twisted_server.service.metrics import Metrics
from twisted_server.service.outbox import Post
from twisted_server.service.store import Batch, StoreUnavailable

TICK_MS = 50
HEARTBEAT_MS = 1000  # a restart gives the players back at most this much more than the downtime
RETRY_MS = 250
OVERDUE_MS = 6000  # longer than a wait for a lock, which fails by itself

log = Logger()


class Source(Protocol):
    def drain(self, batch: Batch) -> None:
        """Add what has happened to the batch, and send what has been gathered."""


class Listener(Protocol):
    def database_went(self) -> None: ...

    def database_returned(self, lost_ms: int) -> None: ...

    def rooms_left_out(self, room_ids: Collection[int]) -> None:
        """Their part of a commit failed. Their output is released next, unless it is discarded."""


class Journal:
    """A commit that fails is tried again until it holds, so nothing is ever rolled back.

    Meanwhile `available` is false, and the service takes no requests. That bounds the queue.
    """

    def __init__(
        self, clock: Clock, database: Database, metrics: Metrics, listener: Listener
    ) -> None:
        self._clock = clock
        self._database = database
        self._metrics = metrics
        self._listener = listener
        self._batch = Batch()
        self._sources: dict[Source, None] = {}
        self.post = Post(self._want_tick)
        self._awaiting_commit: list[Deferred[None]] = []
        self._committing: list[Deferred[None]] = []
        self._alarm = Alarm(clock, self._tick)
        self._waiters: list[Deferred[None]] = []
        self._wanted = self._busy = self._stopping = False
        self._has_committed = False
        self._excused_ms = 0
        self._ticked_at = self._committed_at = clock.steady() - HEARTBEAT_MS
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
        return self.available and self._has_committed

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
        if not self._wanted:
            self._want_tick()

    def check_overdue(self) -> None:
        """A database that hangs is as much away as one that refuses."""
        waited_ms = self._clock.steady() - self._ticked_at - self._excused_ms
        if self._busy and waited_ms > OVERDUE_MS and self.available and not self._stopping:
            log.error("The database does not answer, so games wait.")
            self.available = False
            self._listener.database_went()

    def excuse(self, stalled_ms: int) -> None:
        """The whole process stood still, which was not the database's doing."""
        self._excused_ms += stalled_ms

    def _want_tick(self) -> None:
        if not self._wanted:
            self._wanted = True
            self._schedule()

    def _schedule(self) -> None:
        if self._busy:
            return
        due = self._ticked_at + TICK_MS if self._wanted else self._committed_at + HEARTBEAT_MS
        self._alarm.set_steady(due)

    def _tick(self) -> None:
        self._busy = self._wanted = True
        self._ticked_at, self._excused_ms = self._clock.steady(), 0
        batch = self._batch
        batch.at = self._clock.now()
        while self._sources:  # one source's news may give another something to say
            sources, self._sources = self._sources, {}
            for source in sources:
                try:
                    source.drain(batch)
                except Exception:
                    log.failure("Could not journal {source}", source=source)
        self._batch = Batch()
        self._committing, self._awaiting_commit = self._awaiting_commit, []
        self.post.seal()
        self._wanted = False
        if batch or self._stopping or self._ticked_at - self._committed_at >= HEARTBEAT_MS:
            self._commit(batch)
        else:
            self._release()

    def _commit(self, batch: Batch) -> None:
        self._database.run(lambda store: store.commit(batch), urgent=True).addCallbacks(
            self._committed,
            lambda failure: self._failed(failure, batch),
        )

    def _committed(self, left_out: Collection[int]) -> None:
        self._committed_at, self._has_committed = self._ticked_at, True
        took_ms = self._clock.steady() - self._ticked_at
        self._metrics.commit_time.observe(took_ms / 1000)
        if left_out:
            self._listener.rooms_left_out(left_out)
        if not self.available:
            log.info("The database is back.")
            self.available = True
            self._listener.database_returned(took_ms - self._excused_ms)
        self._release()

    def _release(self) -> None:
        self.post.release()
        for done in self._committing if not self._stopping else ():
            done.callback(None)
        self._busy = False
        if self._stopping and not self._wanted:
            self._stopped()
        else:
            self._schedule()

    def _failed(self, failure: Failure, batch: Batch) -> None:
        if self.available:
            self.available = False
            if failure.check(StoreUnavailable):
                log.error("The database is away, so games wait: {why}", why=failure.value)
            else:
                log.failure("A commit failed, so games wait.", failure)
            self._listener.database_went()
        if self._stopping:
            self._stopped()
        else:
            self._clock.call_at(self._clock.now() + RETRY_MS, lambda: self._commit(batch))

    def _stopped(self) -> None:
        self._busy = True  # for good: no tick follows
        while self._waiters:
            self._waiters.pop().callback(None)
