"""The solver and generator beside qqwing, in CPU time on one core. Fails if a target is missed."""

import resource
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from random import Random
from time import process_time

from twisted_server.puzzles.generator import full_grid, generate, remove_clues
from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.grades import reachable
from twisted_server.puzzles.puzzle import KINDS, Puzzle
from twisted_server.puzzles.solver import solve

SOLVING_TARGET = 4
GENERATING_TARGET = 2


def child_seconds(command: list[str], given: str = "") -> tuple[float, str]:
    """A program's CPU seconds and its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, input=given, capture_output=True, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output.stdout


def qqwing(*options: str, puzzles: str = "") -> tuple[float, str]:
    return child_seconds(["qqwing", "--one-line", *options], puzzles)


def seconds(work: Callable[[], object], times: int = 1) -> float:
    started = process_time()
    for _ in range(times):
        work()
    return process_time() - started


def solve_lines(lines: str) -> None:
    for line in lines.split():
        solve(Puzzle.with_boxes("9x9", map(int, line.replace(".", "0"))))


def minimal_puzzle(rng: Random) -> Puzzle:
    """What qqwing makes when given no difficulty: a puzzle with no clue to spare, ungraded."""
    while not (full := full_grid("9x9", rng)):
        pass
    return remove_clues(full, rng)


def report(task: str, ours: float, theirs: float, count: int, target: float | None) -> bool:
    print(
        f"{task:<34} {ours / count * 1000:7.2f} ms, qqwing {theirs / count * 1000:7.2f} ms: "
        f"{ours / theirs:.2f} times" + (f" (target {target})" if target else "")
    )
    return target is None or ours <= target * theirs


def compare(count: int, rng: Random) -> bool:
    any_grade, puzzles = qqwing("--generate", str(count))
    # Its "intermediate" needs pairs or locked candidates and nothing more, just as our medium.
    medium, _ = qqwing("--generate", str(count), "--difficulty", "intermediate")
    solving, _ = qqwing("--solve", "--count-solutions", puzzles=puzzles)
    our_solving = seconds(lambda: solve_lines(puzzles))
    our_any_grade = seconds(lambda: minimal_puzzle(rng), count)
    our_graded = seconds(lambda: grade(minimal_puzzle(rng)), count)
    our_medium = seconds(lambda: generate("9x9", "medium", rng), count)
    met = [
        report("Solve and prove unique", our_solving, solving, count, SOLVING_TARGET),
        report("Generate, any grade", our_any_grade, any_grade, count, GENERATING_TARGET),
        report("Generate, any grade, and rate it", our_graded, any_grade, count, None),
        report("Generate medium", our_medium, medium, count, GENERATING_TARGET),
    ]
    return all(met)


def time_every_grade(count: int, rng: Random) -> None:
    for kind in KINDS:
        for difficulty in reachable(kind):
            each = seconds(partial(generate, kind, difficulty, rng), count) / count
            print(f"Generate {kind} {difficulty}: {each * 1000:.1f} ms")


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.engine", description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="puzzles for each comparison")
    parser.add_argument("--each", type=int, default=20, help="puzzles of each kind and grade")
    options = parser.parse_args()
    if min(options.count, options.each) < 1:
        parser.error("--count and --each must be at least 1")
    if not shutil.which("qqwing"):
        parser.error("qqwing is not installed; on Debian, run: apt install qqwing")
    met = compare(options.count, Random(1))
    time_every_grade(options.each, Random(1))
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
