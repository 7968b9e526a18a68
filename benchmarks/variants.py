"""Variants beside CP-SAT and Solo, in CPU time on one core. Fails if a target is missed."""

import json
import shutil
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from benchmarks.engine import child_seconds, seconds
from benchmarks.ratings import spearman
from tests.puzzles.oracle import by_solving_twice, oracle_solutions
from twisted_server.puzzles.formats import Found, read_puzzles
from twisted_server.puzzles.generator import generate
from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.grades import reachable
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.solver import solve
from twisted_server.puzzles.variants import NAMED_VARIANTS

SOLO_LEVELS = ("trivial", "basic", "intermediate", "advanced", "extreme", "unreasonable")
SOLO = shutil.which("sgt-solo") or shutil.which("sgt-solo", path="/usr/games")
PEER_SECONDS = 20  # for one puzzle. A proof that is cut off counts as that, which favours the peer
QUICK_SECONDS = 0.02
GENERATING_TARGET = 20


def read_set(path: Path) -> Iterator[tuple[dict[str, object], Puzzle]]:
    """Each line that holds a puzzle which we can play, with that puzzle."""
    for line in path.read_text(encoding="utf-8").splitlines():
        entry = json.loads(line)
        for outcome in read_puzzles(BytesIO(json.dumps(entry["fpuzzles"]).encode())):
            if isinstance(outcome, Found):
                yield entry, outcome.puzzle


def compare_proofs(path: Path) -> bool:
    """Both times include building the model. CP-SAT tries two ways, and its better total counts."""
    puzzles, ours, cut_off = list(read_set(path)), 0.0, Counter()
    theirs = dict.fromkeys((oracle_solutions, by_solving_twice), 0.0)
    for entry, puzzle in puzzles:
        solution, started = tuple(entry["solution"]), process_time()
        assert solve(puzzle) == solution
        ours += process_time() - started
        for way in theirs:
            started = process_time()
            try:
                assert way(puzzle, seconds=PEER_SECONDS) == {solution}
            except TimeoutError:
                cut_off[way] += 1
            theirs[way] += process_time() - started
    way = min(theirs, key=theirs.get)
    target = 2 if theirs[way] < QUICK_SECONDS * len(puzzles) else 1
    print(
        f"Prove {len(puzzles)} of {path.name}: {ours:.2f} s, CP-SAT {theirs[way]:.2f} s "
        f"({cut_off[way]} cut off; its other way {max(theirs.values()):.2f} s): "
        f"{ours / theirs[way]:.2f} times (target {target})"
    )
    return ours <= target * theirs[way]


def compare_generating(count: int) -> bool:
    """Solo's intermediate needs the classic techniques of our medium. Its default is trivial."""
    ours = seconds(partial(generate, "9x9", "medium", Random(1), "killer"), count) / count
    print(f"Generate a medium killer, graded: {ours * 1000:.1f} ms")
    ratios = {}
    for level in SOLO_LEVELS[:3]:
        theirs = child_seconds([SOLO, "--generate", str(count), f"3x3kd{level[0]}#1"])[0] / count
        ratios[level] = ours / theirs
        print(f"  Solo's {level}: {theirs * 1000:.1f} ms: {ratios[level]:.1f} times")
    return max(ratios.values()) <= GENERATING_TARGET


def compare_grades(path: Path) -> None:
    rated = [
        (puzzle, SOLO_LEVELS.index(entry["label"]))
        for entry, puzzle in read_set(path)
        if entry["text"].startswith("3x3x:")
    ]
    print(f"Solo's levels on {len(rated)} X puzzles: Spearman {spearman(rated):.3f}")
    for level, name in enumerate(SOLO_LEVELS):
        ratings = [grade(puzzle).rating for puzzle, its_level in rated if its_level == level]
        print(f"  {name}: median {median(ratings):.2f}, {min(ratings):.2f} to {max(ratings):.2f}")


def time_every_grade(count: int) -> None:
    for variant in NAMED_VARIANTS:
        each = (
            seconds(partial(generate, "9x9", difficulty, Random(1), variant), count) / count
            for difficulty in reachable("9x9", variant)
        )
        print(f"Generate {variant}, from easy up, in s:", *(f"{time:.2f}" for time in each))


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.variants", description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="its .jsonl files have `fpuzzles` and `solution` on each line"
    )
    parser.add_argument("--count", type=int, default=200, help="killers to generate")
    parser.add_argument("--each", type=int, default=5, help="puzzles of each variant and grade")
    options = parser.parse_args()
    if not (paths := sorted(options.folder.glob("*.jsonl"))):
        parser.error(f"{options.folder} has no .jsonl files")
    if min(options.count, options.each) < 1:
        parser.error("--count and --each must be at least 1")
    if not SOLO:
        parser.error("Solo is not installed; on Debian, run: apt install sgt-puzzles")
    met = [*map(compare_proofs, paths), compare_generating(options.count)]
    if (solo := options.folder / "solo.jsonl") in paths:
        compare_grades(solo)
    time_every_grade(options.each)
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
