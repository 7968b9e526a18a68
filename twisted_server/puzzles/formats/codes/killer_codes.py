"""The ways in which forums and collections write a killer as text."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from string import ascii_lowercase, ascii_uppercase, digits

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.reading.cells import empty_puzzle, puzzle_from, wrong_count
from twisted_server.puzzles.formats.reading.readings import Complete
from twisted_server.puzzles.formats.reading.rule_data import RuleData, cage, with_rules
from twisted_server.puzzles.geometry import box_regions, cell_name, diagonals
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.translation import gettext as _

LONG_CODE = re.compile(
    r"\b([1-9])x([1-9]):(d?):k:((?:[0-9]{1,6}(?![0-9]):?)*)", re.IGNORECASE | re.ASCII
)
# A comma is a pointer too, so the code is first sought as a whole word and then as a field.
_SHORT = r"[0-9A-Za-jv<>^`'.,]"
_SHORT_FIELD = r"[0-9A-Za-jv<>^`'.]"
_POINTS = r"(?=(?:[0-9A-Za-jv'.,]{0,12}[<>^`]){8})"
SHORT_CODE = re.compile(
    rf"""
      (?<![^\s;:|"(=]) `? {_POINTS} (?P<word>{_SHORT}{{81}}) `? (?![^\s;:|")])
    | (?<![^\s;:|"(=,]) {_POINTS} (?P<field>{_SHORT_FIELD}{{60,100}}) (?![^\s;:|"),])
    """,
    re.VERBOSE,
)
CAGE_MAP = re.compile(
    r"\bK([A-Za-z]{81})(?![A-Za-z])[\s,;:|\"\[]{0,8}((?:[0-9]{1,2}\b(?:, ?(?=[0-9]))?)*)"
)

_SUMS = digits + ascii_uppercase + ascii_lowercase[:10]
_POINTERS = {
    "<": (0, -1),
    ">": (0, 1),
    "^": (-1, 0),
    "v": (1, 0),
    "`": (-1, -1),
    "'": (-1, 1),
    ",": (1, -1),
    ".": (1, 1),
}
_SIZE = 9
_TOTAL = 405


def groups_of(labels: Iterable[Hashable]) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for cell, label in enumerate(labels):
        groups[label].append(cell)
    return groups


def diagonal_rules(size: int) -> list[RuleData]:
    return [{"type": "diagonal", "cells": cells} for cells in diagonals(size)]


def cages_with_sums(labels: Sequence[Hashable], sums: Sequence[str], size: int) -> list[RuleData]:
    """Each cage has its sum on one of its cells, or has none."""
    cages = []
    for cells in groups_of(labels).values():
        stated = [int(sums[cell]) for cell in cells if sums[cell].isdecimal()]
        if len(stated) > 1:
            reason = _("the cage at %(cell)s has more than one sum")
            raise InvalidPuzzle(reason % {"cell": cell_name(cells[0], size)})
        cages.append(cage(cells, stated[0] or None if stated else None))
    return cages


def parse_long_code(code: re.Match[str]) -> Complete:
    """Each number is its cage's sum times 256, plus the cage's number."""
    height, width = int(code[1]), int(code[2])
    size = empty_puzzle(height * width).size
    numbers = [int(number) for number in code[4].split(":") if number]
    if len(numbers) != size * size:
        raise wrong_count(len(numbers), size)
    rules = diagonal_rules(size) if code[3] else []
    for cells in groups_of(numbers).values():
        if total := numbers[cells[0]] >> 8:
            rules.append(cage(cells, total))
    return Complete(with_rules(puzzle_from([""] * len(numbers), box_regions(height, width)), rules))


def parse_short_code(code: re.Match[str]) -> Puzzle:
    """One cell of a cage holds its sum, and the others point towards that one."""
    symbols = code["word"] or code["field"]
    if len(symbols) != _SIZE**2:
        raise wrong_count(len(symbols), _SIZE)
    heads = [_head(symbols, cell) for cell in range(len(symbols))]
    sums = ["" if symbol in _POINTERS else str(_SUMS.index(symbol)) for symbol in symbols]
    return with_rules(empty_puzzle(_SIZE), cages_with_sums(heads, sums, _SIZE))


def parse_cage_map(code: re.Match[str]) -> Puzzle:
    """A letter names each cell's cage, and the sums follow in the letters' order."""
    groups = groups_of(code[1])
    sums = [int(number) for number in re.findall(r"[0-9]+", code[2])][: len(groups)]
    if len(sums) < len(groups) or sum(sums) != _TOTAL:
        raise InvalidPuzzle(
            _("this killer needs the sums of its %(count)d cages after it, which make %(total)d")
            % {"count": len(groups), "total": _TOTAL}
        )
    cages = (groups[letter] for letter in sorted(set(code[1])))
    return with_rules(empty_puzzle(_SIZE), map(cage, cages, sums))


def _head(symbols: str, start: int) -> int:
    row, column = divmod(start, _SIZE)
    for _step in symbols:  # any longer way goes in a circle
        if (symbol := symbols[row * _SIZE + column]) not in _POINTERS:
            return row * _SIZE + column
        row, column = row + _POINTERS[symbol][0], column + _POINTERS[symbol][1]
        if not (0 <= row < _SIZE and 0 <= column < _SIZE):
            break
    reason = _("in this killer code, the pointers from %(cell)s lead to no sum")
    raise InvalidPuzzle(reason % {"cell": cell_name(start, _SIZE)})
