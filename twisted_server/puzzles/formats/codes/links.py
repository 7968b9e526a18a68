"""Links to f-puzzles and SudokuPad, and their data without an address."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.codes import shortened_json
from twisted_server.puzzles.formats.codes.fpuzzles import read_fpuzzles
from twisted_server.puzzles.formats.codes.lz_string import damaged_link, unpacked
from twisted_server.puzzles.formats.codes.sudokupad import read_sudokupad
from twisted_server.puzzles.formats.reading.json_values import DECODER
from twisted_server.puzzles.formats.reading.outcomes import Rejected
from twisted_server.puzzles.formats.reading.readings import Complete, Reading, ShortLink, attempt
from twisted_server.translation import gettext as _

_SITE = r"(?:https?://?)?(?<![\w.-])(?:\w{1,20}\.){0,2}"
_SUDOKUPAD = r"(?:sudokupad\.app|crackingthecryptic\.com|sudokupad\.svencodes\.com)"
_SUDOKUPAD_PATH = r"/(?:sudoku/|webapp/)?(?:\?puzzleid=)?"
_SHORTENERS = (
    r"(?:tinyurl\.com|bit\.ly|t\.co|goo\.gl|is\.gd|tiny\.cc|t\.ly|rb\.gy|git\.io|cutt\.ly)"
)
_ADDRESS_END = r"""[^\s,;"'<>)\]]+"""
LINK = re.compile(
    rf"""
    (?P<packed>
        {_SITE}f-puzzles\.com/?\?load=
      | {_SITE}{_SUDOKUPAD}{_SUDOKUPAD_PATH}(?:fpuzzles|fpuz|(?:scl|ctc)(?=[\w+/%\ ]{{20}}))
      | (?<![\w+%])(?:fpuzzles|fpuz|scl|ctc)(?=N4[\w+/%\ ]{{20}})
      | (?<![\w+%])(?=(?-i:N4I)[\w+/%\ ]{{20}})
    )
    | (?P<classic>{_SITE}{_SUDOKUPAD}{_SUDOKUPAD_PATH}scf(?=\S{{12}}){_ADDRESS_END})
    | {_SITE}(?:f-puzzles\.com/?\?id=|sudokupad\.app/|crackingthecryptic\.com/(?:sudoku|webapp)/
                |{_SHORTENERS}/)
      (?![\d.]{{81}}){_ADDRESS_END}
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_SYMBOL = re.compile(r"%(?:25)?([0-9A-Fa-f]{2})|[A-Za-z0-9+/ ]")
# Padding and settings; or, after damage, all that is left of the data.
_TAIL = re.compile(r"""[^\s,;|"'<>)\]]*""")
_DAMAGED_TAIL = re.compile(r"(?: {1,3}(?!N4I|https?:)[A-Za-z0-9+/%=]+)*")


def read_link(line: int, link: re.Match[str]) -> tuple[Reading | Rejected, int]:
    """The puzzle, and where in the text the link ends."""
    if link["classic"]:
        reason = _("SudokuPad's scf links cannot be read; export the puzzle to f-puzzles")
        return Rejected(line, reason), link.end()
    if link["packed"] is None:
        reason = _(
            "this is a short link, whose puzzle is on the internet; "
            "open it, and copy the long link or the puzzle's JSON"
        )
        return ShortLink(line, reason), link.end()
    data = _Data(link.string, link.end())
    outcome = attempt(line, lambda: _puzzle_in(data.unpack()))
    return outcome, data.end()


def end_of_data(text: str, start: int) -> int | None:
    """Where a link's data ends, if it is whole."""
    data = _Data(text, start)
    try:
        _object_in(data.unpack())
    except InvalidPuzzle:
        return None
    return data.at


class _Data:
    """Only the data says where it ends, since a space in it stands for a plus."""

    def __init__(self, text: str, start: int) -> None:
        self._text, self.at = text, start
        self._is_whole = False

    def unpack(self) -> str:
        text = unpacked(self._symbols())
        self._is_whole = True
        return text

    def end(self) -> int:
        at = self.at
        for pattern in (_TAIL,) if self._is_whole else (_TAIL, _DAMAGED_TAIL):
            if found := pattern.match(self._text, at):
                at = found.end()
        return at

    def _symbols(self) -> Iterator[str]:
        while found := _SYMBOL.match(self._text, self.at):
            self.at = found.end()
            yield (chr(int(found[1], 16)) if found[1] else found[0]).replace(" ", "+")


def _puzzle_in(text: str) -> Complete:
    """The content tells the format, since bare data has no address that would."""
    value = _object_in(text)
    with _as_damage():
        return read_sudokupad(value) if "cells" in value else read_fpuzzles(value)


def _object_in(text: str) -> dict[str, Any]:
    with _as_damage():
        try:
            value = DECODER.decode(text)
        except ValueError:
            value = shortened_json.parse(text)
    if not isinstance(value, dict):
        raise damaged_link()
    return value


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except InvalidPuzzle:
        raise
    except (ValueError, RecursionError):
        raise damaged_link() from None
