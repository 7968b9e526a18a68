from collections.abc import Iterator
from typing import Self

from twisted_server.puzzles.bits import mask_of
from twisted_server.puzzles.constraints import Cases, Constraint, Distinct
from twisted_server.puzzles.drawing.shapes import Shape, ThickLine
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnLine
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Renban(OnLine, frozen=True, tag="renban"):
    noun = gettext_noop("renban line")

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        cells = tuple(dict.fromkeys(self.cells))
        count = len(cells)
        runs = (mask_of(range(low, low + count)) for low in range(1, geometry.size - count + 2))
        yield Distinct(cells)
        yield Cases(cells, tuple((run,) * count for run in runs))

    def shapes(self, size: int) -> list[Shape]:
        return [ThickLine("renban", self.cells, pattern="hollow")]

    def sentence(self, size: int) -> str:
        return _("A renban line holds consecutive digits, in any order and with no repeat.")

    def counted_down(self, size: int) -> Self | None:
        return self
