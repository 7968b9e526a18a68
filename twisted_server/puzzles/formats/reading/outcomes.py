"""What comes of reading a file."""

from dataclasses import dataclass, field

from msgspec import Struct

from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.translation import gettext as _

MAX_BYTES = 64 * 2**20


@dataclass(frozen=True)
class Found:
    """A well-formed puzzle and the line where it starts. Nobody has solved it yet."""

    line: int
    puzzle: Puzzle
    solution: tuple[int, ...] = field(default=(), compare=False)  # as the file states it, if so
    assumption: str = field(default="", compare=False)  # which rules it has by their name alone
    only_in_text: tuple[str, ...] = field(default=(), compare=False)  # rules that it was not given


class Rejected(Struct, frozen=True):
    """Something that was meant as a puzzle, and why it is not one."""

    line: int
    reason: str


Outcome = Found | Rejected


class UnreadableFile(ValueError):
    """The file as a whole cannot be read. The text gives the cause, for a person."""


def check_size(size: int, refusal: str) -> None:
    """The refusal is a text from the catalogue, with a place for the `limit`."""
    if size > MAX_BYTES:
        raise UnreadableFile(_(refusal) % {"limit": MAX_BYTES >> 20})


def quoted(value: object) -> str:
    """A piece of the file, short and printable enough for a reason."""
    return repr(str(value)[:30])
