from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from twisted_server.puzzles.constraints import Constraint, Sum
from twisted_server.puzzles.drawing.shapes import OutsideClue, Shape
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnCells
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class LittleKiller(OnCells, frozen=True, tag="little_killer"):
    """The cells are a whole diagonal, from the clue inwards."""

    sum: int

    noun = gettext_noop("little killer")

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        yield Sum.of(self.cells, self.sum)

    def shapes(self, size: int) -> list[Shape]:
        return [OutsideClue(self.cells, str(self.sum))]

    def sentence(self, size: int) -> str:
        return _(
            "A number with an arrow, outside the grid, is the sum of the diagonal "
            "that it points along, where digits may repeat."
        )

    def explanation(self, size: int) -> str:
        return _("This diagonal adds up to %(sum)d.") % {"sum": self.sum}

    def check(self, geometry: Geometry) -> None:
        size = geometry.size
        self.require_cells(self.cells, size, 1, size)
        self.require_within(self.sum, 1, size**2)
        row, column = divmod(self.cells[0], size)
        wholes = [
            tuple(
                cell for cell in range(size**2) if cell % size - column == (cell // size - row) * by
            )
            for by in (1, -1)
        ]
        is_whole = self.cells in wholes or self.cells[::-1] in wholes
        self.require(is_whole, _("its cells are not a diagonal from edge to edge"))

    def counted_down(self, size: int) -> Self | None:
        return replace(self, sum=len(self.cells) * (size + 1) - self.sum)
