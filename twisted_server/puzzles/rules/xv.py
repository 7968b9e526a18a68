from twisted_server.puzzles.drawing.shapes import Disc, Shape
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnEdge, OnUnmarkedEdges
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop

SUMS = (5, 10)


class XV(OnEdge, frozen=True, tag="xv"):
    sum: int

    noun = gettext_noop("X or V")

    def allows(self, low: int, high: int) -> bool:
        return low + high == self.sum

    def shapes(self, size: int) -> list[Shape]:
        return [Disc("on-edge xv", self.cells, radius=16, text="V" if self.sum == 5 else "X")]

    def sentence(self, size: int) -> str:
        return _("Digits with an X between them add up to 10, and with a V to 5.")

    def check(self, geometry: Geometry) -> None:
        super().check(geometry)
        self.require(self.sum in SUMS, _("its sum is neither 5 nor 10"))


class NegativeXV(OnUnmarkedEdges, frozen=True, tag="negative_xv"):
    noun = gettext_noop("no X or V")

    def forbids(self, low: int, high: int) -> bool:
        return low + high in SUMS

    def sentence(self, size: int) -> str:
        return _("Side-by-side digits without an X or a V never add up to 10 or 5.")
