from collections.abc import Sequence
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

    @classmethod
    def sentence_for_all(cls, rules: Sequence[Self], size: int) -> str:
        if len({rule.difference == 1 for rule in rules}) == 1:
            return rules[0].sentence(size)
        return _(
            "Digits with a white dot between them differ by its number, or by 1 if it has none."
        )

    def check(self, geometry: Geometry) -> None:
        super().check(geometry)
        self.require_within(self.difference, 1, geometry.size - 1)

    def counted_down(self, size: int) -> Self | None:
        return self
