"""Home-made lists of cages: a sum and its cells for each, as lines of text or as JSON."""

import re
from math import isqrt

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.reading.cells import CELL_COUNTS
from twisted_server.puzzles.formats.reading.rule_data import (
    RuleData,
    cage,
    is_rule_data,
    malformed,
    unsupported,
)
from twisted_server.translation import gettext as _

# A cell is an index, a row and a column, or its name, which counts from 1 unless it has a 0.
Cell = tuple[int, ...] | str
Listed = list[tuple[int | None, list[Cell]]]

_NAME = r"[Rr][0-9]{1,2}[Cc][0-9]{1,2}"
_PAIR = r"[(\[][0-9]{1,2}, ?[0-9]{1,2}[)\]]"
_CELLS = rf"(?:(?:{_NAME}|{_PAIR})[ ,;+\t]{{0,3}}){{1,16}}"
_INDEXES = r"(?:[0-9]{1,3}\b[ ,;+\t]{0,3}){1,16}"
_SUM = r"(?:(?i:cage|sum)[ :=]{1,3})?([0-9]{1,3})"
CAGE_LINE = re.compile(
    rf"[ \t]*+(?:{_SUM}[ \t:=,;]{{1,4}}\[?({_CELLS})\]?|({_CELLS})[:=] ?([0-9]{{1,3}}))[ \t]*+$",
    re.MULTILINE,
)
INDEX_LINE = re.compile(rf"[ \t]*+{_SUM} ?[:=] ?\[?({_INDEXES})\]?[ \t]*+$", re.MULTILINE)

_SUM_KEYS = ("sum", "total", "value", "target", "clue")
_CELLS_KEYS = ("cells", "squares", "positions", "indices", "indexes")
_OTHER_KEYS = ("id", "name", "label", "color", "colour")
_USUAL_SIZE = 9


def listed_on_line(line: re.Match[str]) -> tuple[int, list[Cell]]:
    total, cells = (line[1], line[2]) if line[1] else (line[4], line[3])
    words = re.findall(rf"{_NAME}|{_PAIR}|[0-9]+", cells)
    return int(total), [word if word[0] in "Rr" else _numbers(word) for word in words]


def is_cage_list(value: object) -> bool:
    """Whether a list under no telling key is meant as cages."""
    return (
        isinstance(value, list)
        and len(value) > 1
        and all(isinstance(each, dict) and {"sum", "cells"} <= each.keys() for each in value)
        and not is_rule_data(value)
    )


def listed_in_json(value: object) -> Listed:
    if not isinstance(value, list):
        raise malformed("cages")
    return [_listed_cage(each) for each in value]


def size_of_cages(listed: Listed) -> int:
    """For cages that have no grid beside them."""
    count = sum(len(cells) for _total, cells in listed)
    are_all = count in CELL_COUNTS and not any(
        number > isqrt(count) ** (2 if len(numbers) == 1 else 1)
        for _total, cells in listed
        for numbers in map(_numbers, cells)
        for number in numbers
    )
    return isqrt(count) if are_all else _USUAL_SIZE


def cages_from(listed: Listed, size: int) -> list[RuleData]:
    """Only a first or a last cell shows whether they count from 0 or from 1."""
    cells = [cell for _total, its_cells in listed for cell in its_cells]
    shapes = {len(_numbers(cell)) for cell in cells}
    if len(shapes) != 1:
        raise malformed("cages")
    numbers = {number for cell in cells for number in _numbers(cell)}
    count = size * size if shapes == {1} else size
    if 0 not in numbers and count not in numbers and not isinstance(cells[0], str):
        raise InvalidPuzzle(
            _("it is unclear whether this killer's cells count from 0 or 1; write them as R1C1")
        )
    first = int(0 not in numbers)
    if min(numbers) < 0 or max(numbers) - first >= count:
        raise InvalidPuzzle(_("a cage of this killer has a cell that is off the grid"))

    def index(cell: Cell) -> int:
        *row, column = (number - first for number in _numbers(cell))
        return sum(row) * size + column

    return [cage(list(map(index, its_cells)), total) for total, its_cells in listed]


def _numbers(cell: Cell) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"[0-9]+", cell))) if isinstance(cell, str) else cell


def _listed_cage(value: object) -> tuple[int | None, list[Cell]]:
    match value:
        case dict():
            members = {str(key).lower(): member for key, member in value.items()}
            for key in members.keys() - {*_SUM_KEYS, *_CELLS_KEYS, *_OTHER_KEYS}:
                raise unsupported(f"cages.{key}")
            total = next((members[key] for key in _SUM_KEYS if key in members), None)
            cells = next((members[key] for key in _CELLS_KEYS if key in members), None)
        case [int() | str() as total, list() as cells] | [list() as cells, int() | str() as total]:
            pass
        case _:
            raise malformed("cages")
    if isinstance(cells, str):
        cells = re.split(r"[\s,;+]+|(?<=[0-9])(?=[Rr])", cells.strip())
    if not isinstance(cells, list) or not re.fullmatch(r"[0-9]{0,3}", str(total or "")):
        raise malformed("cages")
    return int(total) if total else None, list(map(_listed_cell, cells))


def _listed_cell(value: object) -> Cell:
    match value:
        case int():
            return (value,)
        case str() if re.fullmatch(_NAME, value):
            return value
        case (
            [int(row), int(column)]
            | {"row": int(row), "col": int(column)}
            | {"row": int(row), "column": int(column)}
            | {"r": int(row), "c": int(column)}
            | {"y": int(row), "x": int(column)}
        ):
            return row, column
    raise malformed("cages")
