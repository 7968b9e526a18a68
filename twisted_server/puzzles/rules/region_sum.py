from collections.abc import Iterator
from itertools import groupby

from twisted_server.puzzles.constraints import Constraint, Sum
from twisted_server.puzzles.drawing.shapes import Shape, ThickLine
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnLine
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class RegionSum(OnLine, frozen=True, tag="region_sum"):
    noun = gettext_noop("region sum line")

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        cells, region_of = self.cells, geometry.regions.__getitem__
        is_loop = cells[0] == cells[-1]
        stretches = [list(run) for _region, run in groupby(cells[is_loop:], region_of)]
        if is_loop and len(stretches) > 1 and region_of(stretches[0][0]) == region_of(cells[-1]):
            stretches[0] += stretches.pop()
        shortest = min(stretches, key=len)
        return (Sum.balancing(each, shortest) for each in stretches if each is not shortest)

    def shapes(self, size: int) -> list[Shape]:
        return [ThickLine("region-sum", self.cells, pattern="strokes")]

    def sentence(self, size: int) -> str:
        return _("A region sum line has the same sum in each region that it passes through.")
