"""Excel's .xlsx workbooks. Their rows are read as those of a CSV file are."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any, BinaryIO

from twisted_server.puzzles.formats.archive import WorkbookArchive
from twisted_server.puzzles.formats.grids.one_line import WIDEST_ROW
from twisted_server.puzzles.formats.grids.table import tidy
from twisted_server.puzzles.formats.lines import LineReader
from twisted_server.puzzles.formats.reading.decoding import LONGEST_ENTRY
from twisted_server.puzzles.formats.reading.outcomes import UnreadableFile, check_size
from twisted_server.puzzles.formats.reading.readings import Item, NewSheet
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop

_LAST_ROW = 2**20  # Excel's own limit
_LONGEST_TITLE = 31  # likewise
_EXACT_BELOW = 10**15  # a spreadsheet keeps 15 digits of a number
_MOST_EMPTY_ROWS = 16  # in a row; more would not change how grids are separated
_LONGEST_CELL = 8
_ROWS_AT_ONCE = 64
_TOO_LARGE = gettext_noop(
    "written out as CSV, the workbook is over the limit of %(limit)d MiB; "
    "split it into smaller files"
)


def read_workbook(file: BinaryIO) -> Iterator[Item]:
    with _worksheets(file) as sheets:
        rows = _RowReader(of_puzzles=True)
        for sheet in sheets:
            yield NewSheet(sheet.title[:_LONGEST_TITLE], is_one_of_many=len(sheets) > 1)
            yield from _read_sheet(rows.of(sheet))


def visible_rows(file: BinaryIO) -> Iterator[tuple[str, int, list[str]]]:
    """Each row of any workbook, with its sheet's title and its line. Hidden sheets are left out."""
    with _worksheets(file) as sheets:
        rows = _RowReader(of_puzzles=False)
        for sheet in sheets:
            if sheet.sheet_state == "visible":
                for line, fields in rows.of(sheet):
                    yield sheet.title[:_LONGEST_TITLE], line, fields


@contextmanager
def _worksheets(file: BinaryIO) -> Iterator[list[Any]]:
    from openpyxl.reader.excel import ExcelReader  # slow to import, and seldom needed

    with _through_openpyxl():
        archive = WorkbookArchive(file)
        loader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
        loader.archive = archive
        loader.read()
    with closing(loader.wb) as workbook:
        yield workbook.worksheets


def _read_sheet(rows: Iterable[tuple[int, list[str]]]) -> Iterator[Item]:
    reader = LineReader()
    for line, fields in rows:
        # A cell on its own may be a line of pasted text, with separators of its own.
        if len(fields) == 1 and len(fields[0]) > 2:
            yield from reader.read(line, fields[0])
        else:
            yield from reader.read(line, "\t".join(fields) or "\t", fields)
    yield from reader.read(_LAST_ROW, "\t")  # an empty last row of a grid is not stored
    yield from reader.finish()


class _RowReader:
    """Keeps count of the size, since gaps and shared texts take no room in the file."""

    def __init__(self, of_puzzles: bool) -> None:
        self._of_puzzles = of_puzzles
        self._size = 0

    def of(self, sheet: Any) -> Iterator[tuple[int, list[str]]]:
        width = sheet.max_column or 0
        sheet.reset_dimensions()  # some programs declare too small a range
        rows = enumerate(islice(sheet.iter_rows(values_only=True), _LAST_ROW), 1)
        last_filled = 0
        while True:
            with _through_openpyxl():
                batch = [
                    (line, self._fields(values, width) if values else [])
                    for line, values in islice(rows, _ROWS_AT_ONCE)
                ]
            if not batch:
                return
            self._count(len(batch))
            for line, fields in batch:
                if fields:
                    last_filled = line
                if line - last_filled <= _MOST_EMPTY_ROWS:
                    yield line, fields

    def _fields(self, values: Sequence[object], width: int) -> list[str]:
        length = sum(len(value) for value in values if isinstance(value, str))
        self._count(len(values) + length)
        if length > LONGEST_ENTRY:
            return ["?" * (LONGEST_ENTRY + 1)]  # rejected for its length, whatever it says
        fields = [_as_text(value) for value in values]
        if self._of_puzzles and all(len(field) <= _LONGEST_CELL for field in fields):
            fields = list(map(tidy, fields))  # a grid's row, where NA is an empty cell too
        while fields and not fields[-1].strip():
            fields.pop()
        if WIDEST_ROW < len(fields) < width:  # a puzzle along one row may end in blanks
            self._count(width - len(fields))
            fields += [""] * (width - len(fields))
        return fields

    def _count(self, characters: int) -> None:
        self._size += characters
        check_size(self._size, _TOO_LARGE)


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float) and value >= _EXACT_BELOW:
        return f"{value:.2E}"
    return str(value)


@contextmanager
def _through_openpyxl() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # they are about styles and dates
            yield
    except UnreadableFile:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise UnreadableFile(
            _("this .xlsx or ZIP file is damaged or incomplete; save it again, as .xlsx or CSV")
        ) from error
