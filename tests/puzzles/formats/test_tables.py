import io
import zipfile

import pytest

from tests.puzzles.formats.samples import (
    FIRST,
    FIRST_SOLVED,
    JIGSAW,
    LARGE,
    SECOND,
    SIX,
    SMALL,
    TWELVE,
    emptied,
    line,
    only_rejection,
    outcomes,
    read,
    rows,
    table,
    workbook,
)
from twisted_server.puzzles.formats import MAX_BYTES, Found, Rejected, UnreadableFile

ZEROS = line(FIRST).replace(".", "0")


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("quote", ["", '"'])
def test_any_header_separator_and_quoting(separator, quote):
    records = [
        ["Club night, 2026", "", ""],
        ["Nr", "Lösung", "Rätsel"],
        ["1", line(FIRST_SOLVED), ZEROS],
        ["", "", ""],
        ["2", "", line(SECOND)],
    ]
    lines = [separator.join(quote + field + quote for field in record) for record in records]
    assert outcomes(lines) == [Found(3, FIRST), Found(5, SECOND)]


def test_a_cell_may_hold_a_grid_on_several_lines():
    grid = "\n".join(rows(FIRST))
    assert outcomes(f'1,"{grid}",easy\n2,{line(SECOND)}') == [Found(1, FIRST), Found(10, SECOND)]
    assert read(workbook([[1, grid]])) == [FIRST]


def test_a_stray_quote_swallows_nothing():
    assert outcomes(['"Best of', line(FIRST), f'"{line(SECOND)}"']) == [
        Found(2, FIRST),
        Found(3, SECOND),
    ]


def test_quotes_that_break_csv_rules_spoil_nothing():
    assert read(['a;b;c,"d', 'e";f', line(FIRST)]) == [FIRST]


@pytest.mark.parametrize("number", ["4.03E+80", "4,03E+80", "4.03e80", "403" + "0" * 78])
def test_a_puzzle_turned_into_a_number_is_rejected_as_such(number):
    rejection = only_rejection(["puzzle;solution", f"{number};{line(FIRST_SOLVED)}"])
    assert rejection.line == 2
    assert "turned this puzzle into a number" in rejection.reason
    assert read(f"{line(FIRST)};{number}") == [FIRST]


@pytest.mark.parametrize(("field", "cause"), [("to do", "holds 'to do'"), ("", "is empty")])
def test_a_row_without_its_puzzle_is_reported(field, cause):
    assert cause in only_rejection(["id,puzzle,level", f"1,{field},easy"]).reason


@pytest.mark.parametrize("rules", ["killer", "thermo", "samurai", "pointing"])
def test_other_rules_are_rejected_by_name(rules):
    assert rules in only_rejection(["Variant,Puzzle", f"{rules.title()},{ZEROS}"]).reason


def test_a_jigsaw_is_never_read_as_classic():
    regions = "".join(str(region + 1) for region in JIGSAW.regions)
    assert read(["puzzle,regions", f"{ZEROS},{regions}"]) == [JIGSAW]
    assert "regions" in only_rejection(["kind,puzzle", f"jigsaw,{ZEROS}"]).reason
    assert "regions" in only_rejection(["puzzle,regions", f"{ZEROS},AABB"]).reason


def test_a_workbook_counts_its_rows_as_lines():
    book = workbook([["Club night"], [], ["No.", "Puzzle"], [1, ZEROS], [2, 4.03e80]])
    found, rejected = outcomes(book)
    assert found == Found(4, FIRST)
    assert rejected.line == 5
    assert "into a number" in rejected.reason


@pytest.mark.parametrize(
    "puzzle",
    [
        SMALL,
        SIX,
        FIRST,
        TWELVE,
        LARGE,
        emptied(FIRST, row=8),
        emptied(FIRST, row=3, column=8),
    ],
)
@pytest.mark.parametrize("margin", [0, 2])
def test_a_grid_typed_into_a_workbook(puzzle, margin):
    cells = [
        [None] * margin + [int(cell) if cell else None for cell in row] for row in table(puzzle)
    ]
    assert read(workbook([[]] * margin + cells)) == [puzzle]


def test_a_cell_per_column():
    values = [value or None for value in emptied(FIRST, row=8).givens]
    book = workbook([[f"cell {number}" for number in range(81)], values])
    assert read(book) == [emptied(FIRST, row=8)]


@pytest.mark.parametrize("index", ["", ","])
def test_columns_may_be_numbered(index):
    header = index + ",".join(map(str, range(81)))
    assert read([header, (index and "0,") + ",".join(ZEROS)]) == [FIRST]


def test_a_field_may_be_a_list_in_brackets():
    (found,) = outcomes(["id,puzzle,solution", f'7,"{[*FIRST.givens]}","{[*FIRST_SOLVED.givens]}"'])
    assert (found.puzzle, found.solution) == (FIRST, FIRST_SOLVED.givens)


def test_every_sheet_is_read_and_named_in_rejections():
    assert read(workbook([[ZEROS]], [[ZEROS[1:]]])) == [
        FIRST,
        Rejected(1, "sheet 'Week 2': it has 80 cells, but a 9x9 puzzle has 81"),
    ]


def test_a_broken_workbook_is_refused():
    with pytest.raises(UnreadableFile, match="damaged"):
        read(workbook([[ZEROS]])[:-100])


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("xl/sharedStrings.xml", MAX_BYTES + 1, "once unpacked"),
        ("content.xml", 1, "OpenDocument"),
        ("puzzles.txt", 1, "unpack it"),
    ],
)
def test_other_archives_are_refused(name, size, cause):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, bytes(size))
    with pytest.raises(UnreadableFile, match=cause):
        read(packed.getvalue())
