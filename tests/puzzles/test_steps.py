import pytest

from tests.puzzles.engine_samples import GRADES, from_bank
from twisted_server.puzzles import steps as step_solver
from twisted_server.puzzles.steps import steps


def played(grid, course):
    grid = list(grid)
    for step in course:
        assert step.effort >= 1
        for cell, digit in step.placements:
            assert not grid[cell]
            grid[cell] = digit
    return tuple(grid)


@pytest.mark.parametrize(("kind", "difficulty"), GRADES)
def test_the_steps_reach_the_solution_and_use_the_puzzles_grade(kind, difficulty):
    graded = min(from_bank(kind, difficulty), key=lambda each: each.rating)
    course = list(steps(graded.puzzle))
    assert played(graded.puzzle.givens, course) == graded.solution
    assert difficulty in {step.technique.difficulty for step in course}


def test_the_steps_go_on_from_a_partly_filled_grid():
    graded = from_bank("jigsaw", "expert")[0]
    grid = graded.solution[:12] + graded.puzzle.givens[12:]
    assert played(grid, steps(graded.puzzle, grid)) == graded.solution


def test_a_full_grid_has_no_steps_left():
    graded = from_bank("9x9", "easy")[0]
    assert list(steps(graded.puzzle, graded.solution)) == []


def test_a_grid_with_a_mistake_or_of_another_size_is_refused_at_once():
    graded = from_bank("9x9", "easy")[0]
    for grid in [(graded.solution[0] % 9 + 1, *graded.solution[1:]), graded.solution[:-1]]:
        with pytest.raises(ValueError, match="does not agree"):
            steps(graded.puzzle, grid)


def test_trial_and_error_finishes_what_the_techniques_cannot(monkeypatch):
    singles = [technique for technique in step_solver.TECHNIQUES if technique.difficulty == "easy"]
    monkeypatch.setattr(step_solver, "TECHNIQUES", singles)
    graded = from_bank("9x9", "hard")[0]
    course = list(steps(graded.puzzle))
    assert "trial and error" in {step.technique.name for step in course}
    assert played(graded.puzzle.givens, course) == graded.solution
