from collections.abc import Iterator
from functools import lru_cache

from twisted_server.puzzles.bits import all_digits
from twisted_server.puzzles.constraints import Cases, Constraint
from twisted_server.puzzles.constraints.options import Options, sets_adding_to
from twisted_server.puzzles.drawing.shapes import OutsideClue, Shape
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import OnGroup
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class Sandwich(OnGroup, frozen=True, tag="sandwich"):
    """The cells are a whole row or column."""

    sum: int

    noun = gettext_noop("sandwich")

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        yield Cases(self.cells, _cases(self.sum, geometry.size))

    def shapes(self, size: int) -> list[Shape]:
        return [OutsideClue(self.cells, str(self.sum))]

    def sentence(self, size: int) -> str:
        return _(
            "A number beside a row or column is the sum of the digits between its 1 and %(size)d."
        ) % {"size": size}

    def explanation(self, size: int) -> str:
        sentence = _("The digits between this line's 1 and %(size)d add up to %(sum)d.")
        return sentence % {"size": size, "sum": self.sum}

    def check(self, geometry: Geometry) -> None:
        super().check(geometry)
        is_line = self.cells in geometry.houses[: 2 * geometry.size]
        self.require(is_line, _("its cells are not a row or a column"))
        self.require_within(self.sum, 0, sum(range(2, geometry.size)))


@lru_cache(maxsize=64)
def _cases(total: int, size: int) -> tuple[Options, ...]:
    """One for each set of digits between the two ends, in each place."""
    ends = 1 << 1 | 1 << size
    cases = []
    for count in range(size - 1):
        for inner in sets_adding_to(total, count, size):
            if not inner & ends:
                outer, spare = (all_digits(size) ^ inner ^ ends,), size - 2 - count
                middle = (ends, *[inner] * count, ends)
                cases += [outer * at + middle + outer * (spare - at) for at in range(spare + 1)]
    return tuple(cases)
