"""Solving and generating, in processes that yield the CPU to running games.

Workers import this module, so it must not need Django.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from random import Random
from typing import TypeVar

from twisted_server.puzzles.formats import Found, Rejected
from twisted_server.puzzles.generator import generate
from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.puzzle import Difficulty, GradedPuzzle, InvalidPuzzle, Kind

Task = TypeVar("Task")
Done = TypeVar("Done")


def on_all_cores(
    work: Callable[[Task], Done], tasks: Iterable[Task]
) -> Generator[Done, None, None]:
    """Like `map`. It reads only a little ahead, so `tasks` may be endless."""
    cores = min(os.cpu_count() or 1, 32)
    # Not forked: the parent may have threads and a database connection.
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _become_worker)
    under_way: deque[Future[Done]] = deque()
    try:
        for task in tasks:
            under_way.append(pool.submit(work, task))
            if len(under_way) >= 3 * cores:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        # Work that is left is not wanted, and one 16x16 can take a minute.
        abandoned = list(pool._processes.values()) if under_way else []
        for worker in abandoned:
            worker.terminate()
        pool.shutdown()


def check_all(found: list[Found]) -> list[GradedPuzzle | Rejected]:
    checked: list[GradedPuzzle | Rejected] = []
    for each in found:
        try:
            checked.append(grade(each.puzzle))
        except InvalidPuzzle as error:
            checked.append(Rejected(each.line, str(error)))
    return checked


def generate_one(order: tuple[Kind, Difficulty, str]) -> GradedPuzzle:
    kind, difficulty, seed = order
    return generate(kind, difficulty, Random(seed))


def _become_worker() -> None:
    if sys.platform != "win32":
        os.nice(15)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
