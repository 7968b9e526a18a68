import pytest

from tests.puzzles.formats.samples import (
    EIGHT,
    FIRST,
    FIRST_SOLVED,
    JIGSAW,
    LARGE,
    SECOND,
    SIX,
    SMALL,
    THIRD,
    TWELVE,
    UPRIGHT,
    drawn,
    emptied,
    graded,
    line,
    only_rejection,
    outcomes,
    read,
    rows,
    separated,
    table,
)
from twisted_server.puzzles.formats import Found, Rejected

FRAME = "+-------+-------+-------+"
LAYOUTS = {
    "compact": rows,
    "zeros": lambda puzzle: rows(puzzle, "0"),
    "crosses": lambda puzzle: rows(puzzle, "X"),
    "spaced": lambda puzzle: separated(puzzle, " ", "."),
    "ruled": drawn,
    "bands": lambda puzzle: drawn(puzzle, bar="  ", rule=""),
    "dashes": lambda puzzle: drawn(puzzle, blank="-"),
    "framed": lambda puzzle: [FRAME, *(f"| {row} |" for row in drawn(puzzle)), FRAME],
    "box drawing": lambda puzzle: drawn(puzzle, bar=" │ ", rule="──────┼──────", blank="·"),
    "forum code": lambda puzzle: ["[code]", *drawn(puzzle), "[/code]"],
    "forum quote": lambda puzzle: [f"> {row}" for row in drawn(puzzle)],
    "double spaced": lambda puzzle: [f"{row}\n" for row in rows(puzzle)],
    "autocorrected": lambda puzzle: [row.replace("...", "…") for row in rows(puzzle)],
    "source code": lambda puzzle: [f"[{row}]," for row in separated(puzzle, ", ", "0")],
    "markdown": lambda puzzle: [f"| {row} |" for row in separated(puzzle, " | ")],
    "commas": separated,
    "tabs": lambda puzzle: separated(puzzle, "\t"),
    "trimmed tabs": lambda puzzle: [row.rstrip() for row in separated(puzzle, "\t")],
    "margins": lambda puzzle: [f";;{row};" for row in separated(puzzle, ";")],
}
PARTINGS = {"empty line": ["", ""], "caption": ["Grid 02"], "comment": ["# next"], "nothing": []}
each_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
each_parting = pytest.mark.parametrize("parting", PARTINGS.values(), ids=PARTINGS)


@each_layout
def test_a_pasted_grid_loads_in_any_layout(layout):
    for puzzle in SMALL, SIX, EIGHT, FIRST, TWELVE, LARGE:
        assert read(["Stuck on this one, any ideas?", *layout(puzzle), "Thanks!"]) == [puzzle]


@each_layout
@each_parting
def test_grids_follow_one_another(layout, parting):
    lines = [*layout(FIRST), *parting, *layout(SECOND), *parting, *layout(THIRD)]
    assert read(lines) == [FIRST, SECOND, THIRD]


@pytest.mark.parametrize("layout", ["compact", "dashes", "markdown", "commas", "tabs", "margins"])
def test_a_row_without_clues_is_still_a_row(layout):
    puzzle = emptied(FIRST, row=4)
    assert read(LAYOUTS[layout](puzzle)) == [puzzle]


def test_grids_in_a_spreadsheet_may_be_numbered():
    lines = ["1,,,,,,,,", *separated(FIRST), "2,,,,,,,,", *separated(SECOND)]
    assert outcomes(lines) == [Found(2, FIRST), Found(12, SECOND)]


@each_parting
@pytest.mark.parametrize("layout", ["compact", "ruled", "bands", "commas"])
@pytest.mark.parametrize("missing", [0, 4, -1])
def test_a_grid_that_lacks_a_row_is_not_merged_with_the_next(layout, parting, missing):
    before, damaged, after = map(LAYOUTS[layout], (FIRST, SECOND, THIRD))
    del damaged[missing]
    result = read([*before, *parting, *damaged, *parting, *after])
    rejections = [each for each in result if isinstance(each, Rejected)]
    assert rejections
    assert all("rows" in each.reason for each in rejections)
    assert {*result} - {*rejections} <= {FIRST, THIRD}
    if parting:
        assert result == [FIRST, rejections[0], THIRD]
        assert rejections[0].line == len(before) + len(parting) + 1


@each_parting
@pytest.mark.parametrize("layout", [rows, separated])
def test_a_short_row_is_named(layout, parting):
    damaged = layout(FIRST)
    damaged[3] = damaged[3][2:]
    rejection, after = read([*damaged, *parting, *layout(SECOND)])
    assert rejection.line == 1
    assert "the row on line 4 has" in rejection.reason
    assert after == SECOND


def test_an_extra_row_is_not_dropped():
    assert "10 rows" in only_rejection([*rows(FIRST), "........."]).reason


def test_a_slip_is_named():
    first, *rest = rows(FIRST)
    assert "row 1, column 9 holds 'l'" in only_rejection([first[:-1] + "l", *rest]).reason


