"""Sees to it that whatever looks like a puzzle or a rule is imported, or reported with its line.

Readers pass on all that they do not use, and this is the one place where that is judged:

- What resembles a puzzle is rejected.
- A rule that is named holds for the plain grids under it, until a heading after them names another.
  If no puzzle is under it, it is rejected.
- A full grid is the solution or the regions of the puzzle before it, or else it is rejected.
"""

from collections.abc import Iterable, Iterator
from typing import assert_never

from msgspec.structs import replace

from twisted_server.puzzles.formats.grids.resemblance import LooseRows, resembles_puzzle
from twisted_server.puzzles.formats.named_rules import settled
from twisted_server.puzzles.formats.reading.cells import continues, is_region_map, numbered_puzzle
from twisted_server.puzzles.formats.reading.fields import Role, role_of
from twisted_server.puzzles.formats.reading.known_names import CLASSIC
from twisted_server.puzzles.formats.reading.outcomes import Outcome, Rejected, quoted
from twisted_server.puzzles.formats.reading.readings import (
    CageList,
    EndOfParagraph,
    Item,
    NewSheet,
    Reading,
    Remark,
    with_solution,
)
from twisted_server.puzzles.formats.reading.rule_names import (
    Name,
    is_labelled,
    names_in_prose,
    series_of,
)
from twisted_server.puzzles.rules import arranged
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop

UNKNOWN_FORM = gettext_noop(
    "this looks like a puzzle, but it is in a comment or in a form that we cannot read"
)
_MOST_NAMES = 64  # in one heading, however many lines it has


def accounted(items: Iterable[Item], variant: str | None) -> Iterator[Outcome]:
    account, sheet = _Account(variant), None
    for item in items:
        if isinstance(item, NewSheet):
            yield from _on_sheet(sheet, account.close())
            account, sheet = _Account(variant), item
            item = Remark(1, item.title)
        yield from _on_sheet(sheet, account.add(item))
    yield from _on_sheet(sheet, account.close())


