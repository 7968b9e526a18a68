"""Rules that a setter's text has, and the puzzle's data does not."""

import json

import pytest

from adminsite.banks.workers import check_all
from tests.puzzles.engine_samples import from_bank
from tests.puzzles.formats.samples import outcomes
from tests.puzzles.formats.variant_samples import fpuzzles
from twisted_server.puzzles.formats import Rejected
from twisted_server.puzzles.puzzle import Puzzle

CLASSIC = from_bank("9x9", "easy")[0].puzzle
KNIGHT = "Normal rules. Cells a knight's move apart cannot hold the same digit."
NAMED = "its text names the rule anti-knight, which its data lacks"


def checked(puzzle, text, variant=None):
    (outcome,) = check_all(outcomes(json.dumps(fpuzzles(puzzle, ruleset=text)), variant))
    return outcome


def test_a_solution_that_breaks_the_texts_rule_is_rejected_unless_the_host_overrules_that():
    reason = checked(CLASSIC, KNIGHT).reason
    assert "its solution breaks the rule anti-knight" in reason and NAMED in reason
    assert checked(CLASSIC, KNIGHT, "classic").puzzle.text == KNIGHT


def test_a_puzzle_that_needs_the_texts_rule_is_told_so():
    givens = from_bank("9x9", "hard", "anti-knight")[0].puzzle.givens
    reason = checked(Puzzle.with_boxes("9x9", givens), KNIGHT).reason
    assert "more than one solution" in reason and NAMED in reason


def test_a_text_that_is_true_of_the_solution_does_no_harm():
    graded = from_bank("9x9", "easy", "anti-knight")[0]
    for puzzle in (graded.puzzle, Puzzle.with_boxes("9x9", [0, *graded.solution[1:]])):
        assert checked(puzzle, KNIGHT).solution == graded.solution


@pytest.mark.parametrize(
    "text",
    [
        "Cells separated by an X sum to 10.",
        "There is no anti-knight rule this time.",
        "Digits may repeat along a diagonal.",
        "Equal digits may touch diagonally. White = consecutive.",
    ],
)
def test_other_words_are_left_alone(text):
    assert not isinstance(checked(CLASSIC, text), Rejected)
