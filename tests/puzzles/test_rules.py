"""Each rule against the oracle, which has it written a second time."""

from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import convert, json
from msgspec.structs import replace

from tests.puzzles.engine_samples import examples, rngs, solved_grid
from tests.puzzles.oracle import oracle_solutions
from tests.puzzles.rule_samples import any_rule, ruled_puzzle, solved_with, thinned
from twisted_server.puzzles.board import Board
from twisted_server.puzzles.conflicts import conflicts
from twisted_server.puzzles.disguise import disguise
from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.proof import sat
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.rules import RULE_TYPES, AnyRule, arranged
from twisted_server.puzzles.shape import check_shape
from twisted_server.puzzles.solver import solve

MOST = 60
each_type = pytest.mark.parametrize("type", RULE_TYPES)
mixtures = st.lists(st.sampled_from(RULE_TYPES[5:]), min_size=2, max_size=6, unique=True)


def check_solutions(puzzle):
    """All of them, or with too many, that the oracle accepts one of ours."""
    theirs = oracle_solutions(puzzle, MOST)
    if conflicts(puzzle, puzzle.givens):
        assert not theirs
        return
    board = Board.of(puzzle.regions, puzzle.givens, puzzle.rules)
    ours = list(islice(sat.solutions(board), MOST))
    assert len(set(ours)) == len(ours) == len(theirs)
    if len(ours) < MOST:
        assert set(ours) == theirs
    else:
        assert oracle_solutions(replace(puzzle, givens=ours[-1]))


@each_type
@examples(6)
@given(rng=rngs, kind=st.sampled_from(["4x4", "6x6", "9x9"]))
def test_any_rule_leaves_just_the_oracles_solutions(type, kind, rng):
    solved = solved_grid(kind, rng)
    rules = arranged(any_rule(type, solved, rng) for _ in range(2))
    check_solutions(thinned(replace(solved, rules=rules), solved.size / 30, rng))


@each_type
@examples(3)
@given(rng=rngs)
def test_true_rules_leave_just_the_oracles_solutions(type, rng):
    check_solutions(thinned(solved_with([type], rng), 0.3, rng))


@pytest.mark.parametrize("kind", ["6x6", "8x8", "9x9", "12x12", "jigsaw"])
@examples(6)
@given(rng=rngs, types=mixtures)
def test_a_mixture_leaves_just_the_oracles_solutions(kind, types, rng):
    solved = solved_with(types, rng, kind)
    check_solutions(thinned(solved, solved.size / 36, rng))


@each_type
@examples(10)
@given(rng=rngs)
def test_a_full_grid_has_conflicts_just_if_the_oracle_refuses_it(type, rng):
    solved = solved_with([type], rng, "6x6", each=1) if rng.random() < 0.5 else None
    if not solved or rng.random() < 0.3:
        solved = solved_grid("6x6", rng)
        solved = replace(solved, rules=(any_rule(type, solved_grid("6x6", rng), rng),))
    assert bool(conflicts(solved, solved.givens)) == (not oracle_solutions(solved))


@each_type
@examples(5)
@given(rng=rngs)
def test_part_of_a_solution_has_no_conflict(type, rng):
    solved = solved_with([type], rng)
    assert conflicts(solved, thinned(solved, rng.random(), rng).givens) == set()


@each_type
def test_a_disguise_keeps_each_rule_true_and_the_grade(type):
    rng = Random(type)
    graded = ruled_puzzle([type], rng)
    looks = {disguise(graded, rng) for _ in range(6)}
    assert len(looks) > 1
    for look in looks:
        check_shape(look.puzzle)
        assert oracle_solutions(look.puzzle) == {look.solution}


@each_type
def test_a_rule_is_plain_data_with_words_for_itself(type):
    (rule, *_) = solved_with([type], Random(1)).rules
    assert json.decode(json.encode(rule), type=AnyRule) == rule == rule.normalised()
    assert rule.type == type
    assert rule.name and rule.sentence(9).endswith(".") and rule.explanation(9).endswith(".")


