"""The keys of f-puzzles, and our rules for them. A new rule is one row of `KEYS`.

Both directions work on rules as data, in the form of our own JSON.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.reading.outcomes import quoted
from twisted_server.puzzles.formats.reading.rule_data import RuleData, malformed, unsupported
from twisted_server.puzzles.geometry import diagonals
from twisted_server.translation import gettext as _

Json = dict[str, Any]

_CELL = re.compile(r"R([0-9]{1,2})C([0-9]{1,2})", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,6}")
_STYLE = frozenset({"outlineC", "fontC", "baseC", "width", "fromConstraint", "isNewConstraint"})
_DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
_XV_SUMS = {"X": 10, "V": 5}


class Mark:
    """One element of a key's list. Whatever of it is not asked for is reported."""

    def __init__(self, key: str, members: object, size: int) -> None:
        if not isinstance(members, dict):
            raise malformed(key)
        self.key, self.size = key, size
        self._unread = dict(members)

    def take(self, name: str) -> Any:
        return self._unread.pop(name, None)

    def position(self, name: object) -> tuple[int, int]:
        """From 0, and perhaps outside the grid."""
        if not (found := isinstance(name, str) and _CELL.fullmatch(name)):
            raise malformed(self.key)
        return int(found[1]) - 1, int(found[2]) - 1

    def cells_of(self, names: object) -> list[int]:
        if not isinstance(names, list):
            raise malformed(self.key)
        cells = []
        for name in names:
            row, column = self.position(name)
            if not (0 <= row < self.size and 0 <= column < self.size):
                parts = {"key": quoted(self.key), "cell": name}
                raise InvalidPuzzle(_("its %(key)s has %(cell)s, which is off the grid") % parts)
            cells.append(row * self.size + column)
        return cells

    def cells(self, name: str = "cells") -> list[int]:
        return self.cells_of(self.take(name))

    def cell(self) -> list[int]:
        return self.cells_of([self.take("cell")])

    def lines(self) -> list[list[int]]:
        lines = self.take("lines")
        if not isinstance(lines, list):
            raise malformed(self.key)
        return [self.cells_of(line) for line in lines if line != []]

    def word(self) -> str:
        value = self.take("value")
        return "" if value is None else str(value).strip()

    def number(self) -> int | None:
        if (word := self.word()) and not _NUMBER.fullmatch(word):
            raise self.unknown_value(word)
        return int(word) if word else None

    def unknown_value(self, word: str) -> InvalidPuzzle:
        parts = {"key": quoted(self.key), "value": quoted(word)}
        return InvalidPuzzle(_("its %(key)s has the value %(value)s, which we cannot read") % parts)

    def check_read(self) -> None:
        for name, value in self._unread.items():
            if value and name not in _STYLE:
                raise unsupported(f"{self.key}.{name}")


class Key(Protocol):
    """`name` is the key in f-puzzles, and `type` is that of our rule."""

    @property
    def name(self) -> str: ...

    @property
    def type(self) -> str: ...

    def read(self, puzzle: Mapping[str, Any], size: int) -> Iterable[RuleData]:
        """The rules' fields but for their type. Only called if the key is on."""

    def write(self, rule: RuleData, puzzle: Json, size: int) -> None: ...


@dataclass(frozen=True)
class Flag:
    """A key that is true, or with `word` a list that holds that word."""

    name: str
    type: str
    rules: Callable[[Mapping[str, Any], int], Iterable[RuleData]] = lambda puzzle, size: [{}]
    word: str = ""

    def read(self, puzzle: Mapping[str, Any], size: int) -> Iterable[RuleData]:
        if not isinstance(puzzle[self.name], list if self.word else int):
            raise malformed(self.name)
        return self.rules(puzzle, size) if not self.word or self.word in puzzle[self.name] else ()

    def write(self, rule: RuleData, puzzle: Json, size: int) -> None:
        if self.word:
            puzzle[self.name] = sorted({*puzzle.get(self.name, ()), self.word})
        elif "cells" not in rule or {"cells": tuple(rule["cells"])} in self.rules({}, size):
            puzzle[self.name] = True


@dataclass(frozen=True)
class Marks:
    """A key with a list of marks."""

    name: str
    type: str
    rules: Callable[[Mark], Iterable[RuleData]]
    marks: Callable[[RuleData, int], Iterable[Json]]
    is_one_rule: bool = field(default=False, kw_only=True)  # made of all the marks' cells

    def read(self, puzzle: Mapping[str, Any], size: int) -> Iterable[RuleData]:
        rules: list[RuleData] = []
        for mark in _marks(puzzle, self.name, size):
            rules += self.rules(mark)
            mark.check_read()
        if self.is_one_rule:
            return [{"cells": sorted({cell for rule in rules for cell in rule["cells"]})}]
        return rules

    def write(self, rule: RuleData, puzzle: Json, size: int) -> None:
        puzzle.setdefault(self.name, []).extend(self.marks(rule, size))


