"""The puzzles that a new server starts with. `python -m adminsite.banks.starter` makes them.

A line holds the kind, difficulty, rating, givens, solution and then, for a jigsaw, the regions, or
for a variant, the rules as JSON.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import cast

from msgspec import json
from msgspec.structs import replace

from twisted_server.puzzles.puzzle import SYMBOLS, Difficulty, GradedPuzzle, Kind, Puzzle
from twisted_server.puzzles.rules import AnyRule

PATH = Path(__file__).with_name("puzzles.txt")


def load(path: Path = PATH) -> list[GradedPuzzle]:
    """Read the bank on trust, without solving or grading: the tests check the file instead."""
    return [_from_line(line) for line in path.read_text(encoding="ascii").splitlines()]


def save(puzzles: Iterable[GradedPuzzle], path: Path = PATH) -> None:
    lines = "".join(f"{_to_line(graded)}\n" for graded in puzzles)
    path.write_text(lines, encoding="ascii", newline="\n")


def _from_line(line: str) -> GradedPuzzle:
    fields, bracket, rules = line.partition("[")
    kind, difficulty, rating, *grids = fields.split()
    givens, solution, *regions = (tuple(map(SYMBOLS.index, grid)) for grid in grids)
    if regions:
        puzzle = Puzzle("jigsaw", givens, regions[0])
    else:
        puzzle = Puzzle.with_boxes(cast(Kind, kind), givens)
    if rules:
        puzzle = replace(puzzle, rules=json.decode(bracket + rules, type=tuple[AnyRule, ...]))
    return GradedPuzzle(puzzle, solution, cast(Difficulty, difficulty), float(rating))


def _to_line(graded: GradedPuzzle) -> str:
    puzzle = graded.puzzle
    grids = [puzzle.givens, graded.solution]
    if puzzle.kind == "jigsaw":
        grids.append(puzzle.regions)
    spelled = ("".join(SYMBOLS[value] for value in grid) for grid in grids)
    rules = [json.encode(puzzle.rules).decode()] if puzzle.rules else []
    return " ".join([puzzle.kind, graded.difficulty, str(graded.rating), *spelled, *rules])
