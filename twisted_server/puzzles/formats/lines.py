"""Lines of text and rows of spreadsheets, whose layout may change from one to the next."""

import re
from collections.abc import Sequence

from twisted_server.puzzles.formats.codes.finding import has_code, take_codes, too_long, with_grids
from twisted_server.puzzles.formats.grids.grid_runs import GridRun
from twisted_server.puzzles.formats.grids.one_line import (
    WIDEST_ROW,
    is_small_puzzle,
    odd_blank,
    read_grids,
)
from twisted_server.puzzles.formats.grids.rows import (
    Row,
    are_cells,
    drawn_cells,
    drawn_row,
    is_cell,
    is_divider,
)
from twisted_server.puzzles.formats.grids.sections import Sections
from twisted_server.puzzles.formats.grids.table import fields_of, separator_of, tidy
from twisted_server.puzzles.formats.header import Header
from twisted_server.puzzles.formats.in_json.search import read_value
from twisted_server.puzzles.formats.reading.cells import CELL_COUNTS, puzzle_from
from twisted_server.puzzles.formats.reading.decoding import LONGEST_ENTRY, LONGEST_LINE, plain
from twisted_server.puzzles.formats.reading.json_values import node_at
from twisted_server.puzzles.formats.reading.outcomes import Rejected
from twisted_server.puzzles.formats.reading.readings import (
    EndOfParagraph,
    Item,
    Remark,
    attempt,
    under,
)
from twisted_server.puzzles.formats.reading.rule_names import names_in_prose
from twisted_server.translation import gettext as _

# "#7 ..." numbers a puzzle, and "#,Puzzle" is a header.
_COMMENT = re.compile(r"""[\s"]*+(//|#(?!\d{1,6}\s|\w{0,15}"?[,;:\t]))""")
_LIST_ITEM = re.compile(r"\s*+- [a-z]{2}")  # as in YAML
_JSON = re.compile(r'(?:\[\s*+)?\{\s*+"[^"]')


