"""The values that the rest of the project passes around."""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

from twisted_server.puzzles.geometry import Geometry, box_regions, geometry_of

Kind = Literal["4x4", "6x6", "9x9", "16x16", "jigsaw"]
Difficulty = Literal["easy", "medium", "hard", "expert", "extreme"]

KINDS: tuple[Kind, ...] = get_args(Kind)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
SYMBOLS = "0123456789ABCDEFG"  # one character for each value; stored puzzles use it too
SIZES: dict[Kind, int] = {"4x4": 4, "6x6": 6, "9x9": 9, "16x16": 16, "jigsaw": 9}
# The usual height and width of a box. A 6x6 may also have its boxes upright.
BOXES: dict[Kind, tuple[int, int]] = {"4x4": (2, 2), "6x6": (2, 3), "9x9": (3, 3), "16x16": (4, 4)}


class InvalidPuzzle(ValueError):
    """The puzzle cannot be played. The text gives the cause, for a person."""


class Puzzle(Struct, frozen=True):
    """Clues on a grid, row by row, with 0 for an empty cell."""

    kind: Kind
    givens: tuple[int, ...]
    regions: tuple[int, ...]

    @classmethod
    def with_boxes(cls, kind: Kind, givens: Iterable[int]) -> "Puzzle":
        return cls(kind, tuple(givens), box_regions(*BOXES[kind]))

    @property
    def size(self) -> int:
        return SIZES[self.kind]

    @property
    def geometry(self) -> Geometry:
        return geometry_of(self.regions)


class GradedPuzzle(Struct, frozen=True):
    """A puzzle proved to have one solution, with how hard that is to find."""

    puzzle: Puzzle
    solution: tuple[int, ...]
    difficulty: Difficulty
    rating: float
