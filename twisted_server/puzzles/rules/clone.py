from collections.abc import Iterator
from operator import eq
from typing import Self

from msgspec.structs import replace

from twisted_server.puzzles.constraints import Chain, Constraint
from twisted_server.puzzles.constraints.chain import successors
from twisted_server.puzzles.drawing.shapes import Area, Shape
from twisted_server.puzzles.geometry import Cells, Geometry
from twisted_server.puzzles.rules.rule import Moves, OnCells
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Clone(OnCells, frozen=True, tag="clone"):
    """Each cell equals the one at the same index in the copy."""

    copy: Cells

    noun = gettext_noop("clone")
    ignores_values = True

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        equal = successors(geometry.size, eq)
        return (Chain(pair, equal) for pair in zip(self.cells, self.copy, strict=True))

    def shapes(self, size: int) -> list[Shape]:
        pairs = list(zip(self.cells, self.copy, strict=True))
        if len({(twin - cell, twin % size - cell % size) for cell, twin in pairs}) == 1:
            return [Area("clone", self.cells, inset=7, copy=self.copy)]
        # The copy is turned or mirrored, so only a letter for each pair shows what matches.
        return [Area("clone", (cell,), inset=7, copy=(twin,)) for cell, twin in pairs]

    def sentence(self, size: int) -> str:
        return _("Two clones hold the same digits in the same places.")

    def check(self, geometry: Geometry) -> None:
        self.require_cells(self.cells, geometry.size, 1, geometry.size**2)
        self.require_cells(self.copy, geometry.size, len(self.cells), len(self.cells))
        self.require_each_once(geometry.size)

    def normalised(self) -> Self:
        if not self.cells or len(self.cells) != len(self.copy):
            return self  # `check` will name the fault
        ways = ((self.cells, self.copy), (self.copy, self.cells))
        cells, copy = zip(*min(sorted(zip(*way, strict=True)) for way in ways), strict=True)
        return replace(self, cells=cells, copy=copy)

    def moved(self, moves: Moves) -> Self | None:
        cells, copy = (tuple(moves[cell] for cell in part) for part in (self.cells, self.copy))
        return replace(self, cells=cells, copy=copy)