def _marks(puzzle: Mapping[str, Any], key: str, size: int) -> Iterator[Mark]:
    marks = puzzle.get(key) or []
    if not isinstance(marks, list):
        raise malformed(key)
    return (Mark(key, members, size) for members in marks)


def _name(row: int, column: int) -> str:
    return f"R{row + 1}C{column + 1}"


def _names(cells: Iterable[int], size: int) -> list[str]:
    return [_name(*divmod(cell, size)) for cell in cells]


def _number(mark: Mark, name: str, default: int | None = None) -> RuleData:
    number = mark.number()
    number = default if number is None else number
    return {name: number} if name and number is not None else {}


def _value(rule: RuleData, name: str) -> Json:
    return {"value": str(rule[name])} if name in rule else {}


def _groups(name: str, type: str, number: str = "") -> Marks:
    """`number` is our field for the mark's value."""
    return Marks(
        name,
        type,
        lambda mark: [{"cells": mark.cells(), **(_number(mark, number) if number else {})}],
        lambda rule, size: [{"cells": _names(rule["cells"], size), **_value(rule, number)}],
    )


def _single_cells(name: str, type: str, is_one_rule: bool = False) -> Marks:
    return Marks(
        name,
        type,
        lambda mark: [{"cells": mark.cell()}],
        lambda rule, size: [{"cell": cell} for cell in _names(rule["cells"], size)],
        is_one_rule=is_one_rule,
    )


def _lines(name: str, type: str, more: Callable[[Mark], RuleData] = lambda mark: {}) -> Marks:
    def rules(mark: Mark) -> list[RuleData]:
        fields = more(mark)
        return [{"cells": line, **fields} for line in mark.lines()]

    def marks(rule: RuleData, size: int) -> list[Json]:
        circle = {"cells": _names(rule["circle"], size)} if "circle" in rule else {}
        return [{"lines": [_names(rule["cells"], size)], **circle, **_value(rule, "difference")}]

    return Marks(name, type, rules, marks)


def _diagonal(name: str, corner: Callable[[int], int]) -> Flag:
    return Flag(
        name,
        "diagonal",
        lambda puzzle, size: [
            {"cells": cells} for cells in diagonals(size) if corner(size) in cells
        ],
    )


def _pairs(puzzle: Mapping[str, Any], size: int, *keys: str) -> RuleData:
    return {"exempt": [mark.cells() for key in keys for mark in _marks(puzzle, key, size)]}


def _undotted(puzzle: Mapping[str, Any], size: int) -> list[RuleData]:
    return [_pairs(puzzle, size, "difference", "ratio")]


def _negative_ratios(puzzle: Mapping[str, Any], size: int) -> list[RuleData]:
    """Every ratio that a dot has is barred elsewhere."""
    ratios = {mark.number() or 2 for mark in _marks(puzzle, "ratio", size)} or {2}
    exempt = _pairs(puzzle, size, "difference", "ratio")
    return [{**exempt, "ratio": ratio} for ratio in ratios]


def _read_xv(mark: Mark) -> list[RuleData]:
    cells, letter = mark.cells(), mark.word()
    if letter and letter.upper() not in _XV_SUMS:
        raise mark.unknown_value(letter)
    return [{"cells": cells, "sum": _XV_SUMS[letter.upper()]}] if letter else []


def _unmarked_xv(puzzle: Mapping[str, Any], size: int) -> list[RuleData]:
    marked = (rule["cells"] for mark in _marks(puzzle, "xv", size) for rule in _read_xv(mark))
    return [{"exempt": list(marked)}]


def _write_xv(rule: RuleData, size: int) -> list[Json]:
    letter = "X" if rule["sum"] == _XV_SUMS["X"] else "V"
    return [{"cells": _names(rule["cells"], size), "value": letter}]


def _read_little_killer(mark: Mark) -> list[RuleData]:
    size, (row, column) = mark.size, mark.position(mark.take("cell"))
    listed, direction = mark.cells_of(mark.take("cells") or []), str(mark.take("direction"))
    if direction not in _DIRECTIONS:
        raise malformed(mark.key)
    down, right = _DIRECTIONS[direction]
    ray = ((row + down * step, column + right * step) for step in range(1, size + 1))
    cells = [r * size + c for r, c in ray if 0 <= r < size and 0 <= c < size]
    if listed and sorted(listed) != sorted(cells):
        raise malformed(mark.key)
    total = _number(mark, "sum")
    return [{"cells": cells, **total}] if total else []


