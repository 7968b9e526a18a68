from collections.abc import Iterator, Sequence
from typing import Self

from twisted_server.puzzles.constraints import Chain, Constraint
from twisted_server.puzzles.constraints.chain import successors
from twisted_server.puzzles.drawing.shapes import Disc, Shape, ThickLine
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnLine
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Whispers(OnLine, frozen=True, tag="whispers"):
    difference: int

    noun = gettext_noop("whisper line")

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        allowed = successors(geometry.size, lambda a, b: abs(a - b) >= self.difference)
        yield Chain(self.cells, allowed)

    def shapes(self, size: int) -> list[Shape]:
        line = ThickLine("whispers", self.cells, pattern="zigzag")
        if self.difference == _usual(size):
            return [line]
        return [line, Disc("on-edge", self.cells[:2], radius=21, text=f"{self.difference}+")]

    def sentence(self, size: int) -> str:
        sentence = _("Neighbours on a whisper line differ by at least %(difference)d.")
        return sentence % {"difference": self.difference}

    @classmethod
    def sentence_for_all(cls, rules: Sequence[Self], size: int) -> str:
        differences = {rule.difference for rule in rules}
        if differences == {_usual(size)}:
            return rules[0].sentence(size)
        if _usual(size) in differences:
            sentence = _(
                "Neighbours on a whisper line differ by at least the number on it, "
                "or by at least %(usual)d if it has none."
            )
            return sentence % {"usual": _usual(size)}
        sentence = _(
            "Neighbours on a whisper line differ by at least the number on it: "
            "%(least)d+ means %(least)d or more."
        )
        return sentence % {"least": min(differences)}

    def explanation(self, size: int) -> str:
        sentence = _("Neighbours on this whisper line differ by at least %(difference)d.")
        return sentence % {"difference": self.difference}

    def check(self, geometry: Geometry) -> None:
        super().check(geometry)
        self.require_within(self.difference, 1, geometry.size - 1)

    def counted_down(self, size: int) -> Self | None:
        return self


def _usual(size: int) -> int:
    """The difference of a line without a label."""
    return (size + 1) // 2