def _on_sheet(sheet: NewSheet | None, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    for outcome in outcomes:
        if isinstance(outcome, Rejected):
            reason = outcome.reason
            if sheet and sheet.is_one_of_many:
                reason = _("sheet %(title)r: %(reason)s") % {"title": sheet.title, "reason": reason}
            outcome = Rejected(outcome.line, reason)
        yield outcome


class _Heading:
    """The rules that are named above the puzzles to come."""

    def __init__(self) -> None:
        self.names: tuple[Name, ...] = ()
        self.has_puzzles = False
        self._series: str | None = None

    def read(self, line: int, text: str) -> None:
        if names := names_in_prose(line, text):
            kept = () if self.has_puzzles else self.names
            new = (name for name in names if all(name.rule != old.rule for old in kept))
            self.names, self.has_puzzles = (*kept, *new)[:_MOST_NAMES], False
            self._series = None if kept else series_of(text)
        elif self.has_puzzles and self._series is not None and self._series == series_of(text):
            self.names, self._series = (), None  # as "Puzzle 2" does after "Puzzle 1 (killer)"


class _Account:
    """Holds the latest puzzle back, since its cages or its solution may follow."""

    def __init__(self, variant: str | None) -> None:
        self._variant = variant
        self._heading = _Heading()
        self._rows = LooseRows()
        self._held: tuple[Reading, tuple[Name, ...]] | None = None
        self._latest: Reading | None = None
        self._fields: list[Remark] = []
        self._may_take_cages = self._is_under_played = False
        self._last_rejected = 0

    def add(
        self, item: Reading | Rejected | Remark | CageList | EndOfParagraph
    ) -> Iterator[Outcome]:
        if isinstance(item, EndOfParagraph):
            self._give_fields_to_held()
            return
        if isinstance(item, Remark):
            yield from self._add_remark(item)
            return
        yield from self._end_rows()
        for field in self._fields:
            self._heading.read(field.line, field.text)
        self._fields = []
        match item:
            case Rejected():
                yield from self._reject(item)
            case CageList():
                yield from self._add_cages(item)
            case Reading() if item.is_full:
                yield from self._add_solution(item)
            case Reading():
                if not (self._is_under_played and self._goes_on_from_latest(item)):
                    yield from self._hold(item)
            case _:
                assert_never(item)
        self._heading.has_puzzles = True
        self._is_under_played = False

    def close(self) -> Iterator[Outcome]:
        self._give_fields_to_held()
        yield from self._end_rows()
        yield from self._release()
        unused = [name for name in self._heading.names if name.rule != CLASSIC]
        if unused and not self._heading.has_puzzles and self._variant is None:
            reason = _(
                "this names the rule %(rule)s, but no puzzle is under it; "
                "a rule is named above its puzzles"
            )
            yield Rejected(unused[0].line, reason % {"rule": quoted(unused[0].rule)})

    def _add_remark(self, remark: Remark) -> Iterator[Outcome]:
        if not (remark.is_heading and self._rows.goes_on_with(remark.line, remark.text)):
            yield from self._end_rows()
        if resembles_puzzle(remark.text):
            if remark.line != self._last_rejected:
                yield from self._reject(_unread(remark.line))
        elif remark.is_heading:
            self._rows.add(remark.line, remark.text)
        if not remark.is_heading:
            return
        self._may_take_cages = False
        self._is_under_played = role_of(remark.text) in (Role.PLAYED, Role.SOLUTION)
        if self._held and remark.is_attached and is_labelled(remark.text):
            self._fields = [*self._fields, remark][:_MOST_NAMES]
        else:
            self._heading.read(remark.line, remark.text)

    def _give_fields_to_held(self) -> None:
        """Fields that touch the puzzle above, and none below, are that puzzle's."""
        for field in self._fields:
            if self._held:
                reading, heading = self._held
                named = (*reading.named, *names_in_prose(field.line, field.text))
                self._held = replace(reading, named=named), heading
            else:
                self._heading.read(field.line, field.text)
        self._fields = []

    def _end_rows(self) -> Iterator[Outcome]:
        if self._rows.first_line:
            rows, self._rows = self._rows, LooseRows()
            if rows.resemble_puzzle:
                yield from self._reject(_unread(rows.first_line))

    def _add_cages(self, cages: CageList) -> Iterator[Outcome]:
        if self._held and self._may_take_cages and self._held[0].puzzle.size == cages.puzzle.size:
            grid, names = self._held
            rules = arranged([*grid.puzzle.rules, *cages.puzzle.rules])
            self._held = replace(grid, puzzle=replace(grid.puzzle, rules=rules)), names
        else:
            yield from self._hold(Reading(cages.line, cages.puzzle))
        self._may_take_cages = False

    def _add_solution(self, full: Reading) -> Iterator[Outcome]:
        if is_region_map(list(map(str, full.puzzle.givens))):
            yield from self._add_regions(full)
        elif not (self._latest and continues(full.puzzle, self._latest.puzzle)):
            reason = _("it has no blanks, so it is a solution and not a puzzle")
            yield from self._reject(Rejected(full.line, reason))
        elif self._held:
            solved = with_solution(self._held[0], full.puzzle.givens)
            if isinstance(solved, Rejected):
                self._held = None
                yield solved
            else:
                self._held = solved, self._held[1]

    def _add_regions(self, pieces: Reading) -> Iterator[Outcome]:
        if self._held and self._held[0].puzzle.size == pieces.puzzle.size:
            grid, names = self._held
            if not (grid.is_complete or grid.puzzle.is_irregular):
                cut = numbered_puzzle(grid.puzzle.givens, pieces.puzzle.givens)
                puzzle = replace(grid.puzzle, kind=cut.kind, regions=cut.regions)
                self._held = replace(grid, puzzle=puzzle), names
                return
        reason = _("this is a map of a jigsaw's pieces, but no grid of clues is above it")
        yield from self._reject(Rejected(pieces.line, reason))

    def _goes_on_from_latest(self, reading: Reading) -> bool:
        clues = self._latest.puzzle if self._latest else None
        is_plain = not (reading.is_complete or reading.puzzle.rules)
        return bool(clues and is_plain and any(clues.givens) and continues(reading.puzzle, clues))

    def _hold(self, reading: Reading) -> Iterator[Outcome]:
        yield from self._release()
        self._held, self._latest = (reading, self._heading.names), reading
        self._may_take_cages = not reading.is_complete

    def _reject(self, rejected: Rejected) -> Iterator[Outcome]:
        yield from self._release()
        self._last_rejected = rejected.line
        yield rejected

    def _release(self) -> Iterator[Outcome]:
        if self._held:
            held, self._held = self._held, None
            yield settled(*held, self._variant)


def _unread(line: int) -> Rejected:
    return Rejected(line, _(UNKNOWN_FORM))
