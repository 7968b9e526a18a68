"""Takes one JSON value from a text. One that is long or broken is taken a member at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from twisted_server.puzzles.formats.reading.cursor import Cursor
from twisted_server.puzzles.formats.reading.json_values import DEEPEST, Node, node_at
from twisted_server.puzzles.formats.reading.outcomes import Rejected
from twisted_server.puzzles.formats.reading.readings import Remark
from twisted_server.translation import gettext as _

# A bare list of one grid's rows is left to the reader of lines.
JSON_START = re.compile(
    r"""^[ \t]*+(
        \{\s*+"
      | \[\s*+( \{ | "[^"\n]{17} | \[\s*+[\[{] | \[\s*+"[^"\n]{17} | \[(\s*+\d+\s*+,){25} )
    )""",
    re.MULTILINE | re.VERBOSE,
)

_SPACE = re.compile(r"[\s,]+")
_REST_OF_LINE = re.compile(r"[ \t,;]*\n?")
_COMMENT = re.compile(r"(?://|#|```).*")
_COLON = re.compile(r"\s*:\s*")
_OPENING = re.compile(r"[\[{]")
_ANOTHER_LINE = re.compile(r"[ \t]*(?:\n\s*\{|\s*\Z)")
_CLOSINGS = {True: re.compile(r"\}"), False: re.compile(r"\]")}


class Opened(NamedTuple):
    line: int
    key: str
    is_object: bool


class Member(NamedTuple):
    key: str  # empty in a list, and for a value that is in nothing
    node: Node


class Closed(NamedTuple):
    is_whole: bool


JsonEvent = Opened | Member | Closed | Rejected | Remark


def take_json(cursor: Cursor) -> Iterator[JsonEvent]:
    """Every `Opened` has its `Closed`. The cursor ends where other text may follow."""
    cursor.take(_SPACE)
    if node := _take_value(cursor):
        yield Member("", node)
    elif _is_one_of_many_lines(cursor):
        yield Rejected(cursor.line, _("the JSON on this line is broken or too long"))
        cursor.take_line()
        return
    else:
        yield from _take_in_parts(cursor)
    cursor.take(_REST_OF_LINE)


def _take_value(cursor: Cursor) -> Node | None:
    if found := node_at(cursor.line, cursor.text, cursor.at):
        cursor.move_to(found[1])
    return found[0] if found else None


def _is_one_of_many_lines(cursor: Cursor) -> bool:
    """Whether the next line is an object that stands on its own."""
    start = cursor.text.find("\n", cursor.at) + 1
    if not (start and cursor.text[cursor.at] == "{" == cursor.text[start : start + 1]):
        return False
    following = node_at(0, cursor.text, start)
    return bool(following and _ANOTHER_LINE.match(cursor.text, following[1]))


def _take_in_parts(cursor: Cursor) -> Iterator[JsonEvent]:
    first_line, key = cursor.line, ""
    within: list[bool] = []  # for each open value, whether it is an object
    while len(within) < DEEPEST and (opening := cursor.take(_OPENING)):
        within.append(opening[0] == "{")
        yield Opened(cursor.line, key, within[-1])
        while within:
            if cursor.take(_SPACE):
                continue
            if comment := cursor.match(_COMMENT):
                yield Remark(cursor.line, comment[0])
                cursor.take(_COMMENT)
            elif cursor.take(_CLOSINGS[within[-1]]):
                within.pop()
                yield Closed(is_whole=True)
            elif (taken := _take_key(cursor) if within[-1] else "") is None:
                yield from _give_up(cursor, first_line, len(within))
                return
            elif node := _take_value(cursor):
                yield Member(taken, node)
            else:
                key = taken
                break
        else:
            return
    yield from _give_up(cursor, first_line, len(within))


def _take_key(cursor: Cursor) -> str | None:
    key = _take_value(cursor) if cursor.text.startswith('"', cursor.at) else None
    return key.value if key and cursor.take(_COLON) else None


def _give_up(cursor: Cursor, first_line: int, depth: int) -> Iterator[JsonEvent]:
    """What follows the fault is not read, since it may lack the rules that it was under."""
    yield from [Closed(is_whole=False)] * depth
    line = cursor.line
    if cursor.is_at_end:
        yield Rejected(line, _("the JSON breaks off here; the file is incomplete"))
    elif line == first_line:
        yield Rejected(line, _("the JSON is broken here, so the rest of the line was not read"))
        cursor.take_line()
    else:
        yield Rejected(line, _("the JSON is broken here, so the rest of the file was not read"))
        while not cursor.is_at_end:
            cursor.move_to(len(cursor.text))
