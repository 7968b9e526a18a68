"""When the grader or generator changes, run `python -m adminsite.banks.starter` again."""

import pytest

from adminsite.banks import starter
from adminsite.banks.starter.__main__ import order_for
from adminsite.banks.workers import generate_one
from tests.puzzles.engine_samples import BANK, from_bank
from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.grades import stocked
from twisted_server.puzzles.puzzle import KINDS
from twisted_server.puzzles.solver import solve
from twisted_server.puzzles.variants import NAMED_VARIANTS

SORTS = [
    (kind, difficulty, variant)
    for variant in ("classic", *NAMED_VARIANTS)
    for kind in KINDS
    for difficulty in stocked(kind, variant)
]


@pytest.mark.parametrize(("kind", "difficulty", "variant"), SORTS)
def test_every_stocked_grade_is_there_and_matches_the_grader(kind, difficulty, variant):
    stock = from_bank(kind, difficulty, variant)
    fewest = 12 if variant == "classic" else 10  # a game can have ten
    assert len({graded.puzzle for graded in stock}) == len(stock) >= fewest
    assert all(grade(graded.puzzle) == graded for graded in stock[::5])


def test_every_puzzle_has_its_stored_solution_and_no_other():
    assert all(solve(graded.puzzle) == graded.solution for graded in BANK)


@pytest.mark.parametrize(
    ("kind", "variant"),
    [
        ("6x6", "classic"),
        ("9x9", "classic"),
        ("jigsaw", "classic"),
        ("9x9", "killer"),
        ("9x9", "thermo"),
    ],
)
def test_the_command_makes_the_shipped_puzzles(kind, variant):
    made = generate_one(order_for(kind, "hard", 0, variant))
    assert made == from_bank(kind, "hard", variant)[0]


def test_saving_the_loaded_bank_gives_the_same_file(tmp_path):
    starter.save(BANK, tmp_path / "copy.txt")
    assert (tmp_path / "copy.txt").read_text() == starter.PATH.read_text()
