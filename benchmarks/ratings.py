"""How well our rating ranks puzzles that somebody else has rated."""

from argparse import ArgumentParser
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from pathlib import Path
from statistics import correlation
from time import process_time

from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.puzzle import Puzzle

Rated = tuple[Puzzle, float]


def read_rated(path: Path) -> list[Rated]:
    lines = [line.split() for line in path.read_text().splitlines() if line.strip()]
    return [
        (Puzzle.with_boxes("9x9", map(int, digits)), float(rating)) for _, digits, rating in lines
    ]


def halves(rated: Sequence[Rated]) -> dict[str, Sequence[Rated]]:
    return {"tuning": rated[0::2], "held-out": rated[1::2]}


def spearman(rated: Sequence[Rated]) -> float:
    ours = [grade(puzzle).rating for puzzle, _ in rated]
    return correlation(_ranks(ours), _ranks([theirs for _, theirs in rated]))


def _ranks(values: Sequence[float]) -> list[float]:
    """Ties share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.ratings", description=__doc__)
    parser.add_argument("file", type=Path, help="on each line a name, 81 digits and a rating")
    path = parser.parse_args().file
    try:
        rated = read_rated(path)
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {path} as rated puzzles: {error}")
    for name, half in halves(rated).items():
        started = process_time()
        agreement = spearman(half)
        each = (process_time() - started) / len(half) * 1000
        print(f"{name} half: {len(half)} puzzles, Spearman {agreement:.3f}, {each:.1f} ms a grade")


if __name__ == "__main__":
    main()
