from itertools import islice

import pytest
from hypothesis import given

from tests.puzzles.engine_samples import examples, from_bank, rngs, solved_grid
from twisted_server.puzzles.board import Board
from twisted_server.puzzles.generator import remove_clues
from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.puzzle import DIFFICULTIES, KINDS
from twisted_server.puzzles.steps import steps
from twisted_server.puzzles.techniques.registry import TECHNIQUES

BOXES = box_regions(3, 3)
BY_NAME = {technique.name: technique for technique in TECHNIQUES}
RULE_TECHNIQUES = {name for name in BY_NAME if "rule" in name} | {"needed digit", "locked digit"}


def check_every_technique(puzzle, solution, most_boards=None):
    """Try every technique wherever singles run out. Returns the names that found something."""
    used = set()
    for board in islice(boards_worth_a_look(puzzle), most_boards):
        for technique in TECHNIQUES:
            for found in technique.find(board):
                used.add(technique.name)
                changes = found.placements + found.eliminations
                is_by_rule = found.rule or found.leftover
                assert found.cells and (found.digits or is_by_rule) and changes, technique.name
                assert all(board.marks[cell] >> digit & 1 for cell, digit in changes)
                assert all(solution[c] == digit for c, digit in found.placements), technique.name
                assert all(solution[c] != digit for c, digit in found.eliminations), technique.name
    return used


def boards_worth_a_look(puzzle):
    board = Board.of(puzzle.regions, puzzle.givens, puzzle.rules)
    seen = set()
    for step in steps(puzzle):
        is_new = step.technique not in seen
        seen.add(step.technique)
        if is_new or step.technique.difficulty != "easy":
            yield board
        board = board.after(step.placements, step.eliminations)


@pytest.mark.parametrize(
    ("kind", "count", "most_boards"),
    [
        ("4x4", 30, None),
        ("6x6", 100, None),
        ("9x9", 50, 12),
        ("12x12", 3, 5),
        ("16x16", 3, 5),
        ("jigsaw", 20, 12),
    ],
)
def test_no_technique_removes_a_true_digit_or_places_a_false_one(kind, count, most_boards):
    @examples(count)
    @given(rngs)
    def check(rng):
        full = solved_grid(kind, rng)
        assert check_every_technique(remove_clues(full, rng), full.givens, most_boards)

    check()


@pytest.mark.parametrize(
    ("kind", "too_rare"), [("9x9", set()), ("jigsaw", {"bivalue universal grave"})]
)
def test_every_technique_finds_true_steps_in_real_puzzles(kind, too_rare):
    unused = set(BY_NAME) - RULE_TECHNIQUES - too_rare
    for graded in from_bank(kind, "expert") + from_bank(kind, "hard") + from_bank(kind, "extreme"):
        unused -= check_every_technique(graded.puzzle, graded.solution)
        if not unused:
            break
    assert not unused


def test_the_registry_only_gets_harder_and_names_each_technique_once():
    ranks = [DIFFICULTIES.index(technique.difficulty) for technique in TECHNIQUES]
    assert ranks == sorted(ranks)
    assert len(BY_NAME) == len(TECHNIQUES)


def board_with(marks, regions=BOXES):
    """An empty grid in which some cells, keyed as row and column from 1, keep only some marks."""
    return Board.of(regions, [0] * 81).after(
        (),
        [
            (cell_at(place), digit)
            for place, kept in marks.items()
            for digit in range(1, 10)
            if str(digit) not in kept
        ],
    )


def cell_at(place):
    return (place // 10 - 1) * 9 + place % 10 - 1


def eliminated(name, board):
    return {mark for found in BY_NAME[name].find(board) for mark in found.eliminations}


def struck(digits, *places):
    return {(cell_at(place), int(digit)) for place in places for digit in digits}


NO_1, NO_12 = "23456789", "3456789"
RECTANGLE = {11: "12", 12: "12", 41: "12"}


@pytest.mark.parametrize(
    ("name", "marks", "expected"),
    [
        ("pointing", dict.fromkeys([21, 22, 23, 31, 32, 33], NO_1), struck("1", *range(14, 20))),
        ("claiming", dict.fromkeys(range(14, 20), NO_1), struck("1", 21, 22, 23, 31, 32, 33)),
        ("naked pair", {11: "12", 19: "12"}, struck("12", *range(12, 19))),
        ("hidden pair", dict.fromkeys(range(12, 19), NO_12), struck(NO_12, 11, 19)),
        ("naked triple", {11: "12", 15: "23", 19: "13"}, struck("123", 12, 13, 14, 16, 17, 18)),
        (
            "X-wing",
            dict.fromkeys([*range(12, 19), *range(92, 99)], NO_1),
            struck("1", *range(21, 91, 10), *range(29, 99, 10)),
        ),
        ("XY-wing", {11: "12", 15: "13", 51: "23"}, struck("3", 55)),
        ("XYZ-wing", {11: "123", 15: "13", 22: "23"}, struck("3", 12, 13)),
        ("unique rectangle", RECTANGLE, struck("12", 42)),
        (
            "unique rectangle",
            {11: "12", 12: "12", 41: "123", 42: "123"},
            struck("3", *range(43, 50), 51, 52, 53, 61, 62, 63),
        ),
        ("unique rectangle", {11: "12", 14: "12", 41: "12"}, set()),  # across four boxes
    ],
)
def test_a_textbook_pattern_removes_exactly_its_marks(name, marks, expected):
    assert eliminated(name, board_with(marks)) == expected


def test_a_rectangle_over_three_jigsaw_pieces_proves_nothing():
    regions = list(BOXES)
    regions[cell_at(41)], regions[cell_at(33)] = 0, 3
    assert eliminated("unique rectangle", board_with(RECTANGLE, tuple(regions))) == set()


@pytest.mark.parametrize("kind", [kind for kind in KINDS if from_bank(kind, "extreme")])
def test_a_forcing_chain_names_enough_cells_to_reach_its_contradiction(kind):
    puzzle = from_bank(kind, "extreme")[0].puzzle
    board = Board.of(puzzle.regions, puzzle.givens)
    for step in steps(puzzle):
        if step.technique.name == "forcing chain":
            break
        board = board.after(step.placements, step.eliminations)
    cover = board.layout.cover
    board = board.after(step.eliminations, ())
    for cell in step.cells[1:]:
        _, singles = cover.unmet_and_singles(board.state)
        forced = map(board.layout.mark_of, cover.candidates_in(board.state & cover.fields(singles)))
        board = board.after([mark for mark in forced if mark[0] == cell], ())
    unmet, _ = cover.unmet_and_singles(board.state)
    assert unmet
