from collections.abc import Iterator

from twisted_server.puzzles.constraints import Constraint, Distinct
from twisted_server.puzzles.drawing.shapes import Area, Shape
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnGroup
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class ExtraRegion(OnGroup, frozen=True, tag="extra_region"):
    noun = gettext_noop("extra region")
    ignores_values = True

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        yield Distinct(self.cells)

    def shapes(self, size: int) -> list[Shape]:
        return [Area("extra-region", self.cells, inset=5)]

    def sentence(self, size: int) -> str:
        return _("No digit repeats in a shaded region.")
