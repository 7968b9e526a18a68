"""Separated values: a line's fields, and what a header says about the rows under it."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from twisted_server.puzzles.formats.cells import OTHER_RULES, is_region_map, unsupported_rules
from twisted_server.puzzles.formats.rows import is_divider
from twisted_server.translation import gettext as _

_SEPARATORS = "\t;,|"
_MOST_LINES_IN_FIELD = 40
_OPENS_FIELD = re.compile(r'(^|[,;\t])"[^"]*$')
_CLOSES_FIELD = re.compile(r'[^"]*"([,;\t]|$)')
# Data tools write whole numbers as 5.0 or 5e+00, and have words for an empty cell.
_EXPORTED_CELL = re.compile(
    r"(\d{1,2})(?:[.,]0+(?:e\+00)?|e\+00)|nan?|n/a|null|none", re.IGNORECASE
)

_PUZZLE_COLUMNS = ("puzzle", "puzzles", "quiz", "quizzes", "sudoku", "grid", "givens", "clues")
_RULES_COLUMNS = ("kind", "type", "variant", "rules")


def records(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Numbered lines, joined where a quoted field spans several. A stray quote joins nothing."""
    numbered = enumerate(lines, 1)
    ahead: deque[tuple[int, str]] = deque()
    while record := (ahead.popleft() if ahead else next(numbered, None)):
        line, text = record
        if text.count('"') % 2 and _OPENS_FIELD.search(text):
            ahead.extend(islice(numbered, _MOST_LINES_IN_FIELD - len(ahead)))
            end = next((at for at, (_line, later) in enumerate(ahead) if '"' in later), None)
            if end is not None and _CLOSES_FIELD.match(ahead[end][1]):
                text = "\n".join([text, *(ahead.popleft()[1] for _ in range(end + 1))])
        yield line, text


def fields_of(text: str) -> list[str]:
    """Each line has its own separator, so that a title cannot mislead us about the rest."""
    separator = max(_SEPARATORS, key=text.count)
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:  # quotes that were not CSV's after all
        fields = text.split(separator)
    if separator == "|" and len(fields) < 16 and any(len(field.strip()) > 1 for field in fields):
        return [tidy(text)]  # bars between boxes
    return [tidy(field) for field in fields]


def tidy(field: str) -> str:
    if "\n" in field:  # a whole grid in one cell
        field = " ".join(part for part in field.split("\n") if not is_divider(part))
    field = field.strip()
    exported = _EXPORTED_CELL.fullmatch(field)
    return (exported[1] or "") if exported else field


class Header(Struct, frozen=True):
    """Puzzles are recognised without a header. With one, a row that lacks a puzzle is reported."""

    names: tuple[str, ...]
    puzzle_column: int

    @classmethod
    def of(cls, fields: Sequence[str]) -> "Header | None":
        names = tuple(field.lower() for field in fields)
        column = next((names.index(name) for name in _PUZZLE_COLUMNS if name in names), None)
        return cls(names, column) if column is not None and sum(map(bool, names)) > 1 else None

    def reason_to_reject(self, fields: Sequence[str]) -> str | None:
        """Why the puzzle in this row must not be taken as it looks."""
        row = dict(zip(self.names, fields, strict=False))
        for column in _RULES_COLUMNS:
            if rules := OTHER_RULES.search(row.get(column, "")):
                return str(unsupported_rules(rules[0].lower()))
        if row.get("regions") and not is_region_map(re.findall(r"\w", row["regions"])):
            return _("its regions do not divide the grid into pieces of equal size")
        return None

    def reason_for_no_puzzle(self, fields: Sequence[str]) -> str | None:
        """What is wrong with a row that has no puzzle, unless it is a note or a total."""
        filled = [field for field in fields if field]
        if len(filled) < 2 or len(fields) <= self.puzzle_column or "total" in filled[0].lower():
            return None
        if field := fields[self.puzzle_column]:
            return _("the puzzle column holds %(text)r, which is not a whole grid") % {
                "text": field[:30]
            }
        return _("the puzzle column is empty")
