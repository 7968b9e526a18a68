"""Excel's .xlsx workbooks. Their rows are read as those of a CSV file are."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import BinaryIO

import openpyxl
from msgspec.structs import replace
from openpyxl.workbook import Workbook

from twisted_server.puzzles.formats.decoding import plain
from twisted_server.puzzles.formats.one_line import WIDEST_ROW
from twisted_server.puzzles.formats.outcomes import Outcome, Rejected, UnreadableFile, check_size
from twisted_server.puzzles.formats.table import tidy
from twisted_server.puzzles.formats.text import LineReader

ZIP_SIGNATURE = b"PK\x03\x04"

_LAST_ROW = 2**20  # Excel's own limit
_EXACT_BELOW = 10**15  # a spreadsheet keeps 15 digits of a number
_OTHER_ARCHIVES = {
    "content.xml": "an OpenDocument file; save it as .xlsx, CSV or plain text",
    "word/document.xml": "a Word document; save it as plain text",
    "Index/Document.iwa": "a Numbers or Pages document; export it as .xlsx, CSV or plain text",
    "xl/workbook.bin": "a binary Excel workbook; save it as .xlsx or CSV",
}


def read_workbook(file: BinaryIO) -> Iterator[Outcome]:
    with _damage_reported():
        _check_archive(file)
        with warnings.catch_warnings(action="ignore"):  # they are about styles
            workbook = openpyxl.load_workbook(
                file, read_only=True, data_only=True, keep_links=False
            )
    with closing(workbook):
        for sheet in workbook.worksheets:
            for outcome in _read_sheet(workbook, sheet.title):
                if isinstance(outcome, Rejected) and len(workbook.worksheets) > 1:
                    outcome = replace(outcome, reason=f"sheet {sheet.title!r}: {outcome.reason}")
                yield outcome


def _check_archive(file: BinaryIO) -> None:
    with zipfile.ZipFile(file) as archive:
        # zipfile unpacks no more than an entry declares, so these sizes can be trusted.
        check_size(sum(entry.file_size for entry in archive.infolist()), "once unpacked, the file")
        names = archive.namelist()
    for name, description in _OTHER_ARCHIVES.items():
        if name in names:
            raise UnreadableFile(f"this seems to be {description}")
    if not any(name.startswith("xl/") for name in names):
        raise UnreadableFile("this seems to be a ZIP archive; unpack it and import each file")


def _read_sheet(workbook: Workbook, title: str) -> Iterator[Outcome]:
    reader = LineReader()
    for line, fields in enumerate(_rows(workbook, title), 1):
        # A cell on its own may be a line of pasted text, with separators of its own.
        if len(fields) == 1 and len(fields[0]) > 2:
            yield from reader.read(line, fields[0])
        else:
            yield from reader.read(line, "\t".join(fields) or "\t", fields)
    yield from reader.read(_LAST_ROW, "\t")  # an empty last row of a grid is not stored
    yield from reader.finish()


def _rows(workbook: Workbook, title: str) -> Iterator[list[str]]:
    with _damage_reported():
        sheet = workbook[title]
        width = sheet.max_column or 0
        sheet.reset_dimensions()  # some programs declare too small a range
        for _, values in zip(range(_LAST_ROW), sheet.iter_rows(values_only=True), strict=False):
            fields = [_as_text(value) for value in values]
            while fields and not fields[-1]:
                fields.pop()
            if len(fields) > WIDEST_ROW:  # a puzzle along one row may end in blanks
                fields += [""] * (width - len(fields))
            yield fields


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float) and value >= _EXACT_BELOW:
        return f"{value:.2E}"
    return tidy(plain(str(value)))


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except UnreadableFile:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise UnreadableFile(
            "this .xlsx or ZIP file is damaged or incomplete; save it again, as .xlsx or CSV"
        ) from error
