"""SudokuPad's JSON. Most of its rules are pictures, so a puzzle with a drawing is rejected."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.codes.fpuzzles import NOTE, drawing_refused, square_of_objects
from twisted_server.puzzles.formats.codes.fpuzzles_keys import Json, Mark
from twisted_server.puzzles.formats.reading.cells import (
    numbered_puzzle,
    stated_solution,
    usual_boxes,
)
from twisted_server.puzzles.formats.reading.descriptions import described
from twisted_server.puzzles.formats.reading.readings import Complete
from twisted_server.puzzles.formats.reading.rule_data import (
    RuleData,
    cage,
    malformed,
    unsupported,
    with_rules,
)
from twisted_server.puzzles.formats.reading.rule_names import is_off, names_in_key
from twisted_server.puzzles.geometry import diagonals
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.translation import gettext as _

# The keys of the metadata that are rules, and the types of ours.
RULE_KEYS = {"antiknight": "anti_knight", "antiking": "anti_king"}

_DRAWINGS = ("lines", "arrows", "underlays", "overlays")
_DESCRIPTIONS = ("title", "author", "rules", "solution")
_KNOWN_KEYS = {
    *("cells", "regions", "cages", "metadata", "metaData", *_DESCRIPTIONS),
    *("id", "cellSize", "settings", "source", "videos", "duration"),
}
_CELL_KEYS = {"value", "given", "pencilMarks", "centremarks", "candidates"}
_CAGE_KEYS = {"cells", "value", "sum", "unique", "hidden", "style", "type", "cageValue"}
_CAGE_COLOURS = {"fontC", "outlineC", "textColor", "borderColor", "color"}
_CAGE_STYLES = {"killer", "box", "extraregion", "hidden", "rowcol", "region", "disjoint"}
_CHANGES_RULES = re.compile(r"norowcol|fog\w*|bgimage\w*")
_REPEATS_IN_CAGES = re.compile(
    r"\b(?:may|can) (?:be )?repeat(?:ed)? (?:with)?in(?:side)? (?:\w+ )?cages?\b", re.IGNORECASE
)


def is_sudokupad(value: Mapping[str, Any]) -> bool:
    match value.get("cells"):
        case [[dict(), *_], *_]:
            return bool({"regions", "cages", "metadata", "metaData", *_DRAWINGS} & value.keys())
    return False


def read_sudokupad(source: Mapping[str, Any]) -> Complete:
    for key, value in source.items():
        if value and key not in _KNOWN_KEYS:
            raise drawing_refused(key) if key in _DRAWINGS else unsupported(key)
    size, cells = square_of_objects(source["cells"], "cells")
    regions = _regions(source.get("regions"), size)
    for key in (key for cell in cells for key in cell if cell[key] and key not in _CELL_KEYS):
        raise unsupported(f"cells.{key}")
    puzzle = numbered_puzzle([cell.get("value") for cell in cells], regions)
    cages, notes = _cages_and_notes(source)
    puzzle = described(puzzle, notes.get("title"), notes.get("author"), notes.get("rules"))
    rules = [*_rules_in_notes(notes), *(rule for each in cages for rule in _cage(each, puzzle))]
    solution = notes.get("solution")
    # The shortened form makes a number of it, which JavaScript then rounds.
    is_rounded = isinstance(solution, float) or "e+" in str(solution)
    return Complete(with_rules(puzzle, rules), stated_solution(not is_rounded and solution, size))


def _cells(positions: object, size: int, key: str) -> list[int]:
    if not isinstance(positions, list):
        raise malformed(key)
    cells = []
    for position in positions:
        match position:
            case [int(row), int(column)] if 0 <= row < size and 0 <= column < size:
                cells.append(row * size + column)
            case _:
                raise malformed(key)
    return cells


def _regions(regions: object, size: int) -> list[int]:
    boxes = usual_boxes(size)
    if not regions:
        return list(boxes)
    if not isinstance(regions, list):
        raise malformed("regions")
    pieces = sorted(sorted(_cells(piece, size, "regions")) for piece in regions if piece)
    owners = {cell: number for number, piece in enumerate(pieces) for cell in piece}
    if not len(owners) == sum(map(len, pieces)) == size * size:
        raise InvalidPuzzle(
            _("its regions are not %(size)d pieces of %(size)d cells each") % {"size": size}
        )
    return [owners[cell] for cell in range(size * size)]


def _cages_and_notes(source: Mapping[str, Any]) -> tuple[list[Json], Json]:
    """Older puzzles keep their metadata in cages."""
    listed = source.get("cages") or []
    metadata = source.get("metadata") or source.get("metaData") or {}
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise malformed("cages")
    if not isinstance(metadata, dict):
        raise malformed("metadata")
    cages: list[Json] = []
    notes = {key: source[key] for key in _DESCRIPTIONS if key in source}
    for each in listed:
        if note := NOTE.fullmatch(str(each.get("value"))):
            key = note[1].lower()
            notes[key] = f"{notes[key]}\n{note[2]}" if key == "rules" and key in notes else note[2]
        elif each.get("cells"):
            cages.append(each)
        elif each.get("value"):
            raise malformed("cages")
    return cages, notes | {key.lower(): value for key, value in metadata.items() if value}


def _rules_in_notes(notes: Json) -> Iterator[RuleData]:
    for key, value in notes.items():
        if key in _DESCRIPTIONS or is_off(str(value)):
            continue
        if key in RULE_KEYS:
            yield {"type": RULE_KEYS[key]}
        elif value in (True, "true") or _CHANGES_RULES.fullmatch(key) or names_in_key(key):
            raise unsupported(key)


def _cage(members: Json, puzzle: Puzzle) -> list[RuleData]:
    size = puzzle.size
    for key in (key for key in members if members[key] and key not in _CAGE_KEYS | _CAGE_COLOURS):
        raise unsupported(f"cages.{key}")
    for style in (members.get("style"), members.get("type")):
        if style and str(style).lower() not in _CAGE_STYLES:
            raise drawing_refused(f"cages.{style}")
    cells = tuple(sorted(_cells(members["cells"], size, "cages")))
    values = (members.get(key) for key in ("value", "sum"))
    totals = {Mark("cages", {"value": value}, size).number() for value in values} - {None}
    if len(totals) > 1:
        raise malformed("cages")
    total = totals.pop() if totals else None
    is_unique = members.get("unique")
    if is_unique is None:  # the player is to tell from the text
        is_unique = total is not None and not _REPEATS_IN_CAGES.search(puzzle.text)
    if not is_unique:
        raise drawing_refused("cages")
    is_whole = len(cells) == size and total in (None, size * (size + 1) // 2)
    if is_whole and cells in puzzle.geometry.houses:
        return []
    if is_whole and (members.get("hidden") or members.get("style") == "extraregion"):
        return [
            {"type": "diagonal" if cells in diagonals(size) else "extra_region", "cells": cells}
        ]
    return [cage(cells, total)]
