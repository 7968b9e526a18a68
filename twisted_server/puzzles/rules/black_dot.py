from collections.abc import Sequence
from typing import Self

from twisted_server.puzzles.drawing.shapes import Shape, dot
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnEdge, OnUnmarkedEdges
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class BlackDot(OnEdge, frozen=True, tag="black_dot"):
    ratio: int = 2

    noun = gettext_noop("black dot")

    def allows(self, low: int, high: int) -> bool:
        return high == low * self.ratio

    def shapes(self, size: int) -> list[Shape]:
        return [dot("black-dot", self.cells, self.ratio, usual=2)]

    def sentence(self, size: int) -> str:
        if self.ratio == 2:
            return _("Of two digits with a black dot between them, one is double the other.")
        return _("Across a numbered black dot, one digit is that many times the other.")

    @classmethod
    def sentence_for_all(cls, rules: Sequence[Self], size: int) -> str:
        if len({rule.ratio == 2 for rule in rules}) == 1:
            return rules[0].sentence(size)
        return _(
            "Across a black dot, one digit is the other times the dot's number, "
            "or double it if the dot has none."
        )

    def check(self, geometry: Geometry) -> None:
        super().check(geometry)
        self.require_within(self.ratio, 2, geometry.size)


class NegativeRatio(OnUnmarkedEdges, frozen=True, tag="negative_ratio"):
    ratio: int = 2

    noun = gettext_noop("no black dot")

    def forbids(self, low: int, high: int) -> bool:
        return high == low * self.ratio

    def sentence(self, size: int) -> str:
        if self.ratio == 2:
            return _("Of side-by-side digits without a dot, neither is double the other.")
        sentence = _("Of side-by-side digits without a dot, neither is %(ratio)d times the other.")
        return sentence % {"ratio": self.ratio}

    def check(self, geometry: Geometry) -> None:
        super().check(geometry)
        self.require_within(self.ratio, 2, geometry.size)