def _write_little_killer(rule: RuleData, size: int) -> list[Json]:
    cells = rule["cells"]
    row, column = divmod(cells[0], size)
    if len(cells) > 1:
        down, right = cells[1] // size - row, cells[1] % size - column
    else:  # across a corner
        down, right = (1 if row == 0 else -1), (-1 if column == 0 else 1)
    direction = next(name for name, step in _DIRECTIONS.items() if step == (down, right))
    clue = {"cell": _name(row - down, column - right), "direction": direction}
    return [{**clue, "cells": _names(cells, size), **_value(rule, "sum")}]


def _read_sandwich(mark: Mark) -> list[RuleData]:
    size, (row, column) = mark.size, mark.position(mark.take("cell"))
    if row in (-1, size) and 0 <= column < size:
        cells = range(column, size * size, size)
    elif column in (-1, size) and 0 <= row < size:
        cells = range(row * size, (row + 1) * size)
    else:
        raise malformed(mark.key)
    total = _number(mark, "sum")
    return [{"cells": list(cells), **total}] if total else []


def _write_sandwich(rule: RuleData, size: int) -> list[Json]:
    first, second = rule["cells"][:2]
    clue = _name(first // size, -1) if second == first + 1 else _name(-1, first)
    return [{"cell": clue, **_value(rule, "sum")}]


def _read_quadruple(mark: Mark) -> list[RuleData]:
    cells, values = mark.cells(), mark.take("values")
    return [{"cells": cells, "digits": digits_of(values, mark.key)}] if values else []


def digits_of(values: object, key: str) -> list[int]:
    if not isinstance(values, list) or not all(_NUMBER.fullmatch(str(each)) for each in values):
        raise malformed(key)
    return list(map(int, values))


KEYS: Sequence[Key] = (
    _diagonal("diagonal+", corner=lambda size: size - 1),
    _diagonal("diagonal-", corner=lambda size: 0),
    Flag("antiknight", "anti_knight"),
    Flag("antiking", "anti_king"),
    Flag("disjointgroups", "disjoint_groups"),
    Flag("nonconsecutive", "non_consecutive", _undotted),
    Flag("negative", "negative_ratio", _negative_ratios, word="ratio"),
    Flag("negative", "negative_xv", _unmarked_xv, word="xv"),
    _groups("killercage", "cage", number="sum"),
    _groups("extraregion", "extra_region"),
    _groups("difference", "white_dot", number="difference"),
    _groups("ratio", "black_dot", number="ratio"),
    _single_cells("odd", "odd"),
    _single_cells("even", "even"),
    _single_cells("minimum", "minimum", is_one_rule=True),
    _single_cells("maximum", "maximum", is_one_rule=True),
    _lines("thermometer", "thermometer"),
    _lines("arrow", "arrow", lambda mark: {"circle": sorted(mark.cells())}),
    _lines("palindrome", "palindrome"),
    _lines("betweenline", "between"),
    _lines("renban", "renban"),
    _lines("whispers", "whispers", lambda mark: _number(mark, "difference", (mark.size + 1) // 2)),
    _lines("regionsumline", "region_sum"),
    _lines("zipperline", "zipper"),
    Marks("xv", "xv", _read_xv, _write_xv),
    Marks("littlekillersum", "little_killer", _read_little_killer, _write_little_killer),
    Marks("sandwichsum", "sandwich", _read_sandwich, _write_sandwich),
    Marks(
        "quadruple",
        "quadruple",
        _read_quadruple,
        lambda rule, size: [{"cells": _names(rule["cells"], size), "values": rule["digits"]}],
    ),
    Marks(
        "clone",
        "clone",
        lambda mark: [{"cells": mark.cells(), "copy": mark.cells("cloneCells")}],
        lambda rule, size: [
            {"cells": _names(rule["cells"], size), "cloneCells": _names(rule["copy"], size)}
        ],
    ),
)
RULE_KEYS = frozenset(key.name for key in KEYS)
NEGATIVES = tuple(key.word for key in KEYS if isinstance(key, Flag) and key.word)


def read_rules(puzzle: Mapping[str, Any], size: int) -> Iterator[RuleData]:
    for key in KEYS:
        if puzzle.get(key.name):
            yield from ({"type": key.type, **rule} for rule in key.read(puzzle, size))


def write_rules(rules: Iterable[RuleData], size: int) -> Json:
    """Passes over a rule that has no key."""
    puzzle: Json = {}
    for rule in rules:
        for key in KEYS:
            if key.type == rule["type"]:
                key.write(rule, puzzle, size)
    return puzzle
