"""Which cells constrain which. A grid's whole shape follows from its regions."""

from dataclasses import dataclass
from functools import lru_cache
from math import isqrt

Cells = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Geometry:
    """A square grid with cells numbered row by row. A house holds each digit once."""

    size: int
    regions: tuple[int, ...]
    houses: tuple[Cells, ...]  # the rows, then the columns, then the regions
    houses_of: tuple[tuple[int, int, int], ...]  # for each cell, indexes into `houses`
    peers: tuple[Cells, ...]  # for each cell, the others that share a house with it


@lru_cache(maxsize=64)  # bounded, because every jigsaw has regions of its own
def geometry_of(regions: tuple[int, ...]) -> Geometry:
    size = isqrt(len(regions))
    houses_of = tuple(
        (cell // size, size + cell % size, 2 * size + region) for cell, region in enumerate(regions)
    )
    members: list[list[int]] = [[] for _ in range(3 * size)]
    for cell, its_houses in enumerate(houses_of):
        for house in its_houses:
            members[house].append(cell)
    peers = tuple(
        tuple(sorted({*members[row], *members[column], *members[region]} - {cell}))
        for cell, (row, column, region) in enumerate(houses_of)
    )
    return Geometry(size, regions, tuple(map(tuple, members)), houses_of, peers)


@lru_cache
def box_regions(height: int, width: int) -> tuple[int, ...]:
    """The regions of a grid whose boxes are `height` cells high and `width` cells wide."""
    size = height * width
    return tuple(
        row // height * height + column // width for row in range(size) for column in range(size)
    )
