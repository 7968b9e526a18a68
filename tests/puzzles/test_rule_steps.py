"""Steps and hints on puzzles with rules."""

from random import Random

import pytest
from hypothesis import given
from msgspec import convert
from msgspec.structs import replace

from tests.puzzles.engine_samples import examples, from_bank, rngs
from tests.puzzles.rule_samples import solved_with, thinned
from tests.puzzles.test_rules import mixtures, with_rules
from tests.puzzles.test_steps import played
from tests.puzzles.test_techniques import (
    BOXES,
    BY_NAME,
    RECTANGLE,
    RULE_TECHNIQUES,
    board_with,
    cell_at,
    check_every_technique,
    eliminated,
    struck,
)
from twisted_server.puzzles import hints
from twisted_server.puzzles.board import Board
from twisted_server.puzzles.hints import next_steps
from twisted_server.puzzles.pausable import without_pauses
from twisted_server.puzzles.relevance import needed_steps
from twisted_server.puzzles.rules import RULE_TYPES, AnyRule
from twisted_server.puzzles.setting.clues import with_clues
from twisted_server.puzzles.shortening import short_way
from twisted_server.puzzles.steps import steps, steps_with_pauses
from twisted_server.puzzles.variants import NAMED_VARIANTS


@pytest.mark.parametrize("type", RULE_TYPES)
@examples(2)
@given(rng=rngs)
def test_no_technique_removes_a_true_digit_under_any_rule(type, rng):
    solved = solved_with([type], rng, each=5)
    assert check_every_technique(with_clues(solved, "extreme", rng), solved.givens, most_boards=5)


@examples(25)
@given(rng=rngs, types=mixtures)
def test_no_step_removes_a_true_digit_in_a_mixture(types, rng):
    solved = solved_with(types, rng, rng.choice(["6x6", "8x8", "jigsaw"]))
    puzzle = with_clues(solved, "extreme" if solved.size == 6 else "hard", rng)
    course = list(steps(puzzle))
    assert played(puzzle.givens, course) == solved.givens
    assert all(solved.givens[cell] != digit for each in course for cell, digit in each.eliminations)


def test_every_technique_for_rules_finds_true_steps_in_real_killers():
    unused = set(RULE_TECHNIQUES)
    for graded in from_bank("9x9", "expert", "killer"):
        if not (unused := unused - check_every_technique(graded.puzzle, graded.solution, 40)):
            break
    assert not unused


def shown_by(step, board):
    """Only the shortest chains are found, so those that were not told must be got past."""
    shown = set()
    while marks := {
        m for each in step.technique.find(board) for m in each.placements + each.eliminations
    }:
        shown |= marks
        if step.found.links == 1 or shown >= set(step.eliminations):
            break
        board = board.after((), marks)
    return shown


@pytest.mark.parametrize(
    ("difficulty", "variant"),
    [*(("hard", each) for each in NAMED_VARIANTS), ("expert", "killer"), ("expert", "arrow")],
)
def test_each_step_of_a_hint_follows_from_those_told_before_it(difficulty, variant, monkeypatch):
    monkeypatch.setattr(hints, "MOST_STEPS", 1000)
    graded = from_bank("9x9", difficulty, variant)[0]
    puzzle, grid = graded.puzzle, graded.puzzle.givens
    while 0 in grid:
        board = Board.of(puzzle.regions, grid, puzzle.rules)
        for step, _text in next_steps(puzzle, grid, graded.solution):
            assert shown_by(step, board) >= {*step.placements, *step.eliminations}, step
            board = board.after(step.placements, step.eliminations)
        grid = board.grid
    assert grid == graded.solution


def ruled_board(marks, *rules):
    state = board_with(marks).state
    layout = Board.of(BOXES, [0] * 81, convert(rules, tuple[AnyRule, ...])).layout
    return Board(layout, state, (0,) * 81)


def cage(total, *places):
    return {"type": "cage", "cells": [cell_at(place) for place in places], "sum": total}


@pytest.mark.parametrize(
    ("name", "marks", "rules", "expected"),
    [
        ("rule and digits", {}, [cage(7, 11, 12, 13)], struck("356789", 11, 12, 13)),
        (
            "rule and digits",
            {},
            [{"type": "thermometer", "cells": [0, 1, 2]}],
            struck("89", 11) | struck("19", 12) | struck("12", 13),
        ),
        ("rule and pencil marks", {11: "12"}, [cage(10, 11, 12)], struck("1234567", 12)),
        (
            "rule and pencil marks",  # the line's cells see each other, so they are 1, 2 and 3
            {11: "6"},
            [{"type": "arrow", "cells": [0, 1, 2, 3], "circle": [0]}],
            struck("456789", 12, 13, 14),
        ),
        ("needed digit", {}, [cage(8, 13, 14, 15)], struck("1", 11, 12, 16, 17, 18, 19)),
        (
            "rule of 45",
            {},
            [cage(20, 11, 12, 13, 14), cage(21, 15, 16, 17, 18)],
            struck("12356789", 19),
        ),
        (
            "rule of 45",  # sticking out of the row
            {},
            [cage(20, 11, 12, 13, 14), cage(27, 15, 16, 17, 18, 19, 29)],
            struck("13456789", 29),
        ),
    ],
)
def test_a_textbook_pattern_removes_exactly_its_marks(name, marks, rules, expected):
    assert eliminated(name, ruled_board(marks, *rules)) == expected


