"""The symbols that stand for clues, blanks and regions, and the puzzle that they spell."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import isqrt

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.reading.rule_data import malformed, with_rules
from twisted_server.puzzles.geometry import box_regions, cell_name
from twisted_server.puzzles.puzzle import BOXES, SIZES, Kind, Puzzle
from twisted_server.translation import gettext as _

BLANKS = "._*-xX?"  # and 0, except where it is one of a large grid's symbols
DIGITS = "123456789ABCDEFG"
LETTERS = "ABCDEFGHIJKLMNOP"
KIND_OF_SIZE: dict[int, Kind] = {SIZES[kind]: kind for kind in BOXES}
CELL_COUNTS = frozenset(size * size for size in KIND_OF_SIZE)
UPRIGHT_BOXES = {
    high * wide: box_regions(wide, high) for high, wide in BOXES.values() if high != wide
}
PARITY_MARKS = {"E": "even", "O": "odd"}

_MARKS = frozenset("EOeo")
_FEWEST_MARKS = 3  # fewer are likelier slips of the finger
_BLANK_CELLS = frozenset({"", *BLANKS, *(blank * 2 for blank in BLANKS.upper())})
_NUMBERS = {f"{number:{width}}": number for number in range(17) for width in ("", "02")}
_DIGIT_VALUES = _NUMBERS | {digit: value for value, digit in enumerate(DIGITS, 1)}
_LETTER_VALUES = {"0": 0} | {letter: value for value, letter in enumerate(LETTERS, 1)}


def puzzle_from(
    cells: Sequence[str], regions: Sequence[Hashable] | None = None, jigsaw: bool = False
) -> Puzzle:
    """The puzzle with these symbols, row by row. Without regions it has the usual boxes."""
    size = isqrt(len(cells))
    if len(cells) not in CELL_COUNTS:
        if size * size == len(cells) > 16:
            raise unsupported_size(size)
        raise wrong_count(len(cells), min(KIND_OF_SIZE, key=lambda n: abs(n * n - len(cells))))
    marks = parity_marks(cells) if size < 16 else {}
    if marks:
        cells = ["" if at in marks else cell for at, cell in enumerate(cells)]
    givens = _values(cells, size, _alphabet(cells, size))
    if regions is None and jigsaw:
        raise InvalidPuzzle(_("it is a jigsaw, but its regions are missing"))
    if regions is None:
        puzzle = Puzzle.with_boxes(KIND_OF_SIZE[size], givens)
    else:
        puzzle = _with_regions(givens, regions, jigsaw)
    rules = [{"type": parity, "cells": [cell]} for cell, parity in marks.items()]
    return with_rules(puzzle, rules) if rules else puzzle


def numbered_puzzle(values: Sequence[object], regions: Sequence[Hashable]) -> Puzzle:
    """For formats that have numbers and no alphabet to guess, where 0 is always a blank."""
    cells = [str(value or "").strip() for value in values]
    return _with_regions(_values(cells, isqrt(len(cells)), _DIGIT_VALUES), regions, jigsaw=False)


def empty_puzzle(size: int) -> Puzzle:
    regions = usual_boxes(size)
    return Puzzle(KIND_OF_SIZE[size], (0,) * size**2, regions)


def usual_boxes(size: int) -> tuple[int, ...]:
    if size not in KIND_OF_SIZE:
        raise unsupported_size(size)
    return box_regions(*BOXES[KIND_OF_SIZE[size]])


def stated_solution(value: object, size: int) -> tuple[int, ...]:
    """From a list or a string. It has 0 where the setter left a cell open."""
    if not value:
        return ()
    if not isinstance(value, list):
        text = str(value).strip()
        value = text.split(",") if "," in text else list(text)
    if len(value) != size * size:
        raise malformed("solution")
    try:
        return _values([str(cell or "").strip() for cell in value], size, _DIGIT_VALUES)
    except InvalidPuzzle:
        raise malformed("solution") from None


def parity_marks(cells: Sequence[str]) -> dict[int, str]:
    """The cells with E or O. With no E, an O is a mistyped 0; without O, E may be a digit."""
    marks = {at: PARITY_MARKS[cell.upper()] for at, cell in enumerate(cells) if cell in _MARKS}
    needed = {"even"} if len(cells) <= 81 else {"even", "odd"}
    return marks if len(marks) >= _FEWEST_MARKS and needed <= set(marks.values()) else {}


def spell(givens: Sequence[int]) -> str:
    return "".join(DIGITS[value - 1] if value else "." for value in givens)


def is_region_map(symbols: Sequence[str]) -> bool:
    """Like a solution, a map has each symbol equally often; but it repeats them within rows."""
    size = isqrt(len(symbols))
    return (
        len(symbols) in CELL_COUNTS
        and all(count == size for count in Counter(symbols).values())
        and all(symbol.isalnum() for symbol in symbols)
        and any(len(set(symbols[at : at + size])) < size for at in range(0, len(symbols), size))
    )


def continues(later: Puzzle, puzzle: Puzzle) -> bool:
    """Whether `later` is `puzzle` with some or all of its blanks filled in."""
    return len(later.givens) == len(puzzle.givens) and all(
        given in (0, value) for given, value in zip(puzzle.givens, later.givens, strict=True)
    )


def agrees(one: Puzzle, other: Puzzle) -> bool:
    """Whether they have the same digit wherever both have one, as two states of a game do."""
    return len(one.givens) == len(other.givens) and all(
        a == b for a, b in zip(one.givens, other.givens, strict=True) if a and b
    )


def wrong_count(count: int, size: int) -> InvalidPuzzle:
    return InvalidPuzzle(
        _("it has %(count)d cells, but a %(kind)s puzzle has %(expected)d")
        % {"count": count, "kind": KIND_OF_SIZE[size], "expected": size * size}
    )


def unsupported_size(size: int) -> InvalidPuzzle:
    return InvalidPuzzle(
        _("a %(size)dx%(size)d grid is not supported; the sizes are %(sizes)s")
        % {"size": size, "sizes": ", ".join(map(str, KIND_OF_SIZE))}
    )


def _values(symbols: Sequence[str], size: int, alphabet: dict[str, int]) -> tuple[int, ...]:
    cells = [symbol.upper() for symbol in symbols]
    values = tuple(0 if cell in _BLANK_CELLS else alphabet.get(cell, size + 1) for cell in cells)
    if max(values) > size:
        at = next(at for at, value in enumerate(values) if value > size)
        raise InvalidPuzzle(
            _(
                "%(cell)s holds %(symbol)r, which is neither a blank "
                "nor a digit of a %(kind)s puzzle"
            )
            % {"cell": cell_name(at, size), "symbol": symbols[at][:12], "kind": KIND_OF_SIZE[size]}
        )
    return values


def _alphabet(symbols: Sequence[str], size: int) -> dict[str, int]:
    if size <= 9:
        return _DIGIT_VALUES
    cells = [symbol.upper() for symbol in symbols]
    clues = set(cells) - _BLANK_CELLS
    if clues <= _LETTER_VALUES.keys() and not clues <= {"0", *DIGITS[9:size]}:
        return _LETTER_VALUES
    # As a digit, 0 comes once a row at most, and takes the place of the highest.
    zeros = cells.count("0") + cells.count("00")
    if 0 < zeros <= size and not clues & {DIGITS[size - 1], str(size)}:
        return {symbol: value + 1 for symbol, value in _DIGIT_VALUES.items()}
    return _DIGIT_VALUES


def _with_regions(givens: tuple[int, ...], labels: Sequence[Hashable], jigsaw: bool) -> Puzzle:
    size = isqrt(len(givens))
    if list(Counter(labels).values()) != [size] * size:
        raise InvalidPuzzle(
            _("its regions are not %(size)d pieces of %(size)d cells each") % {"size": size}
        )
    kind = KIND_OF_SIZE[size]
    if not (jigsaw and size == SIZES["jigsaw"]):
        for boxes in (box_regions(*BOXES[kind]), box_regions(*reversed(BOXES[kind]))):
            if len(set(zip(labels, boxes, strict=True))) == size:
                return Puzzle(kind, givens, boxes)
    in_order = sorted(set(labels), key=lambda label: (len(str(label)), str(label)))
    regions = tuple(map(in_order.index, labels))
    return Puzzle("jigsaw" if size == SIZES["jigsaw"] else kind, givens, regions)
