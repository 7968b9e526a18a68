from collections.abc import Iterator

from twisted_server.puzzles.constraints import Constraint, Sum
from twisted_server.puzzles.drawing.shapes import Shape, ThickLine
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnLine
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Zipper(OnLine, frozen=True, tag="zipper"):
    noun = gettext_noop("zipper line")

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        cells = self.cells
        outer = (len(cells) - 1) // 2
        middle = cells[outer : len(cells) - outer]
        return (Sum.balancing((cells[at], cells[-1 - at]), middle) for at in range(outer))

    def shapes(self, size: int) -> list[Shape]:
        return [ThickLine("zipper", self.cells, pattern="strokes")]

    def sentence(self, size: int) -> str:
        return _(
            "On a zipper line, every two digits equally far from the middle have the same sum, "
            "which is the middle digit if there is one."
        )
