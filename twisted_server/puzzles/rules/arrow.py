from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Self

from msgspec.structs import replace

from twisted_server.puzzles.constraints import Constraint, Sum
from twisted_server.puzzles.drawing.shapes import Shape, ThinLine
from twisted_server.puzzles.geometry import Cells, Geometry
from twisted_server.puzzles.rules.rule import Moves, OnLine
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop

LONGEST_PILL = 3


class Arrow(OnLine, frozen=True, tag="arrow"):
    """The line begins on a cell of the circle, which is not counted. A longer circle is a pill."""

    circle: Cells

    noun = gettext_noop("arrow")
    deduction = gettext_noop("arrow sum")
    has_direction = True

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        places = enumerate(reversed(self.circle))
        yield Sum.balancing(self.cells[1:], (cell for at, cell in places for _n in range(10**at)))

    def shapes(self, size: int) -> list[Shape]:
        return [ThinLine("arrow", self.cells, start=self.circle)]

    def sentence(self, size: int) -> str:
        if len(self.circle) > 1:
            return _("The digits on an arrow add up to the number in its pill, and may repeat.")
        return _("The digits on an arrow add up to the digit in its circle, and may repeat.")

    @classmethod
    def sentence_for_all(cls, rules: Sequence[Self], size: int) -> str:
        if len({len(rule.circle) > 1 for rule in rules}) == 1:
            return rules[0].sentence(size)
        return _(
            "The digits on an arrow add up to the number in its circle or pill, and may repeat."
        )

    def check(self, geometry: Geometry) -> None:
        super().check(geometry)
        size = geometry.size
        self.require_cells(self.circle, size, 1, LONGEST_PILL)
        self.require(self.cells[0] in self.circle, _("its line does not begin in its circle"))
        is_joined = all(
            cell < then and then // size - cell // size <= 1 >= abs(then % size - cell % size)
            for cell, then in pairwise(self.circle)
        )
        self.require(is_joined, _("its pill's cells are not joined, in reading order"))
        # A digit of two figures would make the pill's number ambiguous.
        self.require(len(self.circle) == 1 or size <= 9, _("a pill needs digits of one figure"))

    def moved(self, moves: Moves) -> Self | None:
        cells, circle = (tuple(moves[cell] for cell in part) for part in (self.cells, self.circle))
        return replace(self, cells=cells, circle=circle) if list(circle) == sorted(circle) else None
