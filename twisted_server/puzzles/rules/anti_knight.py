from collections.abc import Iterator

from twisted_server.puzzles.constraints import Constraint, Distinct
from twisted_server.puzzles.geometry import Geometry, pairs_apart
from twisted_server.puzzles.rules.rule import Rule
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class AntiKnight(Rule, frozen=True, tag="anti_knight"):
    noun = gettext_noop("anti-knight")
    ignores_values = True

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        return map(Distinct, pairs_apart(geometry.size, (1, -2), (1, 2), (2, -1), (2, 1)))

    def sentence(self, size: int) -> str:
        return _("Cells a chess knight's move apart hold different digits.")
