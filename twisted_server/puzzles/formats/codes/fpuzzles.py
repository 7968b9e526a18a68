"""The JSON of f-puzzles. A key that we do not know may be a rule, so it rejects the puzzle."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.codes import fpuzzles_keys
from twisted_server.puzzles.formats.codes.fpuzzles_keys import Json, Mark, digits_of
from twisted_server.puzzles.formats.reading.cells import (
    numbered_puzzle,
    stated_solution,
    usual_boxes,
)
from twisted_server.puzzles.formats.reading.descriptions import described
from twisted_server.puzzles.formats.reading.outcomes import quoted
from twisted_server.puzzles.formats.reading.readings import Complete
from twisted_server.puzzles.formats.reading.rule_data import (
    RuleData,
    malformed,
    unsupported,
    with_rules,
)
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.translation import gettext as _

NOTE = re.compile(r"\s*(\w+):\s*(.*)", re.DOTALL)  # the value of a cage that is none

_DRAWINGS = ("line", "rectangle", "circle", "text", "cage")
_SETTINGS = {"highlightConflicts", "disabledlogic", "truecandidatesoptions"}
_KNOWN_KEYS = {"size", "grid", "title", "author", "ruleset", "solution", *_DRAWINGS, *_SETTINGS}
_PLAYERS_MARKS = {"centerPencilMarks", "cornerPencilMarks", "candidates", "highlight"}
_CELL_KEYS = {"value", "given", "region", "givenPencilMarks", "parity", "c", "cArray"}
_NOTES = {"title", "author", "rules", "solution", "msgcorrect", "msgincorrect", "source"}


def is_fpuzzles(value: Mapping[str, Any]) -> bool:
    match value.get("grid"):
        case [[dict(), *_], *_]:
            return "size" in value or bool(fpuzzles_keys.RULE_KEYS & value.keys())
    return False


def read_fpuzzles(source: Mapping[str, Any]) -> Complete:
    size, cells = _grid(source)
    boxes = usual_boxes(size)
    _check_keys(source)
    regions = [cell.get("region", box) for cell, box in zip(cells, boxes, strict=True)]
    if not all(isinstance(region, int) for region in regions):
        raise InvalidPuzzle(_("a cell of it is in no region, which is not supported"))
    puzzle = numbered_puzzle([cell.get("given") and cell.get("value") for cell in cells], regions)
    rules = [*fpuzzles_keys.read_rules(source, size), *_rules_in_cells(cells)]
    puzzle = with_rules(puzzle, rules)
    notes = dict(_notes_among_drawings(source, rules, size))
    puzzle = described(puzzle, source.get("title"), source.get("author"), source.get("ruleset"))
    puzzle = described(puzzle, notes.get("title"), notes.get("author"), notes.get("rules"))
    return Complete(puzzle, stated_solution(source.get("solution") or notes.get("solution"), size))


def write_fpuzzles(puzzle: Puzzle, solution: tuple[int, ...]) -> Json:
    """Some rules have no exact form there; reading it again shows whether these have."""
    size, rules = puzzle.size, msgspec.to_builtins(puzzle.rules)
    cells: list[Json] = [
        {"value": given, "given": True} if given else {} for given in puzzle.givens
    ]
    for cell, region, box in zip(cells, puzzle.regions, usual_boxes(size), strict=True):
        if region != box:
            cell["region"] = region
    for rule in rules:
        if rule["type"] == "restricted":
            cells[rule["cells"][0]]["givenPencilMarks"] = list(rule["digits"])
    texts = {"title": puzzle.title, "author": puzzle.author, "ruleset": puzzle.text}
    return {
        "size": size,
        **{key: text for key, text in texts.items() if text},
        "grid": [cells[at : at + size] for at in range(0, size * size, size)],
        **fpuzzles_keys.write_rules(rules, size),
        "solution": list(solution),
    }


def square_of_objects(rows: object, key: str) -> tuple[int, list[Json]]:
    """The side and the cells."""
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise malformed(key)
    if any(len(row) != len(rows) for row in rows):
        raise InvalidPuzzle(_('the rows of its "%(key)s" do not make a square') % {"key": key})
    cells = [cell for row in rows for cell in row]
    if not all(isinstance(cell, dict) for cell in cells):
        raise malformed(key)
    return len(rows), cells


def drawing_refused(key: str) -> InvalidPuzzle:
    reason = _("it has a drawing (%(key)s) that may be a rule, which only its text explains")
    return InvalidPuzzle(reason % {"key": quoted(key)})


def _grid(source: Mapping[str, Any]) -> tuple[int, list[Json]]:
    size, cells = square_of_objects(source.get("grid"), "grid")
    if str(source.get("size", size)) != str(size):
        raise malformed("size")
    return size, cells


def _check_keys(source: Mapping[str, Any]) -> None:
    for key, value in source.items():
        if value and key not in _KNOWN_KEYS and key not in fpuzzles_keys.RULE_KEYS:
            raise unsupported(key)
    negatives = source.get("negative")
    for word in negatives if isinstance(negatives, list) else ():
        if word not in fpuzzles_keys.NEGATIVES:
            raise unsupported(f"negative {word}")


def _rules_in_cells(cells: list[Json]) -> Iterator[RuleData]:
    for at, cell in enumerate(cells):
        for key, value in cell.items():
            if value and key not in _CELL_KEYS and key not in _PLAYERS_MARKS:
                raise unsupported(f"grid.{key}")
        if digits := cell.get("givenPencilMarks"):
            allowed = sorted(set(digits_of(digits, "givenPencilMarks")))
            yield {"type": "restricted", "cells": [at], "digits": allowed}
        if parity := cell.get("parity"):
            if str(parity).lower() not in ("odd", "even"):
                raise malformed("parity")
            yield {"type": parity.lower(), "cells": [at]}


def _notes_among_drawings(
    source: Mapping[str, Any], rules: list[RuleData], size: int
) -> Iterator[tuple[str, str]]:
    """Raises for any drawing that is neither a note nor the picture of a rule that was read."""
    ruled = {cell for rule in rules for cell in (*rule.get("cells", ()), *rule.get("circle", ()))}
    for key in _DRAWINGS:
        drawings = source.get(key) or []
        for drawing in drawings if isinstance(drawings, list) else [drawings]:
            mark = Mark(key, drawing, size)
            if key == "cage" and (note := NOTE.fullmatch(mark.word())):
                if note[1].lower() not in _NOTES:
                    raise unsupported(note[1])
                yield note[1].lower(), note[2]
            elif not (_is_copy(drawing) and _cells_under(mark, drawing) <= ruled):
                raise drawing_refused(key)


def _is_copy(drawing: Json) -> bool:
    return bool(drawing.get("fromConstraint") or drawing.get("isNewConstraint"))


def _cells_under(mark: Mark, drawing: Json) -> set[int]:
    lines = mark.lines() if "lines" in drawing else [mark.cells()]
    return {cell for line in lines for cell in line}
