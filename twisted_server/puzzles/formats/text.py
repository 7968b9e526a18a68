"""Text and spreadsheets, whose layout may change from one line to the next."""

import re
from collections.abc import Iterable, Iterator, Sequence

from twisted_server.puzzles.formats.cells import CELL_COUNTS, puzzle_from
from twisted_server.puzzles.formats.decoding import LONGEST_LINE, lines_of, plain
from twisted_server.puzzles.formats.grid_runs import GridRun
from twisted_server.puzzles.formats.one_line import (
    WIDEST_ROW,
    is_small_puzzle,
    odd_blank,
    read_line,
)
from twisted_server.puzzles.formats.outcomes import Outcome, Rejected, attempt
from twisted_server.puzzles.formats.rows import (
    Row,
    are_cells,
    drawn_cells,
    drawn_row,
    is_cell,
    is_divider,
)
from twisted_server.puzzles.formats.table import Header, fields_of, records
from twisted_server.translation import gettext as _

# "#7 ..." numbers a puzzle, and "#,Puzzle" is a header.
_COMMENT = re.compile(r"""[\s"]*(//|#(?!\d{1,6}\s|\w{0,15}"?[,;:\t]))""")
_SECTION = re.compile(r"""[\s"]*\[([a-z ]+)\][\s",;]*""", re.IGNORECASE)
_SAVED_GAME_SECTIONS = frozenset({"state", "solution", "colours", "colors", "pencilmarks"})


def read_text(chunks: Iterable[str]) -> Iterator[Outcome]:
    reader = LineReader()
    for line, text in records(lines_of(chunks)):
        yield from reader.read(line, text)
    yield from reader.finish()


class LineReader:
    """Sorts lines into puzzles, rows of grids, and everything that is only there for people."""

    def __init__(self) -> None:
        self._run = GridRun()
        self._header: Header | None = None
        self._has_sections = False
        self._is_skipping = False

    def read(self, line: int, text: str, fields: Sequence[str] | None = None) -> list[Outcome]:
        """What this line completes. `fields` is for a row that is already in cells."""
        if len(text) > LONGEST_LINE:
            cause = _("this line is over %(count)s characters long; give each puzzle its own line")
            return [*self.finish(), Rejected(line, cause % {"count": f"{LONGEST_LINE:,}"})]
        text = plain(text)
        if section := _SECTION.fullmatch(text):
            self._enter(section[1].strip().lower())
            return self.finish()
        if 70 <= len(text) <= 81 and not self._is_skipping and (blank := odd_blank(text, 17)):
            cause = _("its blanks seem to be written as %(symbol)r; write them as dots or zeros")
            return [*self.finish(), Rejected(line, cause % {"symbol": blank})]
        if self._is_skipping or not text.strip(' "') or _COMMENT.match(text):
            self._run.add_empty_line()
            return []
        if fields is None:
            fields = fields_of(text)
        if not is_divider(text):
            return self._read_content(line, text, fields)
        self._run.add_divider(["+"] if "+" in text else drawn_cells(text))
        return []

    def finish(self) -> list[Outcome]:
        return self._run.finish()

    def _enter(self, section: str) -> None:
        # Without a [Puzzle] section, a word in brackets is likelier a title or a forum's tag.
        self._has_sections |= section == "puzzle"
        self._is_skipping = section in _SAVED_GAME_SECTIONS or (
            self._has_sections and section != "puzzle"
        )

    def _read_content(self, line: int, text: str, fields: Sequence[str]) -> list[Outcome]:
        if outcomes := self._whole_puzzles(line, text, fields):
            if self._header and (reason := self._header.reason_to_reject(fields)):
                outcomes = [Rejected(line, reason)]
            return self.finish() + outcomes
        if are_cells(fields):
            return self._run.add_row(Row(line, fields, in_columns=True))
        if ", " not in text and (header := Header.of(fields)):
            self._header = header
        elif self._header and (reason := self._header.reason_for_no_puzzle(fields)):
            return [*self.finish(), Rejected(line, reason)]
        elif row := drawn_row(line, text):
            return self._run.add_row(row)
        return self.finish()

    def _whole_puzzles(self, line: int, text: str, fields: Sequence[str]) -> list[Outcome]:
        if any(fields[WIDEST_ROW:]) and all(map(is_cell, fields)):
            return [attempt(line, puzzle_from, _without_padding(fields))]
        if is_small_puzzle(drawn_cells(text)):
            return []  # a 4x4 puzzle or a 16x16 grid's row; its neighbours will tell
        return read_line(line, ",".join(fields))


def _without_padding(cells: Sequence[str]) -> Sequence[str]:
    """Allow for a separator after the last cell."""
    return cells[:-1] if len(cells) - 1 in CELL_COUNTS and not cells[-1] else cells
