"""A whole puzzle on one line or spreadsheet row, among whatever else stands there."""

import re
from collections.abc import Sequence
from itertools import groupby
from math import isqrt

from msgspec.structs import replace

from twisted_server.puzzles.formats.reading.cells import (
    BLANKS,
    CELL_COUNTS,
    DIGITS,
    continues,
    is_region_map,
    parity_marks,
    puzzle_from,
)
from twisted_server.puzzles.formats.reading.outcomes import Rejected
from twisted_server.puzzles.formats.reading.readings import Item, Reading, Remark, attempt
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop

# More cells than this cannot be a row of a grid, even with labels and margins.
WIDEST_ROW = 24
TURNED_INTO_NUMBER = gettext_noop(
    "a spreadsheet turned this puzzle into a number and lost its digits; "
    "format the column as text, or write blanks as dots, and enter it again"
)

_CLUES = frozenset("123456789")
_WORD = re.compile(r"""[^\s,;:#|=/&"'`()\[\]{}<>]+""")
_ROUNDED_NUMBER = re.compile(
    r"(?<![\w.*?-])(\d([.,]\d+)?E\+?0?[1-9]\d\d?|[1-9]\d{0,16}0{55,})(?![\w.*?-])", re.I
)
_SMALL_PUZZLE = re.compile(rf"[0-4{re.escape(BLANKS)}]{{16}}")
_LETTER_MAP = re.compile(r"\b[a-p]{16,81}\b", re.I)
_WITH_ENTRIES = re.compile(r"(?<![\d.+])(?=[\d.]{0,80}\+)(?:[\d.]|\+[1-9]){81}(?![\d.+])")
_ENTRY = re.compile(r"\+[1-9]")
_BREAK = "~break~"  # parts two fields that each have many words
_WITHOUT_CELLS = str.maketrans("", "", "0123456789" + BLANKS)
_MARKS_AS_BLANKS = str.maketrans("EO", "..")
_WITHOUT_LETTERS = str.maketrans("", "", "ABCDEFGHIJKLMNOPabcdefghijklmnop")


def read_grids(line: int, fields: Sequence[str]) -> list[Item]:
    """The puzzles, or why the likeliest one is not, and then the rest. Nothing if none is meant."""
    text = ",".join(
        f"{_BREAK},{field},{_BREAK}" if len(field) > 2 * WIDEST_ROW else field for field in fields
    )
    if "+" in text:  # HoDoKu writes a plus before each of a player's entries
        text = _WITH_ENTRIES.sub(lambda grid: _ENTRY.sub(".", grid[0]), text)
    intact, rounded = _ROUNDED_NUMBER.subn("", text)
    grids, rest = _grids(_WORD.findall(intact))
    maps = [grid for grid in grids + _LETTER_MAP.findall(text) if is_region_map(grid)]
    grids = [grid for grid in grids if grid not in maps]
    puzzles = [grid for grid in grids if not _is_solution(grid)]
    if rounded and not puzzles:
        return [Rejected(line, _(TURNED_INTO_NUMBER))]
    if not grids:
        return []
    if len(set(map(tuple, maps))) > 1:
        return [Rejected(line, _("it is unclear which of several maps holds its regions"))]
    regions, jigsaw = maps[0] if maps else None, "jigsaw" in text.lower().split(",")
    # A solution with no puzzle beside it is passed on, so that its line is rejected with a reason.
    items = _without_copies(
        [attempt(line, puzzle_from, grid, regions, jigsaw) for grid in puzzles or grids[:1]]
    )
    solutions = [attempt(line, puzzle_from, grid) for grid in grids if grid not in puzzles]
    match items, solutions:
        case [Reading() as only], [Reading() as full] if puzzles and full.is_full:
            if full.puzzle.size == only.puzzle.size:
                items = [replace(only, solution=full.puzzle.givens)]
    return [*items, Remark(line, " ".join(rest), is_heading=False)]


def odd_blank(cells: Sequence[str], fewest_clues: int) -> str | None:
    """The one symbol that stands between clues where a blank should, such as the letter O."""
    others = [cell for cell in cells if cell not in _CLUES]
    is_one_symbol = len(set(others)) == 1 and others[0] not in f"0{BLANKS},;|\t"
    return others[0] if is_one_symbol and len(cells) - len(others) >= fewest_clues else None


def is_small_puzzle(cells: Sequence[str]) -> bool:
    """Whether these are 16 cells with no digit above 4."""
    return bool(_SMALL_PUZZLE.fullmatch("".join(cell or "." for cell in cells)))


def _grids(words: list[str]) -> tuple[list[Sequence[str]], list[str]]:
    """Each stretch that is meant as a grid, one word or words of equal length; and other words."""
    grids: list[Sequence[str]] = []
    rest: list[str] = []
    for length, group in groupby(words, lambda word: max(len(word), 2)):
        run = list(group)
        if length > WIDEST_ROW or (length == 16 and len(run) < 16):
            for word in run:
                if _resembles_grid(word) if length > 16 else _is_small_word(word):
                    grids.append(word)
                else:
                    rest.append(word)
        elif (length * len(run) if length > 2 else len(run)) > WIDEST_ROW and _resembles_grid(
            "".join(run)
        ):
            grids.append("".join(run) if length > 2 else run)
        else:
            rest += run
    return grids, rest


def _is_small_word(word: str) -> bool:
    return is_small_puzzle(word) or (
        bool(parity_marks(word)) and is_small_puzzle(word.upper().translate(_MARKS_AS_BLANKS))
    )


def _resembles_grid(word: str) -> bool:
    if len(set(word)) == 1 and not (len(word) in CELL_COUNTS and word[0] in ".0123456789"):
        return False  # an underline
    strays = word.translate(_WITHOUT_CELLS)
    if len(word) > 135:
        strays = strays.translate(_WITHOUT_LETTERS)
    elif strays and parity_marks(word):
        strays = strays.upper().translate(_MARKS_AS_BLANKS).replace(".", "")
    return len(strays) <= len(word) / 10


def _is_solution(grid: Sequence[str]) -> bool:
    blanks = sum(grid.count(blank) for blank in BLANKS)
    if not blanks and len(grid) < 256:
        blanks = len(parity_marks(grid))
    zeros = grid.count("0")
    if len(grid) not in CELL_COUNTS:  # perhaps one that was formatted as a number
        return blanks + zeros <= len(grid) / 4
    size = isqrt(len(grid))
    has_highest = DIGITS[size - 1] in grid or str(size) in list(grid)
    return not blanks and zeros <= (size if size > 9 and not has_highest else 0)


def _without_copies(items: list[Reading | Rejected]) -> list[Reading | Rejected]:
    """Leave out a half-played copy of the puzzle beside it."""
    match items:
        case [Reading() as first, Reading() as second] if continues(second.puzzle, first.puzzle):
            return [first]
        case [Reading() as first, Reading() as second] if continues(first.puzzle, second.puzzle):
            return [second]
    return items
