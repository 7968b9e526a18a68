from collections.abc import Iterator

from twisted_server.puzzles.constraints import Constraint, Distinct
from twisted_server.puzzles.geometry import Geometry, pairs_apart
from twisted_server.puzzles.rules.rule import Rule
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class AntiKing(Rule, frozen=True, tag="anti_king"):
    noun = gettext_noop("anti-king")
    ignores_values = True

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        return map(Distinct, pairs_apart(geometry.size, (1, -1), (1, 1)))

    def sentence(self, size: int) -> str:
        return _("Cells that touch, even at a corner, hold different digits.")
