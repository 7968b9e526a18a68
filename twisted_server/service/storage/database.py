"""Running the store's jobs away from the reactor."""

from collections.abc import Callable, Coroutine, Hashable, Mapping
from itertools import count, islice
from queue import PriorityQueue
from threading import Thread
from typing import Any, Generic, Protocol, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorFromThreads
from twisted.logger import Logger
from twisted.python.failure import Failure

from twisted_server.service.storage.errors import StoreUnavailable
from twisted_server.wire.errors import Refusal

S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)
T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

_URGENT, _ORDINARY, _LAST = range(3)

log = Logger()


class Database(Protocol[S_co]):
    """Runs jobs on a store. A `Database[S]` gives its user only the methods of `S`."""

    def run(self, job: Callable[[S_co], T], urgent: bool = False) -> Deferred[T]:
        """Jobs run and finish one at a time, in the order given, but urgent ones go first."""


class ThreadedDatabase(Generic[S]):
    """One thread: SQLite has one writer anyway, and a read then sees every earlier commit."""

    def __init__(self, reactor: IReactorFromThreads, store: S) -> None:
        self._reactor = reactor
        self._store = store
        self._jobs: PriorityQueue[tuple[int, int, Any, Any]] = PriorityQueue()
        self._order = count()
        self._thread = Thread(target=self._work, name="database")

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._jobs.put((_LAST, 0, None, None))
        self._thread.join()

    def run(self, job: Callable[[S], T], urgent: bool = False) -> Deferred[T]:
        done = Deferred[T]()
        self._jobs.put((_URGENT if urgent else _ORDINARY, next(self._order), job, done))
        return done

    def _work(self) -> None:
        while True:
            priority, _, job, done = self._jobs.get()
            if priority == _LAST:
                return
            try:
                self._reactor.callFromThread(done.callback, job(self._store))
            except Exception:
                self._reactor.callFromThread(done.errback, Failure())


class BatchedLookup(Generic[S, K, T]):
    """Answers many callers with one job, so that a crowd's logins cost a few queries."""

    def __init__(
        self, database: Database[S], look_up: Callable[[S, list[K]], Mapping[K, T]], at_once: int
    ) -> None:
        self._database = database
        self._look_up = look_up
        self._at_once = at_once
        self._asked: dict[K, list[Deferred[T | None]]] = {}
        self._busy = False

    def get(self, key: K) -> Deferred[T | None]:
        """The answer comes from a job that starts after this call."""
        self._asked.setdefault(key, []).append(answer := Deferred[T | None]())
        if not self._busy:
            self._run_next()
        return answer

    def _run_next(self) -> None:
        self._busy = bool(self._asked)
        if self._busy:
            taken = {key: self._asked.pop(key) for key in list(islice(self._asked, self._at_once))}
            job = self._database.run(lambda store: self._look_up(store, list(taken)))
            job.addBoth(self._answer, taken)

    def _answer(
        self, found: Mapping[K, T] | Failure, taken: dict[K, list[Deferred[T | None]]]
    ) -> None:
        for key, answers in taken.items():
            for answer in answers:
                if isinstance(found, Failure):
                    answer.errback(found)
                else:
                    answer.callback(found.get(key))
        self._run_next()


def in_background(work: Coroutine[Deferred[Any], Any, None]) -> Deferred[None]:
    """For database work that nobody need wait for. The result never fails."""

    async def run() -> None:
        try:
            await work
        except (StoreUnavailable, Refusal):
            pass  # the journal reports an outage, and a room that has moved is another node's
        except Exception:
            log.failure("Work in the background failed")

    return Deferred.fromCoroutine(run())
