"""The rule of 45: the sum of some houses is known, and so is that of what their cages leave."""

from collections.abc import Iterator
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
    total: int
    condition: Condition  # a sum of cells that the cages leave over in the area, or that stick out


@lru_cache(maxsize=16)
def leftovers(layout: Layout) -> list[Leftover]:
    """Each once, with the smallest area that shows it. A cage is any plain sum."""
    cages = {
        each.mask: each.constraint.total
        for _rule, each in layout.conditions
        if isinstance(each.constraint, Sum) and each.constraint.is_plain
    }
    found: dict[int, Leftover] = {}
    for area in _areas(layout) if cages else ():
        for cells, total in _sums_left(area, area.bit_count() * (layout.size + 1) // 2, cages):
            if 0 < cells.bit_count() <= MOST_CELLS and cells not in found and cells not in cages:
                left = Sum.of(tuple(members(cells)), total)
                found[cells] = Leftover(area, total, Condition(left, layout.size, layout.peers))
    return list(found.values())


def _sums_left(area: int, total: int, cages: dict[int, int]) -> Iterator[tuple[int, int]]:
    inner_cells, inner_total = area, total
    covered = covered_total = 0
    for cage, its_total in cages.items():
        if cage & area and not cage & covered:  # cages may overlap
            covered |= cage
            covered_total += its_total
            if cage & area == cage:
                inner_cells ^= cage
                inner_total -= its_total
    yield inner_cells, inner_total
    if covered & area == area:
        yield covered ^ area, covered_total - total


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
