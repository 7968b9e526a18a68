"""Puzzles as text, in each format that we write."""

import json
from collections.abc import Iterable, Iterator
from typing import Literal, assert_never

from twisted_server.puzzles.formats.cells import LETTERS, UPRIGHT_BOXES, spell
from twisted_server.puzzles.formats.sheet import write_sheet
from twisted_server.puzzles.formats.solo import write_game_id
from twisted_server.puzzles.puzzle import GradedPuzzle, Puzzle
from twisted_server.translation import gettext as _

ExportFormat = Literal["json", "lines", "csv", "sheet"]


class CannotExport(ValueError):
    """The format cannot hold one of the puzzles. The text says which format can."""


def write_puzzles(
    puzzles: Iterable[GradedPuzzle], format: ExportFormat, title: str
) -> Iterator[str]:
    """The pieces of a file, to be saved as UTF-8. Only the sheet shows the title."""
    match format:
        case "json":
            return _write_json(puzzles)
        case "lines":
            return (_line(graded.puzzle) + "\n" for graded in puzzles)
        case "csv":
            return _write_csv(puzzles)
        case "sheet":
            return write_sheet(puzzles, title)
        case _:
            assert_never(format)


def _write_json(puzzles: Iterable[GradedPuzzle]) -> Iterator[str]:
    yield "["
    for number, graded in enumerate(puzzles):
        entry = {
            "kind": graded.puzzle.kind,
            "size": graded.puzzle.size,
            "givens": graded.puzzle.givens,
            "regions": graded.puzzle.regions,
            "difficulty": graded.difficulty,
            "rating": graded.rating,
        }
        yield (",\n" if number else "\n") + json.dumps(entry, separators=(",", ":"))
    yield "\n]\n"


def _line(puzzle: Puzzle) -> str:
    if puzzle.kind == "jigsaw":
        raise CannotExport(_("one puzzle per line cannot hold a jigsaw's pieces; use json or csv"))
    # Bare cells would come back with the usual boxes.
    return write_game_id(puzzle) if puzzle.regions == UPRIGHT_BOXES else spell(puzzle.givens)


def _write_csv(puzzles: Iterable[GradedPuzzle]) -> Iterator[str]:
    """No field needs quoting, and only the rating can pass for a number."""
    yield "kind,givens,regions,difficulty,rating\n"
    for graded in puzzles:
        puzzle = graded.puzzle
        givens = spell(puzzle.givens)
        if ".." not in givens:  # lone dots would do for decimal points or thousands marks
            givens = givens.replace(".", "_")
        regions = "".join(LETTERS[region] for region in puzzle.regions)
        yield f"{puzzle.kind},{givens},{regions},{graded.difficulty},{graded.rating}\n"
