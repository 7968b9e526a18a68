from typing import Self

from twisted_server.puzzles.drawing.shapes import Shape, dot
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnEdge
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class WhiteDot(OnEdge, frozen=True, tag="white_dot"):
    difference: int = 1

    noun = gettext_noop("white dot")

    def allows(self, low: int, high: int) -> bool:
        return high - low == self.difference

    def shapes(self, size: int) -> list[Shape]:
        return [dot("white-dot", self.cells, self.difference, usual=1)]

    def sentence(self, size: int) -> str:
        if self.difference == 1:
            return _("Digits with a white dot between them differ by 1.")
        return _("Digits with a numbered white dot between them differ by that number.")

    def check(self, geometry: Geometry) -> None:
        super().check(geometry)
        self.require_within(self.difference, 1, geometry.size - 1)

    def counted_down(self, size: int) -> Self | None:
        return self
