"""Puzzles as text, in each format that we write."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Literal, assert_never

import msgspec

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.codes.fpuzzles import read_fpuzzles, write_fpuzzles
from twisted_server.puzzles.formats.codes.solo import write_game_id
from twisted_server.puzzles.formats.grids.table import as_text_cell
from twisted_server.puzzles.formats.reading.cells import LETTERS, spell, usual_boxes
from twisted_server.puzzles.formats.reading.descriptions import is_described
from twisted_server.puzzles.formats.sheet import write_sheet
from twisted_server.puzzles.puzzle import GradedPuzzle, Puzzle
from twisted_server.translation import gettext as _

ExportFormat = Literal["json", "lines", "csv", "sheet", "fpuzzles"]

_CLASSIC_COLUMNS = ("kind", "givens", "regions", "difficulty", "rating")
_VARIANT_COLUMNS = ("rules", "title", "author", "text")


class CannotExport(ValueError):
    """The format cannot hold one of the puzzles. The text says which format can."""


def write_puzzles(
    puzzles: Iterable[GradedPuzzle], format: ExportFormat, title: str
) -> Iterator[str]:
    """The pieces of a file, to be saved as UTF-8. Only the sheet shows the title.

    Raises `CannotExport` at once. For that it may go through the puzzles twice, or hold them if
    they are an iterator.
    """
    if format in ("lines", "csv", "fpuzzles") and isinstance(puzzles, Iterator):
        puzzles = list(puzzles)
    match format:
        case "json":
            return _write_json(puzzles)
        case "lines":
            for graded in puzzles:
                _check_fits_line(graded.puzzle)
            return (_line(graded.puzzle) + "\n" for graded in puzzles)
        case "csv":
            return _write_csv(puzzles, any(_has_more(graded.puzzle) for graded in puzzles))
        case "fpuzzles":
            for graded in puzzles:
                _check_fits_fpuzzles(graded)
            return (_compact(write_fpuzzles(g.puzzle, g.solution)) + "\n" for g in puzzles)
        case "sheet":
            return write_sheet(puzzles, title)
        case _:
            assert_never(format)


def _has_more(puzzle: Puzzle) -> bool:
    """Then `rules` is written even if empty, so that a title is not taken to name a rule."""
    return bool(puzzle.rules) or is_described(puzzle)


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _write_json(puzzles: Iterable[GradedPuzzle]) -> Iterator[str]:
    yield "["
    for number, graded in enumerate(puzzles):
        puzzle = graded.puzzle
        entry: dict[str, Any] = {
            "kind": puzzle.kind,
            "size": puzzle.size,
            "givens": puzzle.givens,
            "regions": puzzle.regions,
            "difficulty": graded.difficulty,
            "rating": graded.rating,
        }
        if _has_more(puzzle):
            texts = {"title": puzzle.title, "author": puzzle.author, "text": puzzle.text}
            entry["rules"] = msgspec.to_builtins(puzzle.rules)
            entry |= {key: text for key, text in texts.items() if text}
        yield (",\n" if number else "\n") + _compact(entry)
    yield "\n]\n"


def _check_fits_line(puzzle: Puzzle) -> None:
    if puzzle.rules:
        raise CannotExport(
            _("one puzzle per line cannot hold a variant's rules; use json, csv or fpuzzles")
        )
    if puzzle.is_irregular:
        raise CannotExport(_("one puzzle per line cannot hold a jigsaw's pieces; use json or csv"))


def _line(puzzle: Puzzle) -> str:
    _check_fits_line(puzzle)
    # Bare cells would come back with the usual boxes.
    is_usual = puzzle.regions == usual_boxes(puzzle.size)
    return spell(puzzle.givens) if is_usual else write_game_id(puzzle)


def _check_fits_fpuzzles(graded: GradedPuzzle) -> None:
    """Some of our rules say more than its keys can, such as which neighbours are exempt."""
    if not (rules := graded.puzzle.rules):
        return
    try:
        written = json.loads(_compact(write_fpuzzles(graded.puzzle, graded.solution)))
        changed = set(rules) ^ set(read_fpuzzles(written).puzzle.rules)
    except InvalidPuzzle:
        changed = set(rules)
    if changed:
        reason = _("f-puzzles cannot hold a puzzle's rule “%(rule)s” exactly; use json or csv")
        raise CannotExport(reason % {"rule": min(rule.name for rule in changed)})


def _write_csv(puzzles: Iterable[GradedPuzzle], has_more: bool) -> Iterator[str]:
    """Only the rating can pass for a number, and nothing for a formula."""
    yield _csv_row(_CLASSIC_COLUMNS + (_VARIANT_COLUMNS if has_more else ()))
    for graded in puzzles:
        puzzle = graded.puzzle
        givens = spell(puzzle.givens)
        if ".." not in givens:  # lone dots would do for decimal points or thousands marks
            givens = givens.replace(".", "_")
        regions = "".join(LETTERS[region] for region in puzzle.regions)
        fields = [puzzle.kind, givens, regions, graded.difficulty, str(graded.rating)]
        if _has_more(puzzle):
            if not has_more:
                raise CannotExport(_("a puzzle was changed meanwhile; export the bank again"))
            texts = map(as_text_cell, (puzzle.title, puzzle.author, puzzle.text))
            fields += [_compact(msgspec.to_builtins(puzzle.rules)), *texts]
        elif has_more:
            fields += [""] * len(_VARIANT_COLUMNS)
        yield _csv_row(fields)


def _csv_row(fields: Iterable[str]) -> str:
    """Unlike `csv`, it quotes a semicolon too, at which a spreadsheet may part fields."""
    quoted = (
        '"{}"'.format(field.replace('"', '""')) if _needs_quotes(field) else field
        for field in fields
    )
    return ",".join(quoted) + "\n"


def _needs_quotes(field: str) -> bool:
    return any(mark in field for mark in ',;|"\n')
