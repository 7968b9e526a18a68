import pickle
from random import Random

import pytest

from tests.puzzles.engine_samples import GRADES
from twisted_server.puzzles import grades
from twisted_server.puzzles.generator import GenerationFailed, generate
from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.grades import UnreachableGrade
from twisted_server.puzzles.puzzle import KINDS


@pytest.mark.parametrize(("kind", "difficulty"), GRADES)
def test_a_generated_puzzle_has_the_requested_kind_and_grade(kind, difficulty):
    graded = generate(kind, difficulty, Random(1))
    assert (graded.puzzle.kind, graded.difficulty) == (kind, difficulty)
    assert grade(graded.puzzle) == graded


@pytest.mark.parametrize("kind", KINDS)
def test_the_seed_decides_the_puzzle(kind):
    first, again, other = (generate(kind, "easy", Random(seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_each_jigsaw_has_pieces_of_its_own():
    rng = Random(1)
    assert len({generate("jigsaw", "easy", rng).puzzle.regions for _ in range(5)}) == 5


def test_an_unreachable_grade_is_refused_before_any_work():
    rng = Random(1)
    with pytest.raises(UnreachableGrade, match=r"6x6 .* extreme.*: easy, medium, hard, expert$"):
        generate("6x6", "extreme", rng)
    assert rng.getstate() == Random(1).getstate()


def test_generation_ends_with_its_budget(monkeypatch):
    monkeypatch.setitem(grades.HARDEST["classic"], "4x4", "hard")
    with pytest.raises(GenerationFailed, match="no hard 4x4 puzzle in 100 attempts"):
        generate("4x4", "hard", Random(1))


def test_a_puzzle_can_cross_between_processes():
    graded = generate("jigsaw", "easy", Random(1))
    assert pickle.loads(pickle.dumps(graded)) == graded