def test_a_rectangle_proves_nothing_if_a_rule_touches_a_corner():
    assert eliminated("unique rectangle", ruled_board(RECTANGLE, cage(9, 99))) == struck("12", 42)
    assert eliminated("unique rectangle", ruled_board(RECTANGLE, cage(9, 11, 21))) == set()


def test_a_universal_grave_proves_nothing_if_a_rule_touches_an_empty_cell():
    technique = BY_NAME["bivalue universal grave"]

    def graves():
        for graded in from_bank("9x9", "expert") + from_bank("9x9", "hard"):
            board = Board.of(BOXES, graded.puzzle.givens)
            for step in steps(graded.puzzle):
                if list(technique.find(board)):
                    yield board
                board = board.after(step.placements, step.eliminations)

    board = next(graves())
    rule = convert({"type": "cage", "cells": [board.grid.index(0)]}, AnyRule)
    ruled = Board(Board.of(BOXES, board.grid, (rule,)).layout, board.state, board.grid)
    assert list(technique.find(ruled)) == []


def hint_texts(solved, puzzle):
    return [text for _step, text in next_steps(puzzle, puzzle.givens, solved.givens)]


def test_a_hint_tells_the_rule_of_45_with_its_figures_and_no_step_that_it_does_not_need():
    solved = solved_with(["odd"], Random(1))
    digits = solved.givens
    puzzle = with_rules(
        cage(sum(digits[:4]), 11, 12, 13, 14),
        cage(sum(digits[4:8]), 15, 16, 17, 18),
        cage(sum(digits[79:]), 98, 99),
    )
    because, so = hint_texts(solved, puzzle)
    assert because.startswith("The digits in row 1 add up to 45.")
    assert f"= {digits[8]} in row 1 column 9." in because
    assert so == f"Every digit but {digits[8]} is ruled out for row 1 column 9."


def test_a_single_that_needs_the_knights_move_says_so():
    graded = from_bank("9x9", "easy", "anti-knight")[0]
    grid, told = list(graded.puzzle.givens), set()
    while 0 in grid:
        ((step, text),) = next_steps(graded.puzzle, grid, graded.solution)
        classic = step.technique.find(Board.of(BOXES, grid))
        is_classic = any(each == step.found for each in classic)
        assert ("knight" in text) != is_classic
        told.add(is_classic)
        ((cell, digit),) = step.placements
        grid[cell] = digit
    assert told == {True, False}


@pytest.mark.parametrize("type", RULE_TYPES)
def test_every_rules_steps_can_be_put_into_words(type):
    rng = Random(2)
    solved = solved_with([type], rng, each=5)
    puzzle = with_clues(solved, "hard", rng)
    for share in (0, 0.1, 0.2):
        more = thinned(solved, share, rng).givens
        grid = [one or other for one, other in zip(puzzle.givens, more, strict=True)]
        texts = hint_texts(solved, replace(puzzle, givens=tuple(grid)))
        assert texts and all(text.endswith(".") and "%" not in text for text in texts)


def test_a_long_hint_tells_its_first_steps_as_one(monkeypatch):
    graded = from_bank("9x9", "hard", "kropki")[0]
    whole = [step for step, _ in next_steps(graded.puzzle, graded.puzzle.givens)]
    monkeypatch.setattr(hints, "MOST_STEPS", 2)
    (first, text), (last, _) = next_steps(graded.puzzle, graded.puzzle.givens)
    assert f"{len(whole) - 1} early steps" in text and last.placements == whole[-1].placements
    assert list(first.eliminations) == sorted(mark for step in whole for mark in step.eliminations)


@pytest.mark.parametrize("variant", ["killer", "arrow"])
def test_a_shortened_hint_is_never_longer_than_the_way_that_a_solve_finds(variant):
    graded = from_bank("9x9", "expert", variant)[0]
    grid, saved = list(graded.puzzle.givens), []
    for _ in range(12):
        solve = []
        for taken in filter(None, steps_with_pauses(graded.puzzle, grid, graded.solution)):
            solve.append(taken)
            if taken[0].placements:
                break
        way = without_pauses(short_way(solve))
        saved.append(len(without_pauses(needed_steps(solve))) - len(way))
        ((cell, digit),) = way[-1].placements
        grid[cell] = digit
    assert min(saved) >= 0 < max(saved)
