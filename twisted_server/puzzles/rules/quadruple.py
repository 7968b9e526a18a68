from collections.abc import Iterator
from itertools import permutations
from typing import Self

from msgspec.structs import replace

from twisted_server.puzzles.bits import all_digits
from twisted_server.puzzles.constraints import Cases, Constraint
from twisted_server.puzzles.drawing.shapes import Disc, Shape
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnGroup
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Quadruple(OnGroup, frozen=True, tag="quadruple"):
    digits: tuple[int, ...]

    noun = gettext_noop("quadruple")

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        spare = [all_digits(geometry.size)] * (4 - len(self.digits))
        orders = permutations([*(1 << digit for digit in self.digits), *spare])
        yield Cases(self.cells, tuple(dict.fromkeys(orders)))

    def shapes(self, size: int) -> list[Shape]:
        return [Disc("quadruple", self.cells, radius=32, digits=self.digits)]

    def sentence(self, size: int) -> str:
        return _(
            "Each digit in a circle must appear in one of the four cells that the circle touches."
        )

    def cell_counts(self, size: int) -> tuple[int, int]:
        return 4, 4

    def check(self, geometry: Geometry) -> None:
        super().check(geometry)
        size, first = geometry.size, min(self.cells)
        square = {first, first + 1, first + size, first + size + 1}
        is_square = set(self.cells) == square and first % size < size - 1
        self.require(is_square, _("its cells do not meet at a corner"))
        self.require(1 <= len(self.digits) <= 4, _("it must name 1 to 4 digits"))
        for digit in self.digits:
            self.require_within(digit, 1, size)

    def normalised(self) -> Self:
        return replace(super().normalised(), digits=tuple(sorted(self.digits)))
