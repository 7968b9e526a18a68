from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from twisted_server.puzzles.bits import mask_of
from twisted_server.puzzles.constraints import Cases, Constraint
from twisted_server.puzzles.drawing.shapes import Caption, Shape
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnGroup
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Restricted(OnGroup, frozen=True, tag="restricted"):
    digits: tuple[int, ...]

    noun = gettext_noop("restricted cell")

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        yield Cases(self.cells, ((mask_of(self.digits),),))

    def shapes(self, size: int) -> list[Shape]:
        return [Caption(self.cells[0], self.digits)]

    def sentence(self, size: int) -> str:
        return _("A cell with small printed digits holds one of them.")

    def cell_counts(self, size: int) -> tuple[int, int]:
        return 1, 1

    def check(self, geometry: Geometry) -> None:
        super().check(geometry)
        self.require(bool(self.digits), _("it names no digit"))
        for digit in self.digits:
            self.require_within(digit, 1, geometry.size)

    def normalised(self) -> Self:
        return replace(self, digits=tuple(sorted(set(self.digits))))
