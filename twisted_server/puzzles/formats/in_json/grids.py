"""The ways in which JSON holds one grid: a string, a flat list or rows, of digits or of objects."""

import re
from math import isqrt
from typing import Any

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.grids.one_line import is_small_puzzle
from twisted_server.puzzles.formats.reading.cells import BLANKS, CELL_COUNTS
from twisted_server.puzzles.formats.reading.decoding import plain
from twisted_server.puzzles.formats.reading.rule_data import malformed, unsupported
from twisted_server.puzzles.formats.reading.rule_names import names_in_key
from twisted_server.translation import gettext as _

_LARGEST_SIDE = 25
_FEWEST_IF_DAMAGED = 60  # a list this long is meant as a grid, even if some cells are lost
_VALUE_KEYS = ("value", "digit", "number", "val", "v")
_CLUE_FLAG = re.compile(
    r"(is)?_?(given|fixed|clue|initial|original|locked|read_?only|prefilled|(?P<not>editable))",
    re.IGNORECASE,
)
_SYMBOL = re.compile(rf"[0-9]{{1,2}}(\.0)?|[A-Pa-p{re.escape(BLANKS)} ]?")
_FRAME = re.compile(r"(?m)^[\s|+=-]*[+=][\s|+=-]*$|[\s|]+")


def is_grid(value: object) -> bool:
    """Whether a list is one grid, and not several puzzles or something else."""
    if not isinstance(value, list):
        return False
    if len(value) == 16 and all(isinstance(row, str) and is_small_puzzle(row) for row in value):
        return False
    cells = _flat(value)
    is_enough = len(cells) in CELL_COUNTS or _FEWEST_IF_DAMAGED <= len(cells) <= _LARGEST_SIDE**2
    return (is_enough or (cells is not value and len(cells) >= 16)) and all(map(_is_cell, cells))


def is_clue_mask(key: str, value: object) -> bool:
    """Whether it says, for each cell of a board beside it, whether that is a clue."""
    if not (isinstance(value, list) and _CLUE_FLAG.fullmatch(key.removesuffix("s"))):
        return False
    cells = _flat(value)
    return (
        len(cells) in CELL_COUNTS
        and all(cell in (0, 1) for cell in cells)
        and (isinstance(cells[0], bool) or sum(cells) > isqrt(len(cells)))
    )


def masked(symbols: list[str], key: str, mask: list[Any]) -> list[str]:
    flags = _flat(mask)
    if len(flags) != len(symbols):
        raise malformed(key)
    is_inverse = "editable" in key.lower()
    return [cell if flag != is_inverse else "" for cell, flag in zip(symbols, flags, strict=True)]


def symbols_of(value: object, key: str) -> list[str]:
    if isinstance(value, str):
        return list(_FRAME.sub("", plain(value[: 4 * _LARGEST_SIDE**2])))
    if not isinstance(value, list):
        raise InvalidPuzzle(_('this entry has no list or string of "%(key)s"') % {"key": key})
    cells = _flat(value)
    if cells and all(isinstance(cell, dict) for cell in cells):
        cells = _clues(cells)
    if any(isinstance(cell, list | dict) for cell in cells):
        raise InvalidPuzzle(_('the rows of its "%(key)s" do not make a square') % {"key": key})
    return ["" if cell is None else str(cell).strip().removesuffix(".0") for cell in cells]


def _flat(value: list[Any]) -> list[Any]:
    side = len(value)
    if side <= _LARGEST_SIDE and all(isinstance(r, list | str) and len(r) == side for r in value):
        return [cell for row in value for cell in row]
    return value


def _is_cell(cell: object) -> bool:
    if type(cell) is int:
        return -1 <= cell <= 99
    if isinstance(cell, dict):
        values = (cell[key] for key in _VALUE_KEYS if key in cell)
        is_small = all(not isinstance(each, dict | list) and _is_cell(each) for each in values)
        has_value = any(key in cell for key in _VALUE_KEYS)
        return is_small and (has_value or len(str(cell)) < 40) and "cells" not in cell
    return cell is None or (not isinstance(cell, list) and bool(_SYMBOL.fullmatch(str(cell))))


def _clues(cells: list[dict[str, Any]]) -> list[Any]:
    """Where any cell says whether it is a clue, the others are a player's entries."""
    keys = {key for cell in cells for key in cell if cell[key] is not None}
    for key in keys:
        if key.lower() in ("region", "regionid") or (key != "x" and names_in_key(key)):
            raise unsupported(f"cells.{key}")
    values = [next((cell[key] for key in _VALUE_KEYS if key in cell), None) for cell in cells]
    for flag in filter(None, map(_CLUE_FLAG.fullmatch, sorted(keys))):
        is_inverse = bool(flag["not"])
        return [
            value if bool(cell.get(flag[0])) != is_inverse else None
            for cell, value in zip(cells, values, strict=True)
        ]
    return values
