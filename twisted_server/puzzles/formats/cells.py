"""The symbols that stand for clues, blanks and regions, and the puzzle that they spell."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from math import isqrt

from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.puzzle import BOXES, SIZES, InvalidPuzzle, Kind, Puzzle
from twisted_server.puzzles.shape import cell_name
from twisted_server.translation import gettext as _

BLANKS = "._*-xX?"  # and 0, except where it is one of a 16x16 grid's symbols
DIGITS = "123456789ABCDEFG"
LETTERS = "ABCDEFGHIJKLMNOP"
KIND_OF_SIZE: dict[int, Kind] = {SIZES[kind]: kind for kind in BOXES}
CELL_COUNTS = frozenset(size * size for size in KIND_OF_SIZE)
UPRIGHT_BOXES = box_regions(3, 2)
OTHER_RULES = re.compile(r"killer|diagonal|sudoku.?x\b|\bx.?sudoku|windoku|hyper", re.IGNORECASE)

_BLANK_CELLS = frozenset({"", *BLANKS, *(blank * 2 for blank in BLANKS.upper())})
_NUMBERS = {f"{number:{width}}": number for number in range(17) for width in ("", "02")}
_DIGIT_VALUES = _NUMBERS | {digit: value for value, digit in enumerate(DIGITS, 1)}
_LETTER_VALUES = {"0": 0} | {letter: value for value, letter in enumerate(LETTERS, 1)}


def puzzle_from(
    cells: Sequence[str], regions: Sequence[Hashable] | None = None, jigsaw: bool = False
) -> Puzzle:
    """The puzzle with these symbols, row by row. Without regions it has the usual boxes."""
    if len(cells) not in CELL_COUNTS:
        nearest = min(CELL_COUNTS, key=lambda count: abs(count - len(cells)))
        raise InvalidPuzzle(
            _("it has %(count)d cells, but a %(kind)s puzzle has %(expected)d")
            % {"count": len(cells), "kind": KIND_OF_SIZE[isqrt(nearest)], "expected": nearest}
        )
    size = isqrt(len(cells))
    givens = _values(cells, size)
    if regions is not None:
        return _with_regions(givens, regions, jigsaw)
    if jigsaw:
        raise InvalidPuzzle(_("it is a jigsaw, but its regions are missing"))
    return Puzzle.with_boxes(KIND_OF_SIZE[size], givens)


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


def unsupported_rules(name: str) -> InvalidPuzzle:
    return InvalidPuzzle(
        _("%(rules)s sudoku is not supported; only classic and jigsaw rules are") % {"rules": name}
    )


def _values(symbols: Sequence[str], size: int) -> tuple[int, ...]:
    cells = [symbol.upper() for symbol in symbols]
    alphabet = _alphabet_of_16(cells) if size == 16 else _DIGIT_VALUES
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


def _alphabet_of_16(cells: list[str]) -> dict[str, int]:
    clues = set(cells) - _BLANK_CELLS
    if clues <= _LETTER_VALUES.keys() and not clues <= _DIGIT_VALUES.keys():
        return _LETTER_VALUES
    # As a digit, 0 comes once a row at most, and takes the place of 16.
    zeros = cells.count("0") + cells.count("00")
    if 0 < zeros <= 16 and not clues & {"G", "16"}:
        return {symbol: value + 1 for symbol, value in _DIGIT_VALUES.items()}
    return _DIGIT_VALUES


def _with_regions(givens: tuple[int, ...], labels: Sequence[Hashable], jigsaw: bool) -> Puzzle:
    size = isqrt(len(givens))
    if list(Counter(labels).values()) != [size] * size:
        raise InvalidPuzzle(
            _("its regions are not %(size)d pieces of %(size)d cells each") % {"size": size}
        )
    kind = KIND_OF_SIZE[size]
    if not jigsaw:
        for boxes in (box_regions(*BOXES[kind]), box_regions(*reversed(BOXES[kind]))):
            if len(set(zip(labels, boxes, strict=True))) == size:
                return Puzzle(kind, givens, boxes)
    if size != SIZES["jigsaw"]:
        raise InvalidPuzzle(
            _("a %(kind)s jigsaw is not supported; jigsaws must be 9x9") % {"kind": kind}
        )
    numbers = {label: number for number, label in enumerate(sorted(set(labels), key=str))}
    return Puzzle("jigsaw", givens, tuple(numbers[label] for label in labels))
