"""The two things that the service takes from outside: time, and a thread for the database."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorFromThreads, IReactorTime
from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool

from twisted_server.service.store import Store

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
