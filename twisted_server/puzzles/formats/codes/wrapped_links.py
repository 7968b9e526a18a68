"""Links that a mail program has broken into lines."""

import re
from bisect import bisect_left
from itertools import accumulate

from twisted_server.puzzles.formats.codes.links import LINK, end_of_data
from twisted_server.puzzles.formats.reading.cursor import Cursor
from twisted_server.puzzles.formats.reading.outcomes import Rejected
from twisted_server.translation import gettext as _

_QUOTING = r"[ \t>]*+"
_DATA = r"[A-Za-z0-9+/%=]"
_MORE_DATA = re.compile(rf"{_QUOTING}(?!N4I)({_DATA}++)[ \t]*+(?:\n|\Z)")
_FIRST_LINE = re.compile(rf"(?=[^\n]{{0,1000}}?N4)([^\n]{{20,1000}})\n(?={_MORE_DATA.pattern})")
_LAST_LINE = re.compile(rf"{_QUOTING}([^\n]{{1,1000}})(?:\n|\Z)")  # words may follow the link
_SURELY_DATA = re.compile(rf"(?=.*[a-z])(?=.*[A-Z]){_DATA}{{20,}}")  # and so no grid, nor a title
_MOST_LINES = 4000


def take_wrapped_link(cursor: Cursor) -> str | Rejected | None:
    """Its lines as one. Only the data says whether it goes on in the next line."""
    if not (first := cursor.match(_FIRST_LINE)):
        return None
    lines = [first]
    links = list(LINK.finditer(first[1]))
    if not links or links[-1]["packed"] is None or end_of_data(first[1], links[-1].end()):
        return None
    while len(lines) < _MOST_LINES and (more := _MORE_DATA.match(cursor.text, lines[-1].end())):
        lines.append(more)
    if last := _LAST_LINE.match(cursor.text, lines[-1].end()):
        lines.append(last)
    pieces = [line[1].rstrip() for line in lines]
    if end := end_of_data("".join(pieces), links[-1].end()):
        count = bisect_left(list(accumulate(map(len, pieces))), end) + 1
        cursor.move_to(lines[count - 1].end())
        return "".join(pieces[:count])
    is_only_link = links[0].end() == links[-1].end()  # its address and its bare data both match
    return _rejected(cursor, lines) if is_only_link else None


def _rejected(cursor: Cursor, lines: list[re.Match[str]]) -> Rejected | None:
    count = 1
    while count < len(lines) and _is_more_data(lines[count][1].rstrip()):
        count += 1
    if count == 1:
        return None
    reason = _(
        "the link is broken over several lines, and is damaged or cut short even when they are "
        "joined; copy the whole of it again, as one line"
    )
    rejected = Rejected(cursor.line, reason)
    cursor.move_to(lines[count - 1].end())
    return rejected


def _is_more_data(text: str) -> bool:
    return bool(_SURELY_DATA.fullmatch(text)) and not LINK.match(text)
