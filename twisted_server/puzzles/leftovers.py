"""The rule of 45: the sum of some houses is known, and so is that of what their cages leave."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from twisted_server.puzzles.bits import mask_of, members
from twisted_server.puzzles.constraints import Sum
from twisted_server.puzzles.geometry import edges
from twisted_server.puzzles.layout import Condition, Layout

MOST_CELLS = 6


class Leftover(NamedTuple):
    area: int  # the cells of the houses
    sums: tuple[Sum, ...]  # those of the cages that lie inside the area, or that cover it
    total: int
    condition: Condition  # a sum of cells that the cages leave over in the area, or that stick out


@lru_cache(maxsize=16)
def leftovers(layout: Layout) -> list[Leftover]:
    """Each once, with the smallest area that shows it. A cage is any plain sum."""
    cages = {
        each.mask: each.constraint
        for _rule, each in layout.conditions
        if isinstance(each.constraint, Sum) and each.constraint.is_plain
    }
    found: dict[int, Leftover] = {}
    for area in _areas(layout) if cages else ():
        for cells, counted in _cells_left(area, cages):
            if 0 < cells.bit_count() <= MOST_CELLS and cells not in found and cells not in cages:
                sums = tuple(sorted((cages[cage] for cage in counted), key=lambda s: min(s.cells)))
                excess = sum(each.total for each in sums) - sum_of_houses(area, layout.size)
                total = -excess if cells & area else excess
                left = Condition(Sum.of(tuple(members(cells)), total), layout.size, layout.peers)
                found[cells] = Leftover(area, sums, total, left)
    return list(found.values())


def sum_of_houses(area: int, size: int) -> int:
    return area.bit_count() * (size + 1) // 2


def _cells_left(area: int, cages: Iterable[int]) -> Iterator[tuple[int, list[int]]]:
    """The area's cells outside the cages that lie wholly in it; then, if cages cover it, their
    cells outside it. Each comes with the cages that were counted.
    """
    inside, covering = [], []
    covered = 0
    for cage in cages:
        if cage & area and not cage & covered:  # cages may overlap
            covered |= cage
            covering.append(cage)
            if cage & area == cage:
                inside.append(cage)
    yield area ^ sum(inside), inside
    if covered & area == area:
        yield covered ^ area, covering


def _areas(layout: Layout) -> list[int]:
    """Each house, each run of rows or of columns, and each two regions that touch."""
    size, regions = layout.size, layout.geometry.regions
    runs = [
        reduce(or_, lines[start:end])
        for lines in (layout.rows, layout.columns)
        for start, end in combinations(range(size + 1), 2)
    ]
    touching = {mask_of((regions[one], regions[other])) for one, other in edges(size)}
    joined = [sum(layout.regions[each] for each in members(pair)) for pair in sorted(touching)]
    return sorted(dict.fromkeys([*layout.houses, *runs, *joined]), key=int.bit_count)
