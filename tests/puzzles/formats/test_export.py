import csv
import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.puzzles.formats.samples import FIRST, JIGSAW, SMALL, graded, read, workbook
from twisted_server.puzzles.formats import CannotExport, write_puzzles
from twisted_server.puzzles.puzzle import GradedPuzzle, Puzzle


def exported(puzzles, format):
    entries = (GradedPuzzle(puzzle, graded().solution, "hard", 4.5) for puzzle in puzzles)
    return "".join(write_puzzles(entries, format, "Club"))


@st.composite
def puzzles_with_boxes(
    draw, boxes=((2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (3, 4), (4, 3), (4, 4))
):
    full = graded(*draw(st.sampled_from(boxes)), seed=draw(st.integers(0, 999)))
    blanks = draw(st.integers(1, 2 ** len(full.solution) - 1))
    if draw(st.booleans()):
        blanks = (2 ** len(full.solution) - 1 - blanks) or 1
    givens = tuple(0 if blanks >> cell & 1 else value for cell, value in enumerate(full.solution))
    return Puzzle(full.puzzle.kind, givens, full.puzzle.regions)


@st.composite
def jigsaws(draw):
    givens = draw(puzzles_with_boxes([(3, 3)])).givens
    names = draw(st.permutations(range(9)))
    regions = draw(st.sampled_from([JIGSAW.regions, FIRST.regions]))
    return Puzzle("jigsaw", givens, tuple(names[region] for region in regions))


@pytest.mark.parametrize("format", ["json", "csv"])
@settings(deadline=None)
@given(puzzles=st.lists(puzzles_with_boxes() | jigsaws(), max_size=6))
def test_every_kind_comes_back_unchanged(format, puzzles):
    assert read(exported(puzzles, format)) == puzzles


@settings(deadline=None)
@given(st.lists(puzzles_with_boxes(), max_size=20))
def test_kinds_with_boxes_come_back_from_lines(puzzles):
    assert read(exported(puzzles, "lines")) == puzzles


@settings(max_examples=25, deadline=None)
@given(st.lists(puzzles_with_boxes() | jigsaws(), max_size=6))
def test_csv_survives_a_spreadsheet(puzzles):
    records = list(csv.reader(exported(puzzles, "csv").splitlines()))
    for _, givens, regions, *_ in records:
        for field in givens, regions:
            assert field[0] not in "=+-@"
            assert not re.fullmatch(r"\d*(\.\d+)*\.?(E\d+)?", field)
    assert read(workbook(records)) == puzzles


def test_lines_cannot_hold_a_jigsaw():
    with pytest.raises(CannotExport, match="json or csv"):
        exported([JIGSAW], "lines")


def test_json_has_the_documented_keys():
    assert json.loads(exported([], "json")) == []
    assert json.loads(exported([SMALL], "json")) == [
        {
            "kind": "4x4",
            "size": 4,
            "givens": list(SMALL.givens),
            "regions": list(SMALL.regions),
            "difficulty": "hard",
            "rating": 4.5,
        }
    ]


def digits_drawn(html):
    """For each drawing, its digits in reading order."""
    drawings = map(ElementTree.fromstring, re.findall(r"<svg.*?</svg>", html))
    return [
        [
            int(text.text)
            for text in sorted(
                drawing.iter("text"), key=lambda text: (float(text.get("y")), float(text.get("x")))
            )
        ]
        for drawing in drawings
    ]


def test_the_sheet_shows_clues_and_then_solutions():
    entries = [graded(2, 2), graded(3, 2), graded(3, 3), graded(4, 4)]
    puzzles, solutions = "".join(write_puzzles(iter(entries), "sheet", "Club")).split("<h2>")
    assert digits_drawn(puzzles) == [list(filter(None, each.puzzle.givens)) for each in entries]
    assert digits_drawn(solutions) == [list(each.solution) for each in entries]


def test_the_sheet_draws_a_jigsaws_own_walls():
    wall_left_of_third_cell = "M20 0v10"
    assert wall_left_of_third_cell in exported([JIGSAW], "sheet")
    assert wall_left_of_third_cell not in exported([FIRST], "sheet")


def test_the_sheets_title_is_escaped():
    sheet = "".join(write_puzzles([], "sheet", "<script>&"))
    assert "<script>" not in sheet
    assert "<h1>&lt;script&gt;&amp;</h1>" in sheet
