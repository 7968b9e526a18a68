from collections.abc import Iterator

from twisted_server.puzzles.constraints import Constraint, Distinct
from twisted_server.puzzles.geometry import Geometry
from twisted_server.puzzles.rules.rule import Rule
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class DisjointGroups(Rule, frozen=True, tag="disjoint_groups"):
    noun = gettext_noop("disjoint groups")
    ignores_values = True

    def constraints(self, geometry: Geometry) -> Iterator[Constraint]:
        boxes = geometry.houses[2 * geometry.size :]
        return map(Distinct, zip(*boxes, strict=True))

    def sentence(self, size: int) -> str:
        return _("Cells at the same place in their boxes hold different digits.")

    def check(self, geometry: Geometry) -> None:
        boxes = geometry.houses[2 * geometry.size :]
        forms = {tuple(cell - box[0] for cell in box) for box in boxes}
        self.require(len(forms) == 1, _("it needs boxes, and the regions are irregular"))
