"""What comes of reading a file."""

from collections.abc import Callable
from typing import ParamSpec

from msgspec import Struct

from twisted_server.puzzles.puzzle import InvalidPuzzle, Puzzle
from twisted_server.translation import gettext as _

MAX_BYTES = 64 * 2**20

P = ParamSpec("P")


class Found(Struct, frozen=True):
    """A well-formed puzzle and the line where it starts. Nobody has solved it yet."""

    line: int
    puzzle: Puzzle


class Rejected(Struct, frozen=True):
    """Something that was meant as a puzzle, and why it is not one."""

    line: int
    reason: str


Outcome = Found | Rejected


class UnreadableFile(ValueError):
    """The file as a whole cannot be read. The text gives the cause, for a person."""


def attempt(line: int, parse: Callable[P, Puzzle], *args: P.args, **kwargs: P.kwargs) -> Outcome:
    try:
        return Found(line, parse(*args, **kwargs))
    except InvalidPuzzle as error:
        return Rejected(line, str(error))


def check_size(size: int, refusal: str) -> None:
    """The refusal is a text from the catalogue, with a place for the `limit`."""
    if size > MAX_BYTES:
        raise UnreadableFile(_(refusal) % {"limit": MAX_BYTES >> 20})
