"""Generate the starter bank: every kind in every grade that it can reach."""

from argparse import ArgumentParser
from pathlib import Path
from random import Random

from rich.console import Console
from rich.progress import track

from adminsite.banks import starter
from twisted_server.puzzles.generator import generate
from twisted_server.puzzles.grades import stocked
from twisted_server.puzzles.puzzle import Difficulty, GradedPuzzle, Kind

SEED = 9
PER_GRADE: dict[Kind, int] = {
    "4x4": 24,
    "6x6": 20,
    "9x9": 40,
    "16x16": 12,
    "jigsaw": 20,
    "8x8": 12,
    "12x12": 12,
}


def starter_puzzle(kind: Kind, difficulty: Difficulty, number: int) -> GradedPuzzle:
    """Each puzzle has a seed of its own, so that a larger bank keeps the smaller one's puzzles."""
    return generate(kind, difficulty, Random(f"{SEED} {kind} {difficulty} {number}"))


def main() -> None:
    parser = ArgumentParser(prog="python -m adminsite.banks.starter", description=__doc__)
    parser.add_argument(
        "--output", type=Path, default=starter.PATH, help="default: the file that the server loads"
    )
    output = parser.parse_args().output
    if output.is_dir() or not output.parent.is_dir():
        parser.error(f"cannot write {output}: name a file in a folder that exists")
    orders = [
        (kind, difficulty, number)
        for kind in PER_GRADE
        for difficulty in stocked(kind)
        for number in range(PER_GRADE[kind])
    ]
    progress = track(orders, "Generating", console=Console(stderr=True))
    starter.save([starter_puzzle(*order) for order in progress], output)
    print(f"Wrote {len(orders)} puzzles to {output}")


if __name__ == "__main__":
    main()
