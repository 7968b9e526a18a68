import pickle

import pytest

from tests.puzzles.formats.samples import (
    EIGHT,
    FIRST,
    FIRST_SOLVED,
    LARGE,
    SECOND,
    SIX,
    SMALL,
    TWELVE,
    graded,
    line,
    only_rejection,
    outcomes,
    read,
    rows,
    separated,
)
from twisted_server.puzzles.formats import Found, Rejected
from twisted_server.puzzles.puzzle import Puzzle


@pytest.mark.parametrize(
    "puzzle", [SMALL, SIX, EIGHT, FIRST, TWELVE, LARGE], ids=lambda puzzle: puzzle.kind
)
@pytest.mark.parametrize("blank", ".0_*-xX")
def test_any_blank_will_do(puzzle, blank):
    assert read(line(puzzle).replace(".", blank)) == [puzzle]


@pytest.mark.parametrize("puzzle", [SMALL, FIRST], ids=lambda puzzle: puzzle.kind)
@pytest.mark.parametrize(
    "layout",
    [
        "{},easy,3",
        "{};7",
        "{}:2.3",
        "{} # from 2026",
        "{}#12",
        "{}\t4",
        "98d936a0c5d9 {}  4.0",
        "#7 {}",
        "Puzzle 12: {}",
        '"{}"',
        '="{}"',
        "9x9:{}",
        "https://example.org/play?grid={}&level=2",
    ],
)
def test_other_fields_are_passed_over(puzzle, layout):
    assert read(layout.format(line(puzzle))) == [puzzle]


@pytest.mark.parametrize("separator", " ,/|")
def test_rows_or_cells_may_be_parted(separator):
    assert read(separator.join(rows(FIRST))) == [FIRST]
    assert read(separator.join(line(FIRST))) == [FIRST]


@pytest.mark.parametrize("symbols", [".123456789abcdefg", ".0123456789ABCDEF", ".ABCDEFGHIJKLMNOP"])
def test_16x16_alphabets(symbols):
    assert read(line(LARGE, symbols)) == [LARGE]


@pytest.mark.parametrize("symbols", [".123456789abc", ".0123456789AB", ".ABCDEFGHIJKL"])
def test_12x12_alphabets(symbols):
    assert read(line(TWELVE, symbols)) == [TWELVE]


@pytest.mark.parametrize(("separator", "blank"), [(" ", "."), (" ", "0"), (",", ""), (";", "0")])
def test_large_grids_as_numbers(separator, blank):
    for puzzle in TWELVE, LARGE:
        assert read(separator.join(separated(puzzle, separator, blank))) == [puzzle]


def test_sixteen_4x4_puzzles_are_not_one_16x16_grid():
    puzzles = [graded(2, 2, seed).puzzle for seed in range(16)]
    assert read([line(puzzle) for puzzle in puzzles]) == puzzles


def test_each_rejected_puzzle_has_its_line_and_cause():
    lines = ["Club night", line(FIRST)[:-1], "", "o" + line(FIRST)[1:], line(SECOND)]
    assert outcomes(lines) == [
        Rejected(2, "it has 80 cells, but a 9x9 puzzle has 81"),
        Rejected(
            4, "row 1, column 1 holds 'o', which is neither a blank nor a digit of a 9x9 puzzle"
        ),
        Found(5, SECOND),
    ]


def test_a_short_4x4_line_spoils_no_other():
    first, short, last = read([line(SMALL), line(SMALL)[1:], line(SMALL)])
    assert first == last == SMALL
    assert short == Rejected(2, "it has 15 cells, but a 4x4 puzzle has 16")


def test_a_rating_does_not_make_up_for_a_missing_cell():
    assert "80 cells" in only_rejection(line(FIRST)[1:] + " 4").reason


def test_a_solution_is_not_a_puzzle():
    assert read([line(FIRST), line(FIRST_SOLVED)]) == [FIRST]
    assert read(f"{line(FIRST_SOLVED)} {line(FIRST)}") == [FIRST]
    assert "solution" in only_rejection(line(FIRST_SOLVED)).reason


def test_a_game_in_progress_is_not_a_second_puzzle():
    played = Puzzle.with_boxes("9x9", FIRST_SOLVED.givens[:40] + FIRST.givens[40:])
    assert read(f"{line(played)},{line(FIRST)}") == [FIRST]
    assert read(f"{line(FIRST)},{line(SECOND)}") == [FIRST, SECOND]


def test_hodokus_placed_digits_are_a_players():
    pairs = zip(line(FIRST), line(FIRST_SOLVED), strict=True)
    cells = "".join(f"+{digit}" if clue == "." else clue for clue, digit in pairs)
    assert read(f":0000:1:{cells}:::") == [FIRST]


def test_comments_and_underlines_are_not_puzzles():
    assert read(["Sudoku", "-" * 81, "*" * 36, "." * 50, "# Club night"]) == []
    assert "in a comment" in only_rejection("# " + line(FIRST)).reason


def test_outcomes_can_cross_to_another_process():
    both = outcomes([line(FIRST), line(FIRST)[1:]])
    assert pickle.loads(pickle.dumps(both)) == both
