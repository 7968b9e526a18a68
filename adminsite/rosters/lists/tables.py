"""From a file or pasted text to rows of cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from django.utils.translation import gettext as _
from msgspec import Struct

from adminsite.rosters.lists.cells import looks_like_name
from adminsite.rosters.lists.headings import heading_of
from twisted_server.puzzles.formats import UnreadableFile
from twisted_server.puzzles.formats.archive import ZIP_SIGNATURE
from twisted_server.puzzles.formats.detection import is_binary
from twisted_server.puzzles.formats.grids.table import from_text_cell, take_record
from twisted_server.puzzles.formats.reading.cursor import Cursor
from twisted_server.puzzles.formats.reading.decoding import text_chunks
from twisted_server.puzzles.formats.workbook import visible_rows

# The preview carries the whole list in its form, which these keep within Django's limits.
MOST_ROWS = 2000
MOST_BYTES = 2**20
_MOST_COLUMNS = 500
_LONGEST_CELL = 200
_ROWS_SAMPLED = 60

_OTHER_DOCUMENT = re.compile(r"\s*(%PDF-|\{\\rtf|<(\?xml|!doctype|html|table)|[\[{]\s*[{\"])", re.I)
_EXCEL_HINT = re.compile(r'"?sep=.?"?', re.IGNORECASE)
_UNSEEN = re.compile("[\0\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")

_NO_SEPARATOR = "\x1f"
_TIGHT_COMMA = "tight comma"  # one with no space after it, so not that of "Lee, Sam"
_GAP = "gap"  # of columns that are lined up with spaces
_SEPARATORS = ["\t", ";", "|", _TIGHT_COMMA, ",", ":", _GAP]


class Row(Struct, array_like=True):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class Table(Struct, array_like=True):
    title: str  # of its sheet, in a workbook
    rows: list[Row]  # without the empty ones


def read_pasted(text: str) -> list[Table]:
    return read_tables(io.BytesIO(text.encode()))


def read_tables(file: BinaryIO) -> list[Table]:
    """One for each sheet that has anything in it, and at least one. Raises UnreadableFile."""
    file.seek(0)
    is_workbook = file.read(len(ZIP_SIGNATURE)) == ZIP_SIGNATURE
    tables: dict[str, Table] = {}
    size = count = 0
    for title, line, fields in visible_rows(file) if is_workbook else _text_rows(file):
        cells = [_tidy(field) for field in fields]
        if any(cells[_MOST_COLUMNS:]):
            problem = _("line {line} has over {most} columns; put each name on a line of its own")
            raise UnreadableFile(problem.format(line=line, most=_MOST_COLUMNS))
        del cells[_MOST_COLUMNS:]
        if any(cells):
            size, count = size + len("\t".join(cells).encode()), count + 1
            _check_size(size, count)
            tables.setdefault(title, Table(title, [])).rows.append(Row(line, cells))
    if is_workbook:
        for table in tables.values():
            _split_single_column(table.rows)
    return list(tables.values()) or [Table("", [])]


def _split_single_column(rows: list[Row]) -> None:
    """A spreadsheet that opens a CSV file with another separator puts each line in one cell."""
    if all(len(row.cells) == 1 for row in rows):
        separator = _separator([row.cells[0] for row in rows[:_ROWS_SAMPLED]])
        for row in rows:
            row.cells = [_tidy(field) for field in _split(row.cells[0], separator)]


def _check_size(size: int, rows: int) -> None:
    if size > MOST_BYTES or rows > MOST_ROWS:
        problem = _("it has over {rows} lines or {size} MiB of text; export one class at a time")
        raise UnreadableFile(problem.format(rows=MOST_ROWS, size=MOST_BYTES >> 20))


def _tidy(field: str) -> str:
    text = " ".join(_UNSEEN.sub("", field).split())[:_LONGEST_CELL]
    return from_text_cell(unicodedata.normalize("NFC", text))


def _text_rows(file: BinaryIO) -> Iterator[tuple[str, int, list[str]]]:
    start = next(text_chunks(file), "")
    if is_binary(start) or _OTHER_DOCUMENT.match(start):
        raise UnreadableFile(
            _("it is neither a text table nor .xlsx; save it as .xlsx or CSV, or paste the names")
        )
    _check_size(file.seek(0, io.SEEK_END), 0)
    records = {}
    cursor = Cursor(text_chunks(file))
    while not cursor.is_at_end:
        line, record = cursor.line, take_record(cursor)
        if record.strip() and not _EXCEL_HINT.fullmatch(record.strip()):
            records[line] = record
    separator = _separator(list(records.values())[:_ROWS_SAMPLED])
    for line, record in records.items():
        yield "", line, _split(record, separator)


def _separator(records: list[str]) -> str:
    """The one that gives the most lines the same number of cells."""

    def agreeing(separator: str) -> int:
        rows = [_split(record, separator) for record in records]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if any(len(row) > 1 and any(map(heading_of, row)) for row in rows):
            return len(records) + max(widths.values())
        if not widths or widths.total() * 2 < len(rows):
            return 0
        return 0 if separator == "," and _are_last_and_first(rows) else max(widths.values())

    # A tab or a semicolon is no part of a name, however few the lines that have one.
    rare = next((each for each in "\t;" if any(each in record for record in records)), None)
    best = max(_SEPARATORS, key=agreeing)
    return best if agreeing(best) else rare or _NO_SEPARATOR


def _are_last_and_first(rows: Iterable[list[str]]) -> bool:
    split = [row for row in rows if len(row) > 1]
    return sum(len(row) == 2 and all(map(looks_like_name, row)) for row in split) * 2 >= len(split)


def _split(record: str, separator: str) -> list[str]:
    if separator == _GAP:
        return re.split(r" {2,}", record.strip())
    if separator == _TIGHT_COMMA:
        fields = _split(re.sub(r', (?=[^ ,"])', _NO_SEPARATOR, record), ",")
        return [field.replace(_NO_SEPARATOR, ", ") for field in fields]
    try:
        return next(csv.reader([record], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # quotes that were not CSV's after all
        return [field.strip().strip('"') for field in record.split(separator)]