def with_rules(*rules, clues=()):
    givens = dict(clues)
    puzzle = Puzzle.with_boxes("9x9", (givens.get(cell, 0) for cell in range(81)))
    return replace(puzzle, rules=arranged(convert(rules, list[AnyRule])))


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ({"type": "cage", "cells": [0, 81]}, "killer cage.*off the grid"),
        ({"type": "cage", "cells": [-1]}, "off the grid"),
        ({"type": "cage", "cells": []}, "is 0, and must be 1 to 9"),
        ({"type": "cage", "cells": [3, 3]}, "row 1, column 4 twice"),
        ({"type": "cage", "cells": [0], "sum": 10**30}, "not a number from 1 to 81"),
        ({"type": "diagonal", "cells": [1, 11]}, "corner to corner"),
        ({"type": "white_dot", "cells": [8, 9]}, "not side by side"),
        ({"type": "non_consecutive", "exempt": [[0, 99]]}, "not side by side"),
        ({"type": "xv", "cells": [0, 1], "sum": 7}, "neither 5 nor 10"),
        ({"type": "thermometer", "cells": [0]}, "must be 2 to"),
        ({"type": "arrow", "cells": [1, 2], "circle": [0]}, "does not begin in its circle"),
        ({"type": "arrow", "cells": [1, 2], "circle": [1, 0]}, "reading order"),
        ({"type": "little_killer", "cells": [1, 11], "sum": 9}, "edge to edge"),
        ({"type": "sandwich", "cells": [0, 1], "sum": 9}, "not a row or a column"),
        ({"type": "quadruple", "cells": [8, 9, 17, 18], "digits": [1]}, "meet at a corner"),
        ({"type": "restricted", "cells": [0], "digits": [10]}, "10 is not a number from 1 to 9"),
        ({"type": "clone", "cells": [0, 1], "copy": [5]}, "is 1, and must be 2"),
    ],
)
def test_a_malformed_rule_is_refused_with_its_cause(rule, cause):
    with pytest.raises(InvalidPuzzle, match=cause):
        solve(with_rules(rule))


@pytest.mark.parametrize(
    ("rule", "clues", "expected"),
    [
        ({"type": "cage", "cells": [2, 3, 12], "sum": 15}, {2: 4, 12: 4}, {2, 12}),
        ({"type": "cage", "cells": [0, 1, 2], "sum": 10}, {0: 4, 1: 6}, {0, 1}),
        ({"type": "cage", "cells": [0, 1, 2], "sum": 10}, {0: 4, 1: 5}, set()),
        ({"type": "thermometer", "cells": [0, 1, 2, 3]}, {0: 4, 2: 5, 3: 9}, {0, 2}),
        ({"type": "thermometer", "cells": [0, 1, 2, 3]}, {1: 8}, {1}),
        ({"type": "anti_knight"}, {2: 7, 13: 7, 80: 7}, {2, 13}),
    ],
)
def test_conflicts_show_before_a_rules_cells_are_full(rule, clues, expected):
    puzzle = with_rules(rule, clues=clues)
    assert conflicts(puzzle, puzzle.givens) == expected


def test_a_clue_that_breaks_a_rule_is_named():
    with pytest.raises(InvalidPuzzle, match="row 1, column 2 breaks its rule “odd cell”"):
        solve(with_rules({"type": "odd", "cells": [1]}, clues={1: 4}))


def test_a_proof_ends_with_its_budget(monkeypatch):
    monkeypatch.setattr(sat, "PROPAGATIONS", 10)
    with pytest.raises(InvalidPuzzle, match="time limit"):
        solve(with_rules({"type": "non_consecutive"}))


def test_rules_too_large_to_work_through_are_refused_before_any_work():
    lines = [{"type": "arrow", "cells": list(range(at, 81)), "circle": [at]} for at in range(60)]
    with pytest.raises(InvalidPuzzle, match="too many or too long"):
        solve(with_rules(*lines))
