"""Paths and labels, and the plane geometry that places them."""

from collections.abc import Iterable
from math import floor, sqrt
from typing import NamedTuple

CELL = 120  # units wide and high
HALF = CELL // 2
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))  # outward, clockwise from the top

Point = tuple[float, float]


class Path(NamedTuple):
    style: str
    d: str


class Label(NamedTuple):
    style: str
    x: int
    y: int  # of the baseline
    text: str
    width: int = 0  # what to squeeze the text into, if it is too long


Mark = Path | Label


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def whole(number: float) -> int:
    """Rounds as JavaScript does."""
    return floor(number + 0.5)


def centre(cell: int, size: int) -> Point:
    return cell % size * CELL + HALF, cell // size * CELL + HALF


def moved(point: Point, direction: Point, times: float) -> Point:
    return point[0] + direction[0] * times, point[1] + direction[1] * times


def distance(start: Point, end: Point) -> float:
    x, y = moved(end, start, -1)
    return sqrt(x * x + y * y)


def heading(start: Point, end: Point) -> Point:
    """The direction from one point to another, of length 1."""
    x, y = moved(end, start, -1)
    length = distance(start, end) or 1
    return x / length, y / length


def signs(step: Point) -> Point:
    x, y = step
    return (x > 0) - (x < 0), (y > 0) - (y < 0)


def turned(direction: Point) -> Point:
    """A quarter turn clockwise."""
    return -direction[1], direction[0]


def pair(point: Point) -> str:
    return f"{whole(point[0])} {whole(point[1])}"


def polyline(points: Iterable[Point]) -> str:
    return "M" + " ".join(map(pair, points))


def circle(middle: Point, radius: int) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{pair(moved(middle, (-1, 0), radius))}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


def arrowhead(tip: Point, direction: Point, length: float, spread: float) -> str:
    base, across = moved(tip, direction, -length), turned(direction)
    return polyline([moved(base, across, spread), tip, moved(base, across, -spread)])


def letter(index: int) -> str:
    """a to z, then aa to zz, and so on."""
    return chr(ord("a") + index % 26) * (index // 26 + 1)
