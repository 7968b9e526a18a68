from collections.abc import Iterator
from typing import ClassVar, Self

from twisted_server.puzzles.bits import mask_of
from twisted_server.puzzles.constraints import Cases, Constraint
from twisted_server.puzzles.drawing.shapes import Area, Disc, Shape
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnGroup
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Parity(OnGroup, frozen=True):
    lowest: ClassVar[int]

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        yield Cases(self.cells, ((mask_of(range(self.lowest, geometry.size + 1, 2)),),))

    def cell_counts(self, size: int) -> tuple[int, int]:
        return 1, 1

    def counted_down(self, size: int) -> Self | None:
        return self if size % 2 else None


class Odd(Parity, frozen=True, tag="odd"):
    noun = gettext_noop("odd cell")
    lowest = 1

    def shapes(self, size: int) -> list[Shape]:
        return [Disc("odd", self.cells, radius=39)]

    def sentence(self, size: int) -> str:
        return _("A cell with a grey circle holds an odd digit.")


class Even(Parity, frozen=True, tag="even"):
    noun = gettext_noop("even cell")
    lowest = 2

    def shapes(self, size: int) -> list[Shape]:
        return [Area("even", self.cells, inset=18)]

    def sentence(self, size: int) -> str:
        return _("A cell with a grey square holds an even digit.")
