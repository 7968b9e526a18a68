from itertools import combinations

from twisted_server.puzzles.drawing.borders import borders
from twisted_server.puzzles.drawing.figure import figure
from twisted_server.puzzles.drawing.marks import Label, Path
from twisted_server.puzzles.drawing.shapes import Area, Disc, Outline, OutsideClue, ThickLine
from twisted_server.puzzles.puzzle import SYMBOLS


def drawn(*shapes):
    return figure(shapes, 4, SYMBOLS)


def labels(*shapes):
    return [mark for mark in drawn(*shapes).over if isinstance(mark, Label)]


def bands(*shapes):
    return [mark.d for mark in drawn(*shapes).under if mark.style.startswith("band")]


def test_a_border_keeps_its_distance_at_an_inner_corner():
    (border,) = borders((0, 1, 4), 4, inset=10)
    assert border.corners == [(10, 10), (230, 10), (230, 110), (110, 110), (110, 230), (10, 230)]


def test_a_border_goes_round_a_hole_and_does_not_wrap_at_the_grids_edge():
    assert [each.is_hole for each in borders((0, 1, 2, 4, 6, 8, 9, 10), 4, 10)] == [False, True]
    assert [each.first_cell for each in borders((3, 4), 4, 10)] == [3, 4]


def test_a_sum_stands_in_a_gap_in_its_outline():
    assert drawn(Outline((0,), "7")).over == [
        Path("dashes", "M110 10 28 10M110 10 110 110M110 110 10 110M10 110 10 38"),
        Label("total", 7, 34, "7"),
    ]


def test_a_sum_makes_way_for_a_disc_on_its_corner_and_for_another_sum():
    cage, corner = Outline((5, 6), "12"), Disc("quadruple", (0, 1, 4, 5), 32)
    assert [label.x for label in labels(cage)] == [127]
    assert [label.x for label in labels(cage, corner)] == [157]
    assert [label.x for label in labels(cage, Outline((5, 9), "3"))] == [127, 177]


def test_separate_pieces_are_lettered_only_where_they_could_be_confused():
    first, second = Area("clone", (0,), 5, copy=(6,)), Area("clone", (8,), 5, copy=(14,))
    assert labels(first) == []
    assert [label.text for label in labels(first, second)] == ["a", "a", "b", "b"]
    assert [label.text for label in labels(Outline((0, 5), "9"))] == ["9a", "a"]


def test_lines_that_share_a_step_run_side_by_side_unless_they_share_their_bulb():
    lines = ThickLine("renban", (0, 1)), ThickLine("zipper", (1, 0))
    assert bands(*lines) == ["M60 46 180 46", "M180 74 60 74"]
    (branching,) = bands(*(ThickLine("thermometer", (0, 1, end), bulb=True) for end in (2, 5)))
    assert branching.startswith("M60 60 180 60 300 60M60 60 180 60 180 180")


def test_thermometers_that_join_are_one_line_with_two_bulbs():
    (joined,) = bands(*(ThickLine("thermometer", (bulb, 5, 6), bulb=True) for bulb in (1, 9)))
    assert joined.startswith("M180 60 180 180 300 180M180 300 180 180 300 180")
    assert "M156 60a24" in joined and "M156 300a24" in joined


def test_there_is_a_margin_only_on_the_sides_that_have_a_clue():
    assert drawn(Outline((0,), "7")).bounds == (0, 0, 480, 480)
    left, *others = drawn(OutsideClue((4, 5, 6, 7), "5")).bounds
    assert left < 0 and others == [0, 480, 480]


def test_outside_clues_never_cover_each_other():
    lines = [(1, 5, 9, 13), (2, 7), (0, 5, 10, 15), (1, 4), (2, 5, 8), (1, 5, 9, 13), (1, 5, 9, 13)]
    clues = labels(*(OutsideClue(cells, "10") for cells in lines))
    assert len(clues) == len(lines)
    assert all(abs(a.x - b.x) >= 64 or abs(a.y - b.y) >= 52 for a, b in combinations(clues, 2))
