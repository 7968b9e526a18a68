from collections.abc import Iterator
from itertools import permutations
from typing import Self

from twisted_server.puzzles.bits import mask_of
from twisted_server.puzzles.constraints import Cases, Constraint
from twisted_server.puzzles.drawing.shapes import Shape, ThinLine
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnLine
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Between(OnLine, frozen=True, tag="between"):
    noun = gettext_noop("between line")

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        inner = len(self.cells) - 2
        cases = [
            (
                1 << first,
                *[mask_of(range(min(first, last) + 1, max(first, last)))] * inner,
                1 << last,
            )
            for first, last in permutations(range(1, geometry.size + 1), 2)
            if abs(first - last) > 1
        ]
        if inner:
            yield Cases(self.cells, tuple(cases))

    def shapes(self, size: int) -> list[Shape]:
        return [ThinLine("between", self.cells, start=self.cells[:1], ends_in_ring=True)]

    def sentence(self, size: int) -> str:
        return _("Digits on a line with a circle at each end lie between the circles' digits.")

    def counted_down(self, size: int) -> Self | None:
        return self
