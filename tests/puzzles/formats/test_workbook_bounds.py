"""Small workbooks that stand for a great deal."""

import struct
import tracemalloc
import warnings
import zipfile
from contextlib import contextmanager

import pytest

from tests.puzzles.formats.raw_workbook import parts, zipped
from tests.puzzles.formats.samples import FIRST, line, only_rejection, outcomes
from twisted_server.puzzles.formats import Found, UnreadableFile
from twisted_server.puzzles.formats.text import LineReader

TEXT = '<c t="s"><v>0</v></c>'


@contextmanager
def within_mib(most):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most * 2**20
    finally:
        tracemalloc.stop()


def test_a_million_empty_rows_are_passed_over_unread(monkeypatch):
    lines_read, read = [], LineReader.read

    def counted(reader, number, *content):
        lines_read.append(number)
        return read(reader, number, *content)

    monkeypatch.setattr(LineReader, "read", counted)
    book = zipped(parts(f'<row r="{2**20}">{TEXT}</row>', [line(FIRST)]))
    assert outcomes(book) == [Found(2**20, FIRST)]
    assert 0 < len(lines_read) < 100


def test_a_text_that_many_cells_share_is_not_multiplied():
    book = zipped(parts(f"<row>{TEXT * 500}</row>", ["x" * 100_000]))
    with within_mib(10):
        assert "characters long" in only_rejection(book).reason


@pytest.mark.parametrize(
    "files",
    [
        parts(f"<row>{TEXT}</row>" * 20, ["x" * 10_000]),
        parts('<row><c r="XFD1"/></row>' * 20),
        parts('<row r="200000"/>'),
    ],
    ids=["texts", "columns", "rows"],
)
def test_the_size_limit_holds_for_what_the_cells_add_up_to(files, monkeypatch):
    monkeypatch.setattr("twisted_server.puzzles.formats.reading.outcomes.MAX_BYTES", 100_000)
    with pytest.raises(UnreadableFile, match="as CSV"):
        outcomes(zipped(files))


def test_one_part_cannot_be_read_as_sheet_after_sheet():
    with pytest.raises(UnreadableFile, match="damaged"):
        outcomes(zipped(parts("", titles=range(50))))


@pytest.mark.parametrize("compression", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_part_is_not_unpacked_beyond_the_size_that_it_declares(compression):
    size = 8 * 2**20
    book = zipped(parts("") | {"xl/workbook.xml": bytes(size)}, compression)
    book = book.replace(struct.pack("<I", size), struct.pack("<I", 100))
    with within_mib(4), pytest.raises(UnreadableFile, match="damaged"):
        outcomes(book)


def test_a_sheets_name_is_cut_short_in_a_rejection():
    book = zipped(parts(f"<row>{TEXT}</row>", [line(FIRST)[1:]], titles=["x" * 5000, "y" * 5000]))
    assert [len(rejected.reason) < 100 for rejected in outcomes(book)] == [True, True]


def test_openpyxl_warns_nobody_about_a_cell():
    with warnings.catch_warnings(record=True, action="always") as shown:
        outcomes(zipped(parts('<row><c s="1"><v>1e15</v></c></row>')))
    assert not shown
