from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from twisted_server.puzzles.bits import members
from twisted_server.puzzles.layout import Mark
from twisted_server.puzzles.techniques.technique import Finding, Technique


class Step(Struct, frozen=True):
    technique: Technique
    cells: tuple[int, ...]  # the pattern to look at; a chain's cells are in order
    digits: tuple[int, ...]
    placements: tuple[Mark, ...]
    eliminations: tuple[Mark, ...]
    effort: float  # where the easiest single costs 1
    found: Finding

    @classmethod
    def of(cls, technique: Technique, found: Finding) -> Self:
        if found.rule and not found.digits:
            technique = replace(technique, name=found.rule.deduction or found.rule.noun)
        effort, changes = technique.effort * found.links, (found.placements, found.eliminations)
        digits = found.digits or tuple(sorted({digit for _cell, digit in found.eliminations}))
        return cls(technique, found.cells, digits, *changes, effort, found)

    @property
    def is_slow(self) -> bool:
        """Whether finding it again and again would take seconds."""
        return self.technique.difficulty in ("expert", "extreme") and not self.found.leftover

    @property
    def houses(self) -> tuple[int, ...]:
        """The cells of the houses that its explanation names."""
        found = self.found
        return tuple(members(found.leftover.area if found.leftover else found.house))

    @property
    def cages(self) -> tuple[int, ...]:
        """The cells of the sums that the rule of 45 sets against those houses."""
        sums = self.found.leftover.sums if self.found.leftover else ()
        return tuple(sorted(cell for each in sums for cell in each.cells))

    def may_rely_on(self, mark: Mark) -> bool:
        """Whether it may hold only because this pencil mark is gone."""
        found, (cell, digit) = self.found, mark
        if not found.reads_marks:
            return False
        if found.rule or found.leftover:
            return cell in self.cells or digit in found.digits
        if self.technique.difficulty == "easy":
            return cell in self.cells and (len(self.cells) == 1 or digit in self.digits)
        if self.technique.difficulty in ("expert", "extreme"):
            return True
        return cell in self.cells or digit in self.digits
