from collections.abc import Iterator
from operator import eq

from twisted_server.puzzles.constraints import Chain, Constraint
from twisted_server.puzzles.constraints.chain import successors
from twisted_server.puzzles.drawing.shapes import Shape, ThickLine
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnLine
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Palindrome(OnLine, frozen=True, tag="palindrome"):
    noun = gettext_noop("palindrome")
    ignores_values = True

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        equal = successors(geometry.size, eq)
        first_half = self.cells[: len(self.cells) // 2]
        return (Chain(pair, equal) for pair in zip(first_half, self.cells[::-1], strict=False))

    def shapes(self, size: int) -> list[Shape]:
        return [ThickLine("palindrome", self.cells)]

    def sentence(self, size: int) -> str:
        return _("A palindrome line reads the same from both ends.")
