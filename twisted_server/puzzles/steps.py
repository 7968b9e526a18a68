"""A solve as a person would do it: always the easiest step that the board shows."""

from collections.abc import Iterator, Sequence

from twisted_server.puzzles.board import Board
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.solver import solve
from twisted_server.puzzles.step import Step
from twisted_server.puzzles.techniques.registry import TECHNIQUES
from twisted_server.puzzles.techniques.technique import Technique
from twisted_server.puzzles.techniques.trial import trial_and_error


def steps(
    puzzle: Puzzle, grid: Sequence[int] | None = None, solution: Sequence[int] | None = None
) -> Iterator[Step]:
    """The steps to the solution, from the givens or from a correct, partly filled grid.

    Without a `solution` it raises `InvalidPuzzle` as `solve` does. Raises `ValueError` for a grid
    with a mistake.
    """
    return (found[0] for found in steps_with_pauses(puzzle, grid, solution) if found)


def steps_with_pauses(
    puzzle: Puzzle, grid: Sequence[int] | None, solution: Sequence[int] | None
) -> Iterator[tuple[Step, Board] | None]:
    """Each with its board. A None precedes each technique that is not easy, for a pause."""
    solution = solution or solve(puzzle)
    if grid is None:
        grid = puzzle.givens
    if len(grid) != len(solution) or any(
        digit not in (0, right) for digit, right in zip(grid, solution, strict=True)
    ):
        raise ValueError("the grid does not agree with the puzzle's solution")
    known = [given or digit for given, digit in zip(puzzle.givens, grid, strict=True)]
    board = Board.of(puzzle.regions, known, puzzle.rules)
    return _steps_from(board, (*TECHNIQUES, trial_and_error(solution)))


def _steps_from(
    board: Board, techniques: Sequence[Technique]
) -> Iterator[tuple[Step, Board] | None]:
    """The last of the techniques always finds something."""
    while board.empty_cells:
        for technique in techniques:
            if technique.difficulty != "easy":
                yield None
            if found := next(technique.find(board), None):
                yield Step.of(technique, found), board
                board = board.after(found.placements, found.eliminations)
                break
