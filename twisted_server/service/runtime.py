"""What the service takes from outside: time, a thread for the database, and a worker."""

from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Protocol, TypeVar

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.interfaces import IDelayedCall, IReactorFromThreads, IReactorTime
from twisted.internet.threads import deferToThread, deferToThreadPool
from twisted.python.threadpool import ThreadPool

from twisted_server.service.store import Store
from twisted_server.wire.errors import Refusal
from twisted_server.workers import abandon_pool, start_pool

T = TypeVar("T")


class Clock:
    """The reactor's time, in the protocol's milliseconds."""

    def __init__(self, reactor: IReactorTime) -> None:
        self._reactor = reactor

    def now(self) -> int:
        return int(self._reactor.seconds() * 1000)

    def call_at(self, when: int, action: Callable[[], object]) -> IDelayedCall:
        # Half a millisecond late, so that rounding never makes `now()` earlier than `when`.
        return self._reactor.callLater(
            max(0.0, (when + 0.5) / 1000 - self._reactor.seconds()), action
        )


class Alarm:
    """A timer that can be moved and cancelled without asking whether it is set."""

    __slots__ = ("_action", "_call", "_clock", "when")

    def __init__(self, clock: Clock, action: Callable[[], object]) -> None:
        self._clock = clock
        self._action = action
        self._call: IDelayedCall | None = None
        self.when: int | None = None

    def set(self, when: int | None) -> None:
        if when == self.when:
            return
        if self._call is not None:
            self._call.cancel()
        self.when = when
        self._call = None if when is None else self._clock.call_at(when, self._ring)

    def _ring(self) -> None:
        self._call = self.when = None
        self._action()


class Database(Protocol):
    def run(self, job: Callable[[Store], T]) -> Deferred[T]:
        """Jobs run one at a time, and finish in the order given."""


class ThreadedDatabase:
    """One thread: SQLite has one writer anyway, and a read then sees every earlier commit."""

    def __init__(self, reactor: IReactorFromThreads, store: Store) -> None:
        self._reactor = reactor
        self._store = store
        self._pool = ThreadPool(1, 1, "database")

    def start(self) -> None:
        self._pool.start()

    def stop(self) -> None:
        self._pool.stop()

    def run(self, job: Callable[[Store], T]) -> Deferred[T]:
        return deferToThreadPool(self._reactor, self._pool, job, self._store)


class Workers(Protocol):
    def run(self, work: Callable[..., T], *arguments: object) -> Deferred[T]: ...


class WorkerProcess:
    """Started when it is first needed, and again if it has died."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._turn = DeferredLock()

    def run(self, work: Callable[..., T], *arguments: object) -> Deferred[T]:
        return self._turn.run(deferToThread, self._run, work, *arguments)

    def stop(self) -> None:
        if pool := self._pool:
            abandon_pool(pool)

    def _run(self, work: Callable[..., T], *arguments: object) -> T:
        self._pool = self._pool or start_pool(1)
        try:
            return self._pool.submit(work, *arguments).result()
        except BrokenProcessPool:
            self._pool = None
            raise Refusal("unavailable", "The server's solver has stopped. Try again.") from None
