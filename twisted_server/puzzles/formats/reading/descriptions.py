"""A puzzle's title, author and text, made fit to store and to show."""

import re

from msgspec.structs import replace

from twisted_server.puzzles.puzzle import Puzzle

LONGEST_TITLE = 200
LONGEST_AUTHOR = 200
LONGEST_TEXT = 4000

_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
# Controls, halves of surrogate pairs, what XML cannot hold, and what turns the text around it.
_UNFIT = re.compile(
    "\x1b\\[[0-9;]*m|"  # and a terminal's colours
    "[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff\u202a-\u202e\u2066-\u2069]"
)


def described(puzzle: Puzzle, title: object, author: object, text: object) -> Puzzle:
    """Fills in what the puzzle lacks."""
    if not (title or author or text):
        return puzzle
    return replace(
        puzzle,
        title=puzzle.title or _one_line(title, LONGEST_TITLE),
        author=puzzle.author or _one_line(author, LONGEST_AUTHOR),
        text=puzzle.text or _fit(text).strip()[:LONGEST_TEXT].rstrip(),
    )


def is_described(puzzle: Puzzle) -> bool:
    return bool(puzzle.title or puzzle.author or puzzle.text)


def _one_line(value: object, longest: int) -> str:
    return " ".join(_fit(value).split())[:longest].rstrip()


def _fit(value: object) -> str:
    if isinstance(value, list):  # SudokuPad may give a text as its lines
        value = "\n".join(part for part in value if isinstance(part, str))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    return _UNFIT.sub("", _LINE_END.sub("\n", str(value))).replace("\t", " ")
