from collections.abc import Iterator

from twisted_server.puzzles.constraints import Constraint, Distinct
from twisted_server.puzzles.drawing.shapes import CornerToCorner, Shape
from twisted_server.puzzles.geometry import Geometry, diagonals
from twisted_server.puzzles.rules.rule import OnGroup
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Diagonal(OnGroup, frozen=True, tag="diagonal"):
    noun = gettext_noop("diagonal")
    ignores_values = True

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        yield Distinct(self.cells)

    def shapes(self, size: int) -> list[Shape]:
        return [CornerToCorner(self.cells)]

    def sentence(self, size: int) -> str:
        return _("No digit repeats on a marked diagonal.")

    def check(self, geometry: Geometry) -> None:
        super().check(geometry)
        is_diagonal = self.normalised().cells in diagonals(geometry.size)
        self.require(is_diagonal, _("it does not run from corner to corner"))
