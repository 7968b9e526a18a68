"""Links and codes, which say by their own form what they are, wherever in a text they stand."""

import re
from collections.abc import Callable, Sequence

from twisted_server.puzzles.formats.codes import killer_codes, solo
from twisted_server.puzzles.formats.codes.links import LINK, read_link
from twisted_server.puzzles.formats.grids.one_line import read_grids
from twisted_server.puzzles.formats.reading.decoding import LONGEST_LINE, plain
from twisted_server.puzzles.formats.reading.outcomes import Rejected
from twisted_server.puzzles.formats.reading.readings import (
    Complete,
    Item,
    Reading,
    Remark,
    attempt,
    beside,
    one_of_each,
    with_solution,
)
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.translation import gettext as _

# Each has a quick sign that it may be there, then its pattern and its parser.
_CODES: list[tuple[str, re.Pattern[str], Callable[[re.Match[str]], Puzzle | Complete]]] = [
    (":", killer_codes.LONG_CODE, killer_codes.parse_long_code),
    (":#", solo.GAME_ID, solo.parse_game_id),
    ("<>^`", killer_codes.SHORT_CODE, killer_codes.parse_short_code),
    ("K", killer_codes.CAGE_MAP, killer_codes.parse_cage_map),
]
_MAY_HOLD_LINK = re.compile(r"N4|[a-z]\.[a-z]{2,3}/|\?(?:load|id)=", re.IGNORECASE)
_GAP = ",,"


def take_codes(line: int, text: str) -> tuple[list[Item], str]:
    """What its links and codes hold, and the text without them."""
    items, text = _take_links(line, text) if _MAY_HOLD_LINK.search(text) else ([], text)
    if len(text) > LONGEST_LINE:
        return [*items, too_long(line)], ""
    for signs, pattern, parse in _CODES:
        if any(sign in text for sign in signs) and (codes := list(pattern.finditer(text))):
            items += (attempt(line, parse, code) for code in codes)
            text = pattern.sub(_GAP, text)
    return items, text


def has_code(value: object) -> bool:
    return isinstance(value, str) and bool(take_codes(0, value)[0])


def read_string(line: int, text: str) -> list[Item]:
    """Whatever puzzles one string holds. Nothing if none is meant."""
    coded, rest = take_codes(line, plain(text))
    return with_grids(coded, line, rest) if coded else read_grids(line, [rest])


def with_grids(coded: Sequence[Item], line: int, rest: str) -> list[Item]:
    """The rest of a line with codes may repeat their clues, or state a solution."""
    items = one_of_each(coded)
    grids = read_grids(line, [rest]) or [Remark(line, rest, is_heading=False)]
    match items, grids:
        case [Reading() as only], [Reading() as grid, *remarks] if grid.is_full:
            return [with_solution(only, grid.puzzle.givens), *remarks]
        case [Reading() as only], [Reading() as grid, *remarks] if not beside(items, grid):
            return [with_solution(only, grid.solution), *remarks]
    return one_of_each([*items, *(kept for grid in grids for kept in beside(items, grid))])


def too_long(line: int) -> Rejected:
    cause = _("this line is over %(count)s characters long; give each puzzle its own line")
    return Rejected(line, cause % {"count": f"{LONGEST_LINE:,}"})


def _take_links(line: int, text: str) -> tuple[list[Item], str]:
    items: list[Item] = []
    rest, at = [], 0
    while link := LINK.search(text, at):
        rest.append(text[at : link.start()])
        item, at = read_link(line, link)
        items.append(item)
    return items, _GAP.join([*rest, text[at:]])
