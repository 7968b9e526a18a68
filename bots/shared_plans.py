"""All the bots in a room get the same puzzle at the same moment. One of them works it out."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from threading import Lock
from typing import Generic, TypeVar

from twisted_server.puzzles.puzzle import Puzzle

T = TypeVar("T")

PLANS_KEPT = 256


class SharedPlans(Generic[T]):
    """Safe in threads. Those that want the same plan wait for the first, and no others do."""

    def __init__(self, work_out: Callable[[Puzzle], Iterable[T]]) -> None:
        self._plan = lru_cache(PLANS_KEPT)(lambda puzzle: tuple(work_out(puzzle)))
        self._lock_for = lru_cache(PLANS_KEPT)(lambda puzzle: Lock())
        self._choosing_a_lock = Lock()

    def of(self, puzzle: Puzzle) -> tuple[T, ...]:
        with self._choosing_a_lock:
            lock = self._lock_for(puzzle)
        with lock:
            return self._plan(puzzle)
