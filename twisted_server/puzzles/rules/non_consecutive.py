from typing import Self

from twisted_server.puzzles.rules.rule import OnUnmarkedEdges
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop


class NonConsecutive(OnUnmarkedEdges, frozen=True, tag="non_consecutive"):
    noun = gettext_noop("non-consecutive")

    def forbids(self, low: int, high: int) -> bool:
        return high - low == 1

    def sentence(self, size: int) -> str:
        if self.exempt:
            return _("Side-by-side digits without a dot between them never differ by 1.")
        return _("Side-by-side digits never differ by 1.")

    def counted_down(self, size: int) -> Self | None:
        return self
