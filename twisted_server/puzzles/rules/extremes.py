from collections.abc import Iterator
from typing import ClassVar

from twisted_server.puzzles.constraints import Chain, Constraint
from twisted_server.puzzles.constraints.chain import successors
from twisted_server.puzzles.drawing.shapes import Area, Chevrons, Shape
from twisted_server.puzzles.geometry import Geometry, neighbours
from twisted_server.puzzles.rules.rule import OnGroup
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Extreme(OnGroup, frozen=True):
    """All the cells with one mark are one rule, because they are not compared with each other."""

    sign: ClassVar[int]  # of a marked digit less its neighbour

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        size = geometry.size
        allowed = successors(size, lambda marked, other: (marked - other) * self.sign > 0)
        for cell in self.cells:
            for other in neighbours(cell, size):
                if other not in self.cells:
                    yield Chain((cell, other), allowed)

    def shapes(self, size: int) -> list[Shape]:
        return [Area(self.type, self.cells, inset=0), Chevrons(self.cells, point_out=self.sign > 0)]

    def cell_counts(self, size: int) -> tuple[int, int]:
        return 1, size * size


class Minimum(Extreme, frozen=True, tag="minimum"):
    noun = gettext_noop("minimum")
    sign = -1

    def sentence(self, size: int) -> str:
        return _("A cell whose arrows point inwards is less than each unmarked cell beside it.")


class Maximum(Extreme, frozen=True, tag="maximum"):
    noun = gettext_noop("maximum")
    sign = 1

    def sentence(self, size: int) -> str:
        return _("A cell whose arrows point outwards is more than each unmarked cell beside it.")
