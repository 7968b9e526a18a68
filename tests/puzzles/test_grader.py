from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from tests.puzzles.engine_samples import BANK, GRADES, clue_count, from_bank, solved_grid
from twisted_server.puzzles.generator import remove_clues
from twisted_server.puzzles.grader import difficulty_up_to, grade
from twisted_server.puzzles.puzzle import DIFFICULTIES
from twisted_server.puzzles.steps import steps


def test_the_grade_follows_the_techniques_and_not_the_number_of_clues():
    rng = Random(1)
    minimal = (grade(remove_clues(solved_grid("9x9", rng), rng)) for _ in range(100))
    sparse = next(graded for graded in minimal if graded.difficulty == "easy")
    crowded = grade(max((each.puzzle for each in from_bank("9x9", "hard")), key=clue_count))

    assert clue_count(crowded.puzzle) > clue_count(sparse.puzzle) + 5
    assert crowded.difficulty == "hard"
    assert crowded.rating > sparse.rating
    assert all(step.technique.difficulty == "easy" for step in steps(sparse.puzzle))
    assert not all(step.technique.difficulty == "easy" for step in steps(crowded.puzzle))


def test_a_harder_difficulty_always_has_a_higher_rating():
    ratings = [[each.rating for each in BANK if each.difficulty == d] for d in DIFFICULTIES]
    assert all(max(easier) < min(harder) for easier, harder in pairwise(ratings))


def test_among_singles_only_puzzles_less_work_rates_lower():
    for graded in from_bank("9x9", "easy"):
        half_done = replace(graded.puzzle, givens=graded.solution[:40] + graded.puzzle.givens[40:])
        assert grade(half_done).rating < graded.rating


def test_a_full_grid_has_the_lowest_rating():
    graded = grade(solved_grid("6x6", Random(1)))
    assert (graded.difficulty, graded.rating) == ("easy", 1)


@pytest.mark.parametrize(("kind", "difficulty"), GRADES)
def test_the_quick_check_agrees_with_the_grade(kind, difficulty):
    puzzle = from_bank(kind, difficulty)[0].puzzle
    below = DIFFICULTIES.index(difficulty)
    expected = [None] * below + [difficulty] * (len(DIFFICULTIES) - below)
    assert [difficulty_up_to(puzzle, ceiling) for ceiling in DIFFICULTIES] == expected
