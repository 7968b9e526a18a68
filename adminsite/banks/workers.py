"""Solving and generating, in processes that yield the CPU to running games.

Workers import this module, so it must not need Django.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from random import Random
from typing import TypeVar

from twisted_server.puzzles.formats import Found, Rejected
from twisted_server.puzzles.generator import generate
from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.puzzle import Difficulty, GradedPuzzle, InvalidPuzzle, Kind
from twisted_server.workers import abandon_pool, start_pool

Task = TypeVar("Task")
Done = TypeVar("Done")


def on_all_cores(
    work: Callable[[Task], Done], tasks: Iterable[Task]
) -> Generator[Done, None, None]:
    """Like `map`. It reads only a little ahead, so `tasks` may be endless."""
    cores = min(os.cpu_count() or 1, 32)
    pool = start_pool(cores)
    under_way: deque[Future[Done]] = deque()
    try:
        for task in tasks:
            under_way.append(pool.submit(work, task))
            if len(under_way) >= 3 * cores:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        abandon_pool(pool)


def check_all(found: list[Found]) -> list[GradedPuzzle | Rejected]:
    checked: list[GradedPuzzle | Rejected] = []
    for each in found:
        try:
            checked.append(grade(each.puzzle))
        except InvalidPuzzle as error:
            checked.append(Rejected(each.line, str(error)))
    return checked


def generate_one(order: tuple[Kind, Difficulty, str, str]) -> GradedPuzzle:
    kind, difficulty, variant, seed = order
    return generate(kind, difficulty, Random(seed), variant)
