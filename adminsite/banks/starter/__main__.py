"""Generate the starter bank: every kind and variant, in each grade that is stocked."""

from argparse import ArgumentParser
from pathlib import Path

from rich.console import Console
from rich.progress import track

from adminsite.banks import starter, workers
from twisted_server.puzzles.grades import stocked
from twisted_server.puzzles.puzzle import Difficulty, Kind
from twisted_server.puzzles.variants import NAMED_VARIANTS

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
PER_GRADE_OF_VARIANT = 12

Order = tuple[Kind, Difficulty, str, str]


def order_for(kind: Kind, difficulty: Difficulty, number: int, variant: str = "classic") -> Order:
    """Each puzzle has a seed of its own, so that a larger bank keeps the smaller one's puzzles."""
    sort = kind if variant == "classic" else f"{kind} {variant}"
    return kind, difficulty, variant, f"{SEED} {sort} {difficulty} {number}"


def main() -> None:
    parser = ArgumentParser(prog="python -m adminsite.banks.starter", description=__doc__)
    parser.add_argument(
        "--output", type=Path, default=starter.PATH, help="default: the file that the server loads"
    )
    output = parser.parse_args().output
    if output.is_dir() or not output.parent.is_dir():
        parser.error(f"cannot write {output}: name a file in a folder that exists")
    orders = [
        order_for(kind, difficulty, number, variant)
        for variant in ("classic", *NAMED_VARIANTS)
        for kind, count in PER_GRADE.items()
        for difficulty in stocked(kind, variant)
        for number in range(count if variant == "classic" else PER_GRADE_OF_VARIANT)
    ]
    made = workers.on_all_cores(workers.generate_one, orders)
    progress = track(made, "Generating", len(orders), console=Console(stderr=True))
    puzzles = dict.fromkeys(progress)  # a small variant may come out the same twice
    starter.save(puzzles, output)
    print(f"Wrote {len(puzzles)} puzzles to {output}")


if __name__ == "__main__":
    main()
