"""A solve as a person would do it: always the easiest step that the board shows."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from twisted_server.puzzles.board import Board, Mark
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.solver import solve
from twisted_server.puzzles.techniques.registry import TECHNIQUES
from twisted_server.puzzles.techniques.technique import Technique
from twisted_server.puzzles.techniques.trial import trial_and_error


class Step(Struct, frozen=True):
    technique: Technique
    cells: tuple[int, ...]  # the pattern to look at; a chain's cells are in order
    digits: tuple[int, ...]
    placements: tuple[Mark, ...]
    eliminations: tuple[Mark, ...]
    effort: float  # where the easiest single costs 1


def steps(puzzle: Puzzle, grid: Sequence[int] | None = None) -> Iterator[Step]:
    """The steps to the solution, from the givens or from a correct, partly filled grid.

    Raises `InvalidPuzzle` as `solve` does, and `ValueError` for a grid with a mistake.
    """
    solution = solve(puzzle)
    if grid is None:
        grid = puzzle.givens
    if len(grid) != len(solution) or any(
        digit not in (0, right) for digit, right in zip(grid, solution, strict=True)
    ):
        raise ValueError("the grid does not agree with the puzzle's solution")
    known = [given or digit for given, digit in zip(puzzle.givens, grid, strict=True)]
    return _steps_from(Board.of(puzzle.regions, known), (*TECHNIQUES, trial_and_error(solution)))


def _steps_from(board: Board, techniques: Sequence[Technique]) -> Iterator[Step]:
    while board.empty_cells:
        technique, found = next(
            (technique, found) for technique in techniques for found in technique.find(board)
        )
        effort = technique.effort * found.links
        yield Step(
            technique, found.cells, found.digits, found.placements, found.eliminations, effort
        )
        board = board.after(found.placements, found.eliminations)
