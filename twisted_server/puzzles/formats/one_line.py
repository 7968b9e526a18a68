"""A whole puzzle on one line or spreadsheet row, among whatever else stands there."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from twisted_server.puzzles.formats.cells import (
    BLANKS,
    CELL_COUNTS,
    continues,
    is_region_map,
    puzzle_from,
)
from twisted_server.puzzles.formats.outcomes import Found, Outcome, Rejected, attempt
from twisted_server.puzzles.formats.solo import GAME_ID, parse_game_id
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
_LETTER_MAP = re.compile(r"\b[a-p]{36,81}\b", re.I)
_WITHOUT_CELLS = str.maketrans("", "", "0123456789" + BLANKS)
_WITHOUT_LETTERS = str.maketrans("", "", "ABCDEFGHIJKLMNOPabcdefghijklmnop")


def read_line(line: int, text: str) -> list[Outcome]:
    """The puzzles in `text`, or why the likeliest one is not; nothing if none is meant."""
    if ":" in text or "#" in text:
        game_ids = GAME_ID.finditer(text)
        if outcomes := [attempt(line, parse_game_id, game_id) for game_id in game_ids]:
            return outcomes
    intact, rounded = _ROUNDED_NUMBER.subn("", text)
    grids = list(_grids(_WORD.findall(intact)))
    maps = [grid for grid in grids + _LETTER_MAP.findall(text) if is_region_map(grid)]
    regions = maps[0] if maps else None
    jigsaw = "jigsaw" in text.lower().split(",")
    grids = [grid for grid in grids if grid not in maps]
    puzzles = [grid for grid in grids if not _is_solution(grid)]
    if rounded and not puzzles:
        return [Rejected(line, _(TURNED_INTO_NUMBER))]
    # A solution with no puzzle beside it is passed on, so that its line is rejected with a reason.
    return _without_copies(
        [attempt(line, puzzle_from, grid, regions, jigsaw) for grid in puzzles or grids[:1]]
    )


def odd_blank(cells: Sequence[str], fewest_clues: int) -> str | None:
    """The one symbol that stands between clues where a blank should, such as the letter O."""
    others = [cell for cell in cells if cell not in _CLUES]
    is_one_symbol = len(set(others)) == 1 and others[0] not in f"0{BLANKS},;|\t"
    return others[0] if is_one_symbol and len(cells) - len(others) >= fewest_clues else None


def is_small_puzzle(cells: Sequence[str]) -> bool:
    """Whether these are 16 cells with no digit above 4."""
    return bool(_SMALL_PUZZLE.fullmatch("".join(cell or "." for cell in cells)))


def _grids(words: list[str]) -> Iterator[Sequence[str]]:
    """Each stretch that is meant as a grid: one word, or words of equal length."""
    for length, group in groupby(words, lambda word: max(len(word), 2)):
        run = list(group)
        if length > WIDEST_ROW:
            yield from filter(_resembles_grid, run)
        elif length == 16 and len(run) < 16:
            yield from filter(is_small_puzzle, run)
        elif length * len(run) > WIDEST_ROW and _resembles_grid("".join(run)):
            if length > 2:
                yield "".join(run)
            elif len(run) > WIDEST_ROW:
                yield run


def _resembles_grid(word: str) -> bool:
    if len(set(word)) == 1 and not (len(word) in CELL_COUNTS and word[0] in ".0123456789"):
        return False  # an underline
    strays = word.translate(_WITHOUT_CELLS)
    if len(word) > 200:
        strays = strays.translate(_WITHOUT_LETTERS)
    return len(strays) <= len(word) / 10


def _is_solution(grid: Sequence[str]) -> bool:
    blanks = sum(grid.count(blank) for blank in BLANKS)
    zeros = grid.count("0")
    if len(grid) not in CELL_COUNTS:  # perhaps one that was formatted as a number
        return blanks + zeros <= len(grid) / 4
    return not blanks and zeros <= (16 if len(grid) == 256 else 0)


def _without_copies(outcomes: list[Outcome]) -> list[Outcome]:
    """Leave out a half-played copy of the puzzle beside it."""
    match outcomes:
        case [Found() as first, Found() as second] if continues(second.puzzle, first.puzzle):
            return [first]
        case [Found() as first, Found() as second] if continues(first.puzzle, second.puzzle):
            return [second]
    return outcomes
