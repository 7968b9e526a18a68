"""Which cells constrain which. A grid's whole shape follows from its regions."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import isqrt

from twisted_server.translation import gettext as _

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


def is_connected(cells: Collection[int], size: int) -> bool:
    unreached = set(cells)
    frontier = [unreached.pop()]
    while frontier:
        reached = unreached.intersection(neighbours(frontier.pop(), size))
        unreached -= reached
        frontier.extend(reached)
    return not unreached


def neighbours(cell: int, size: int) -> Iterator[int]:
    """The cells that share an edge with this one."""
    row, column = divmod(cell, size)
    if row > 0:
        yield cell - size
    if column > 0:
        yield cell - 1
    if column < size - 1:
        yield cell + 1
    if row < size - 1:
        yield cell + size


def cell_name(cell: int, size: int) -> str:
    return _("row %(row)d, column %(column)d") % {
        "row": cell // size + 1,
        "column": cell % size + 1,
    }


@lru_cache
def pairs_apart(size: int, *offsets: tuple[int, int]) -> tuple[tuple[int, int], ...]:
    """Each cell with the one so many rows down and columns right of it, where there is one."""
    return tuple(
        (cell, cell + down * size + right)
        for cell in range(size * size)
        for down, right in offsets
        if 0 <= cell // size + down < size and 0 <= cell % size + right < size
    )


def edges(size: int) -> tuple[tuple[int, int], ...]:
    """Every two cells that are side by side, the earlier first."""
    return pairs_apart(size, (0, 1), (1, 0))


def diagonals(size: int) -> tuple[Cells, Cells]:
    """The one that falls to the right and the one that rises, each from its top."""
    last = size * size - 1
    return tuple(range(0, last + 1, size + 1)), tuple(range(size - 1, last, size - 1))
