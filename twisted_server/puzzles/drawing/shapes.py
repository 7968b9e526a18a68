"""What a rule can look like. A `style` is a class in rules.css."""

from dataclasses import dataclass
from typing import Literal

from twisted_server.puzzles.geometry import Cells


@dataclass(frozen=True)
class Area:
    """Shading, `inset` from the cells' edges. A `copy` is shaded too, and belongs with it."""

    style: str
    cells: Cells
    inset: int
    copy: Cells = ()


@dataclass(frozen=True)
class Outline:
    """A dashed line just inside the cells' edges, with its text in a gap at the top left."""

    cells: Cells
    text: str


@dataclass(frozen=True)
class ThickLine:
    """A band that a digit can be read on. Its pattern tells it from the others without colour."""

    style: str
    cells: Cells
    bulb: bool = False
    pattern: Literal["", "hollow", "strokes", "zigzag"] = ""


@dataclass(frozen=True)
class ThinLine:
    """From a ring round the `start` cells to another ring, or else to an arrowhead."""

    style: str
    cells: Cells
    start: Cells
    ends_in_ring: bool = False


@dataclass(frozen=True)
class CornerToCorner:
    """A line between the outer corners of the first cell and the last."""

    cells: Cells


@dataclass(frozen=True)
class Disc:
    """In the middle of one cell, on the edge between two, or on the corner between four."""

    style: str
    cells: Cells
    radius: int
    text: str = ""
    digits: tuple[int, ...] = ()


@dataclass(frozen=True)
class Chevrons:
    """One on each edge between these cells and the others."""

    cells: Cells
    point_out: bool


@dataclass(frozen=True)
class Caption:
    """Small digits at the foot of a cell."""

    cell: int
    digits: tuple[int, ...]


@dataclass(frozen=True)
class OutsideClue:
    """A text beyond the end of a row, a column or a diagonal. A diagonal's has an arrow."""

    cells: Cells
    text: str


Shape = (
    Area | Outline | ThickLine | ThinLine | CornerToCorner | Disc | Chevrons | Caption | OutsideClue
)


def dot(style: str, cells: Cells, number: int, usual: int) -> Disc:
    """A dot shows its number unless that is the usual one."""
    return Disc(style, cells, 12) if number == usual else Disc(style, cells, 18, str(number))
