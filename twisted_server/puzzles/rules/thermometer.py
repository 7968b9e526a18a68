from collections.abc import Iterator
from operator import lt
from typing import Self

from msgspec.structs import replace

from twisted_server.puzzles.constraints import Chain, Constraint
from twisted_server.puzzles.constraints.chain import successors
from twisted_server.puzzles.drawing.shapes import Shape, ThickLine
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnLine
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Thermometer(OnLine, frozen=True, tag="thermometer"):
    """The first cell is the bulb. Each branch is a thermometer of its own."""

    noun = gettext_noop("thermometer")
    deduction = gettext_noop("thermometer bounds")
    has_direction = True

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        yield Chain(self.cells, successors(geometry.size, lt))

    def shapes(self, size: int) -> list[Shape]:
        return [ThickLine("thermometer", self.cells, bulb=True)]

    def sentence(self, size: int) -> str:
        return _("Digits rise along a thermometer, from its bulb.")

    def counted_down(self, size: int) -> Self | None:
        return replace(self, cells=self.cells[::-1])