def test_a_long_unbroken_list_loses_only_what_is_near_the_damage():
    puzzles = [graded(seed=seed).puzzle for seed in range(200)]
    lines = [row for puzzle in puzzles for row in rows(puzzle)]
    del lines[9 * 30 + 4]
    result = read(lines)
    assert result[:30] + result[31:] == puzzles[:30] + puzzles[31:]
    assert result[30].line == 9 * 30 + 1


def test_rows_of_a_16x16_grid_are_never_4x4_puzzles():
    lines = ["1..2....3......4", *rows(LARGE)[1:]]
    assert [puzzle.kind for puzzle in read(lines)] == ["16x16"]
    assert "15 rows" in only_rejection(lines[:-1]).reason


def test_kinds_may_be_mixed():
    lines = [*rows(SMALL), "", *rows(LARGE), "", line(SMALL), *rows(SIX), *rows(FIRST), line(SIX)]
    assert read(lines) == [SMALL, LARGE, SMALL, SIX, FIRST, SIX]


def test_bars_show_that_boxes_are_upright():
    for puzzle in UPRIGHT, graded(4, 2).puzzle, graded(4, 3).puzzle:
        assert read(drawn(puzzle)) == [puzzle]


@pytest.mark.parametrize("puzzle", [SIX, EIGHT, FIRST, TWELVE], ids=lambda puzzle: puzzle.kind)
def test_a_column_of_labels_makes_no_larger_grid(puzzle):
    numbered = [",".join([str(number), *cells]) for number, cells in enumerate(table(puzzle), 1)]
    assert read(numbered) == [puzzle]
    assert read(
        [f"{name} {row}" for name, row in zip("ABCDEFGHIJKL", rows(puzzle), strict=False)]
    ) == [puzzle]


@pytest.mark.parametrize("symbols", ["123456789", "abcdefghi"])
def test_a_map_under_a_grid_is_its_regions(symbols):
    pieces = "".join(symbols[region] for region in JIGSAW.regions)
    lines = ["Jigsaw", *rows(JIGSAW), "Pieces", *(pieces[at : at + 9] for at in range(0, 81, 9))]
    assert read(lines) == [JIGSAW]
    assert "map of a jigsaw" in only_rejection(lines[-9:]).reason


def test_a_game_under_way_is_no_second_puzzle():
    played = [*rows(FIRST_SOLVED)[:3], *rows(FIRST)[3:]]
    assert read([*rows(FIRST), "My progress so far", *played]) == [FIRST]


def test_another_size_is_named():
    assert "7x7 grid is not supported" in only_rejection(["1..2..3"] * 7).reason


@pytest.mark.parametrize("trim", [str, str.rstrip])
def test_spaces_may_be_the_blanks(trim):
    first, second = ([trim(row) for row in rows(each, " ")] for each in (FIRST, SECOND))
    assert outcomes(["1", *first, "", *second]) == [Found(2, FIRST), Found(12, SECOND)]


@pytest.mark.parametrize("title", ["2026", "25/12/2026", "1.", "No. 12", "[Easy]", "*** 12 ***"])
def test_a_title_is_not_a_row(title):
    assert outcomes([title, *rows(FIRST)]) == [Found(2, FIRST)]


def test_labels_and_notes_are_not_cells():
    labelled = [f"{name} | {row}" for name, row in zip("ABCDEFGHI", rows(FIRST), strict=True)]
    assert read(["    1 2 3 4 5 6 7 8 9", *labelled]) == [FIRST]
    numbered = [",".join([str(number), *cells]) for number, cells in enumerate(table(FIRST))]
    assert read([",0,1,2,3,4,5,6,7,8", *numbered]) == [FIRST]
    assert read([f"{row}  checked" for row in rows(FIRST)]) == [FIRST]


def test_a_solution_and_figures_after_a_grid_are_passed_over():
    lines = [*drawn(FIRST), "", *drawn(FIRST_SOLVED), "", "Number of Givens: 26", *drawn(SECOND)]
    assert read(lines) == [FIRST, SECOND]


def test_only_the_puzzle_section_counts():
    lines = ["#A Ann", "[Puzzle]", *rows(FIRST), "[State]", *rows(SECOND), "[Tint]", *rows(THIRD)]
    assert read(lines[:21]) == [FIRST]
    found, reported = outcomes(lines)
    assert (found.puzzle, reported.line) == (FIRST, 23)


def test_a_saved_games_section_hides_no_puzzle_after_it():
    lines = [*rows(FIRST), "[Solution]", *rows(FIRST_SOLVED), "", *rows(SECOND)]
    assert read(lines) == [FIRST, SECOND]
    assert outcomes(lines)[0].solution == FIRST_SOLVED.givens
    assert read([*rows(FIRST), "[State]", *rows(THIRD), *rows(SECOND)]) == [FIRST, SECOND]


@pytest.mark.parametrize("edge", [{"row": 0}, {"row": 8}, {"column": 0}, {"column": 8}])
def test_an_empty_edge_is_told_from_a_margin(edge):
    puzzle = emptied(FIRST, **edge)
    spacer = "," * 10
    assert read([spacer, *(f",{row}," for row in separated(puzzle)), spacer]) == [puzzle]