class LineReader:
    """Sorts lines into puzzles, rows of grids, and remarks."""

    def __init__(self) -> None:
        self._run = GridRun()
        self._sections = Sections()
        self._header: Header | None = None
        self._header_as_title: Remark | None = None  # until a row shows that it is a header
        self._has_index_column = False
        self._is_under_puzzle = self._has_attached_remark = False

    def read(self, line: int, source: str, fields: Sequence[str] | None = None) -> list[Item]:
        """What this line completes. `fields` is for a row that is already in cells."""
        items = self._end_paragraph() if _LIST_ITEM.match(source) else []
        return items + self._read(line, source, fields)

    def interrupt(self) -> list[Item]:
        """Something other than a line comes next."""
        self._sections.end()
        return self.finish()

    def finish(self) -> list[Item]:
        return self._run.finish()

    def _read(self, line: int, source: str, fields: Sequence[str] | None) -> list[Item]:
        if len(source) > LONGEST_ENTRY:
            return [*self.finish(), too_long(line)]
        text = plain(source)
        if self._sections.opens_with(text):
            return [*self.finish(), Remark(line, text)]
        if not text.strip(' "') or self._sections.passes_over(text):
            self._run.add_empty_line()
            return self._end_paragraph()
        if 70 <= len(text) <= 81 and (blank := odd_blank(text, 17)) and blank not in "Ee":
            cause = _("its blanks seem to be written as %(symbol)r; write them as dots or zeros")
            return [*self.finish(), Rejected(line, cause % {"symbol": blank})]
        is_row = self._header and text.count(self._header.separator) >= len(self._header.names) - 1
        if self._sections.is_foreign or (_COMMENT.match(text) and not (is_row and text[0] == '"')):
            return self._read_comment(line, text)
        if is_divider(text):
            self._run.add_divider(["+"] if "+" in text else drawn_cells(text))
            return []
        separator = "\t"
        if fields is None:
            separator = self._header.separator if self._header and is_row else separator_of(text)
            fields = fields_of(source if is_row else text, separator)
        return self._read_content(line, text, fields, separator)

    def _end_paragraph(self) -> list[Item]:
        items: list[Item] = [EndOfParagraph()] if self._has_attached_remark else []
        self._is_under_puzzle = self._has_attached_remark = False
        return items

    def _read_comment(self, line: int, text: str) -> list[Item]:
        if has_code(text):
            reason = _("this link or code is in a comment, so it was not imported")
            return [*self.finish(), Rejected(line, reason)]
        return self._run.add_comment(Remark(line, text))

    def _read_content(self, line: int, text: str, raw: Sequence[str], separator: str) -> list[Item]:
        title, self._header_as_title = self._header_as_title, None
        was_under_puzzle, self._is_under_puzzle = self._is_under_puzzle, True
        self._has_attached_remark = False
        fields = [tidy(field) for field in raw]
        is_grid_row = not any(fields[WIDEST_ROW:]) and are_cells(fields)
        items: list[Item] = [title] if title and (len(fields) == 1 or is_grid_row) else []
        if _counts_up(fields):
            self._has_index_column = not fields[0]
            return items + self.finish()
        if found := self._whole_puzzles(line, text, raw):
            return items + self.finish() + found
        if len(text) > LONGEST_LINE:
            return [*items, *self.finish(), too_long(line)]
        if are_cells(fields):
            return items + self._run.add_row(Row(line, fields, text, in_columns=True))
        if header := Header.of(fields, separator, may_be_prose=", " in text):
            self._header, self._header_as_title = header, Remark(line, text)
            return [*items, *self.finish(), Remark(line, text, is_heading=False)]
        if self._header and (reason := self._header.reason_for_no_puzzle(fields)):
            return [*items, *self.finish(), Rejected(line, reason)]
        if row := drawn_row(line, text):
            return items + self._run.add_row(row)
        self._has_attached_remark = self._is_under_puzzle = was_under_puzzle
        return [*items, *self.finish(), Remark(line, text, is_attached=was_under_puzzle)]

    def _whole_puzzles(self, line: int, text: str, raw: Sequence[str]) -> list[Item]:
        if len(raw) > WIDEST_ROW:
            cells = [tidy(field) for field in raw[self._has_index_column :]]
            if any(cells[WIDEST_ROW:]) and all(map(is_cell, cells)):
                return [attempt(line, puzzle_from, _without_padding(cells))]
        if len(text) < 200 and is_small_puzzle(drawn_cells(text)):
            return []  # a 4x4 puzzle or a 16x16 grid's row; its neighbours will tell
        # Unless it is in quotes or in a workbook, JSON does not survive being cut into fields.
        has_bare_json = bool(_JSON.search(text)) and text != plain("\t".join(raw))
        if self._header and len(raw) > 1 and not has_bare_json:
            row = self._header.row(line, raw)
            items, _rest = _read_fields(line, row.fields)
            return row.completed(items)
        items, rest = _read_fields(line, [text] if has_bare_json else raw)
        return under(names_in_prose(line, rest), items) if items else []


def _read_fields(line: int, raw: Sequence[str]) -> tuple[list[Item], str]:
    """The puzzles, and the text without its links, codes and JSON."""
    coded: list[Item] = []
    fields = []
    for field in raw:
        items, rest = _take_json(line, field)
        coded += items
        fields.append(tidy(rest))
    # Only a field that was in quotes has commas of its own, which spaces keep apart.
    joined = ",".join(f" {field} " if "," in field else field for field in fields)
    items, rest = take_codes(line, joined)
    coded += items
    return (with_grids(coded, line, rest) if coded else read_grids(line, fields)), rest


def _take_json(line: int, text: str) -> tuple[list[Item], str]:
    items: list[Item] = []
    rest, at, sought = [], 0, 0
    while start := _JSON.search(text, sought):
        if not (found := node_at(line, text, start.start())):
            reason = _("the JSON on this line is broken or too long")
            return [*items, Rejected(line, reason)], ""
        node, sought = found
        if puzzles := read_value(node._replace(source=""), must_hold_puzzle=False):
            items += puzzles
            rest.append(text[at : start.start()])
            at = sought
    return items, " ".join([*rest, text[at:]])


def _counts_up(fields: Sequence[str]) -> bool:
    """Whether these number the columns of a table that has a puzzle along each row."""
    numbers = list(filter(None, fields)) if len(fields) > WIDEST_ROW else []
    return len(numbers) > WIDEST_ROW and any(
        numbers == [str(first + at) for at in range(len(numbers))] for first in (0, 1)
    )


def _without_padding(cells: Sequence[str]) -> Sequence[str]:
    """Allow for a separator after the last cell."""
    return cells[:-1] if len(cells) - 1 in CELL_COUNTS and not cells[-1] else cells
