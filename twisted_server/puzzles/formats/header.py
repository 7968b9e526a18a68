"""What a table's header says about the rows under it."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from twisted_server.puzzles.formats.codes.finding import read_string, take_codes
from twisted_server.puzzles.formats.grids.table import from_text_cell, tidy
from twisted_server.puzzles.formats.in_json.entry import has_cages, parse_entry, parts_of
from twisted_server.puzzles.formats.reading.cells import is_region_map
from twisted_server.puzzles.formats.reading.descriptions import described
from twisted_server.puzzles.formats.reading.fields import Role, names_in_member, role_of
from twisted_server.puzzles.formats.reading.json_values import node_at
from twisted_server.puzzles.formats.reading.outcomes import Rejected
from twisted_server.puzzles.formats.reading.readings import (
    Item,
    Reading,
    attempt,
    under,
    with_solution,
)
from twisted_server.puzzles.formats.reading.rule_names import Name, names_in_key, names_in_prose
from twisted_server.puzzles.rules import arranged
from twisted_server.translation import gettext as _

_PUZZLE_COLUMNS = ("puzzle", "puzzles", "quiz", "quizzes", "sudoku", "grid", "givens", "clues")
_TEXT_COLUMNS = ("title", "author", "text")
# Two of these make a header, whatever the puzzles' column is called.
_USUAL_COLUMNS = {
    *_TEXT_COLUMNS,
    *("id", "name", "kind", "type", "variant", "rules", "cages", "difficulty", "level"),
    *("solution", "link", "url", "code", "data", "fpuzzles"),
}
_LONGEST_NAME = 40


class TableRow(Struct, frozen=True):
    line: int
    members: list[tuple[str, str]]  # but for a solution and a player's entries
    fields: list[str]  # with only what may hold puzzles left in
    texts: dict[str, str]
    parts: dict[str, object]  # rules and cages
    solution: tuple[int, ...]

    def completed(self, items: list[Item]) -> list[Item]:
        """The puzzles that were found in the row, with what its other columns say."""
        regions = next((tidy(field) for name, field in self.members if name == "regions"), "")
        if items and regions and not is_region_map(re.findall(r"\w", regions)):
            reason = _("its regions do not divide the grid into pieces of equal size")
            return [Rejected(self.line, reason)]
        if not items and has_cages(self.parts):
            items = [attempt(self.line, parse_entry, None, self.parts)]
        items = [self._complete(item) if isinstance(item, Reading) else item for item in items]
        return under(self._names(), items)

    def _complete(self, reading: Reading) -> Item:
        puzzle = reading.puzzle
        if self.parts:
            parts = {"regions": list(puzzle.regions), **self.parts}
            ruled = attempt(self.line, parse_entry, list(puzzle.givens), parts, puzzle.kind)
            if isinstance(ruled, Rejected):
                return ruled
            rules = arranged([*puzzle.rules, *ruled.puzzle.rules])
            puzzle = replace(puzzle, rules=rules)
            reading = replace(reading, is_complete=reading.is_complete or ruled.is_complete)
        texts = (self.texts.get(name) for name in _TEXT_COLUMNS)
        reading = replace(reading, puzzle=described(puzzle, *texts))
        is_stated = len(self.solution) == len(puzzle.givens)
        return with_solution(reading, self.solution) if is_stated else reading

    def _names(self) -> list[Name]:
        names: list[Name] = []
        for name, field in self.members:
            if name not in self.parts:
                value = tidy(field) if field not in ("[]", "{}") else ""
                holds_puzzle = len(value) >= 16 and read_string(self.line, value)
                if holds_puzzle:
                    names += names_in_prose(self.line, f"{name}, {take_codes(self.line, value)[1]}")
                else:
                    names += names_in_member(self.line, name, _decoded(value) or value)
        return names


class Header(Struct, frozen=True):
    """Puzzles are recognised without a header. With one, a row that lacks a puzzle is reported."""

    names: tuple[str, ...]
    puzzle_column: int | None
    separator: str

    @classmethod
    def of(cls, fields: Sequence[str], separator: str, may_be_prose: bool) -> "Header | None":
        """A line that may be prose, such as "Sudoku, by Ann", needs two names that we know."""
        names = tuple(field.lower() for field in fields)
        column = next((names.index(name) for name in _PUZZLE_COLUMNS if name in names), None)
        known = _USUAL_COLUMNS & {*names}
        if column is not None:
            known |= {names[column], *filter(names_in_key, names)}
        is_usual = len(known) > 1 and max(map(len, names)) <= _LONGEST_NAME
        has_two_columns = column is not None and sum(map(bool, names)) > 1
        is_header = is_usual or (has_two_columns and not may_be_prose)
        return cls(names, column, separator) if is_header else None

    def row(self, line: int, fields: Sequence[str]) -> TableRow:
        members = list(zip([*self.names, *[""] * len(fields)], fields, strict=False))
        decoded = {name: _decoded(field) for name, field in members if name in ("rules", "cages")}
        parts = parts_of(decoded)
        texts = {
            name: from_text_cell(field)
            for name, field in members
            if name in _TEXT_COLUMNS and ("rules" in parts or not _holds_puzzle(field))
        }
        played = [member for member in members if _is_played(*member)]
        if self.puzzle_column is None and not has_cages(parts):
            played = []  # nothing says where else the clues would be
        stated = (field for name, field in played if role_of(name) is Role.SOLUTION)
        grids = (item for field in stated for item in read_string(line, tidy(field)))
        fulls = (item.puzzle.givens for item in grids if isinstance(item, Reading) and item.is_full)
        members = [member for member in members if member not in played]
        kept = ["" if name in texts or name in parts else field for name, field in members]
        return TableRow(line, members, kept, texts, parts, next(fulls, ()))

    def reason_for_no_puzzle(self, fields: Sequence[str]) -> str | None:
        """What is wrong with a row that has no puzzle, unless it is a note or a total."""
        filled, column = [field for field in fields if field], self.puzzle_column
        if column is None or len(filled) < 2 or len(fields) <= column:
            return None
        if "total" in filled[0].lower():
            return None
        if field := fields[column]:
            return _("the puzzle column holds %(text)r, which is not a whole grid") % {
                "text": field[:30]
            }
        return _("the puzzle column is empty")


def _decoded(field: str) -> object:
    found = node_at(0, field, 0) if field.startswith(("[", "{")) else None
    return found[0].value if found else None


def _holds_puzzle(field: str) -> bool:
    return bool(_decoded(field) or (len(field) >= 16 and read_string(0, field)))


def _is_played(name: str, field: str) -> bool:
    """Notes are a player's marks, unless they have words."""
    return role_of(name) in (Role.PLAYED, Role.SOLUTION) and not re.search(r"[h-z]{2}|:", field)
