"""Rows as a CSV file or a workbook, in which text is never taken for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain
from tempfile import TemporaryFile
from typing import Any, Literal
from wsgiref.util import FileWrapper

from django.http import HttpResponseBase
from django.utils import timezone

from adminsite.common.downloads import download, download_bytes

Rows = Iterable[Sequence[object]]

ROWS_IN_A_SHEET = 1_048_575  # Excel's limit, less the header
_CHUNK_BYTES = 256 * 1024
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def download_table(
    header: Sequence[str], rows: Rows, name: str, format: Literal["csv", "xlsx"]
) -> HttpResponseBase:
    """`name` has no suffix. The rows are read once, after the view has returned."""
    if format == "csv":
        return download(as_csv(header, rows), name, format)
    return download_bytes(as_xlsx(header, rows), name, format)


def as_csv(header: Sequence[str], rows: Rows) -> Iterator[str]:
    for row in chain([header], rows):
        line = io.StringIO()
        csv.writer(line, lineterminator="\n").writerow(map(_csv_field, row))
        yield line.getvalue()


def as_xlsx(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    """The rows pass through temporary files, so that memory does not grow with them."""
    from openpyxl import Workbook  # slow to import, and seldom needed

    workbook = Workbook(write_only=True)
    sheet = _add_sheet(workbook, header)
    for number, row in enumerate(rows):
        if number and number % ROWS_IN_A_SHEET == 0:
            sheet = _add_sheet(workbook, header)
        sheet.append([_cell(sheet, value) for value in row])
    with TemporaryFile() as file:
        workbook.save(file)
        file.seek(0)
        yield from FileWrapper(file, _CHUNK_BYTES)


def _csv_field(value: object) -> object:
    if isinstance(value, datetime):
        return _wall_clock(value)
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _add_sheet(workbook: Any, header: Sequence[str]) -> Any:
    from openpyxl.utils import get_column_letter

    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    for column in range(1, len(header) + 1):
        sheet.column_dimensions[get_column_letter(column)].width = 19  # a date and time fit
    sheet.append([_cell(sheet, title) for title in header])
    return sheet


def _cell(sheet: Any, value: object) -> object:
    if isinstance(value, datetime):
        return _wall_clock(value)
    if not isinstance(value, str):
        return value
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", value))
    cell.data_type = "s"  # openpyxl would make a formula of "=1", and an error of "#N/A"
    if _FORMULA.match(value):
        cell.quotePrefix = True  # it stays text when someone edits the cell
    return cell


def _wall_clock(moment: datetime) -> datetime:
    """Spreadsheets know no time zones."""
    local = timezone.make_naive(moment) if timezone.is_aware(moment) else moment
    return local.replace(microsecond=0)
