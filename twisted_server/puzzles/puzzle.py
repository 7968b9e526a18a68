"""The values that the rest of the project passes around."""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

from twisted_server.puzzles.geometry import Geometry, box_regions, geometry_of
from twisted_server.puzzles.rules import AnyRule

Kind = Literal["4x4", "6x6", "8x8", "9x9", "12x12", "16x16", "jigsaw"]
Difficulty = Literal["easy", "medium", "hard", "expert", "extreme"]

KINDS: tuple[Kind, ...] = get_args(Kind)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
SYMBOLS = "0123456789ABCDEFG"  # one character for each value; stored puzzles use it too
# The usual height and width of a box. Oblong boxes may also stand upright.
BOXES: dict[Kind, tuple[int, int]] = {
    "4x4": (2, 2),
    "6x6": (2, 3),
    "8x8": (2, 4),
    "9x9": (3, 3),
    "12x12": (3, 4),
    "16x16": (4, 4),
}
SIZES: dict[Kind, int] = {kind: high * wide for kind, (high, wide) in BOXES.items()} | {"jigsaw": 9}


class Puzzle(Struct, frozen=True, omit_defaults=True):
    """Clues on a grid, row by row, with 0 for an empty cell, and any rules beyond the classic."""

    kind: Kind
    givens: tuple[int, ...]
    regions: tuple[int, ...]
    rules: tuple[AnyRule, ...] = ()  # as `arranged` gives them
    title: str = ""
    author: str = ""
    text: str = ""  # the setter's own words for the rules

    @classmethod
    def with_boxes(cls, kind: Kind, givens: Iterable[int]) -> "Puzzle":
        return cls(kind, tuple(givens), box_regions(*BOXES[kind]))

    @property
    def size(self) -> int:
        return SIZES[self.kind]

    @property
    def geometry(self) -> Geometry:
        return geometry_of(self.regions)

    @property
    def is_irregular(self) -> bool:
        """Whether its regions are pieces and not boxes. Only at size 9 is that a kind."""
        if self.kind == "jigsaw":
            return True
        height, width = BOXES[self.kind]
        return self.regions not in (box_regions(height, width), box_regions(width, height))


class GradedPuzzle(Struct, frozen=True):
    """A puzzle proved to have one solution, with how hard that is to find."""

    puzzle: Puzzle
    solution: tuple[int, ...]
    difficulty: Difficulty
    rating: float
