"""A text file, in which lines, blocks of lines and JSON may follow one another in any order."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from twisted_server.puzzles.formats.blocks import take_block
from twisted_server.puzzles.formats.codes.wrapped_links import take_wrapped_link
from twisted_server.puzzles.formats.grids.table import take_record
from twisted_server.puzzles.formats.in_json.parts import JsonReader
from twisted_server.puzzles.formats.in_json.stream import (
    JSON_START,
    Closed,
    JsonEvent,
    Member,
    Opened,
    take_json,
)
from twisted_server.puzzles.formats.lines import LineReader
from twisted_server.puzzles.formats.reading.cursor import Cursor
from twisted_server.puzzles.formats.reading.readings import Item

_NEXT_VALUE = re.compile(r'\{\s*+"|\[\s*+\{')  # on the line where another ended


class _Line(NamedTuple):
    number: int
    text: str


def read_text(chunks: Callable[[], Iterable[str]]) -> Iterator[Item]:
    """Each call of `chunks` goes through the text from its start."""
    lines, json = LineReader(), JsonReader(lambda: _pieces(chunks()))
    for piece in _pieces(chunks()):
        if isinstance(piece, _Line):
            yield from lines.read(*piece)
            continue
        yield from lines.interrupt()
        if isinstance(piece, Opened | Member | Closed):
            yield from json.read(piece)
        else:
            yield piece
    yield from lines.finish()


def _pieces(chunks: Iterable[str]) -> Iterator[_Line | JsonEvent | Item]:
    cursor = Cursor(chunks)
    while not cursor.is_at_end:
        line = cursor.line
        if cursor.match(JSON_START) or cursor.match(_NEXT_VALUE):
            yield from take_json(cursor)
        elif block := take_block(cursor):
            yield from block
        elif link := take_wrapped_link(cursor):
            yield _Line(line, link) if isinstance(link, str) else link
        else:
            yield _Line(line, take_record(cursor))
