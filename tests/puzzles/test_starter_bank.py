"""When the grader or generator changes, run `python -m adminsite.banks.starter` again."""

import pytest

from adminsite.banks import starter
from adminsite.banks.starter.__main__ import starter_puzzle
from tests.puzzles.engine_samples import BANK, GRADES, from_bank
from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.solver import solve


@pytest.mark.parametrize(("kind", "difficulty"), GRADES)
def test_every_reachable_grade_is_stocked_and_matches_the_grader(kind, difficulty):
    stock = from_bank(kind, difficulty)
    assert len({graded.puzzle for graded in stock}) == len(stock) >= 12
    assert all(grade(graded.puzzle) == graded for graded in stock[::5])


def test_every_puzzle_has_its_stored_solution_and_no_other():
    assert all(solve(graded.puzzle) == graded.solution for graded in BANK)


@pytest.mark.parametrize("kind", ["6x6", "9x9", "jigsaw"])
def test_the_command_makes_the_shipped_puzzles(kind):
    assert starter_puzzle(kind, "hard", 0) == from_bank(kind, "hard")[0]


def test_saving_the_loaded_bank_gives_the_same_file(tmp_path):
    starter.save(BANK, tmp_path / "copy.txt")
    assert (tmp_path / "copy.txt").read_text() == starter.PATH.read_text()
