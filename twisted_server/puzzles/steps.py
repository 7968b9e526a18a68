"""A solve as a person would do it: always the easiest step that the board shows."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from twisted_server.puzzles.board import Board
from twisted_server.puzzles.layout import Mark
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.solver import solve
from twisted_server.puzzles.techniques.registry import TECHNIQUES
from twisted_server.puzzles.techniques.technique import Finding, Technique
from twisted_server.puzzles.techniques.trial import trial_and_error


class Step(Struct, frozen=True):
    technique: Technique
    cells: tuple[int, ...]  # the pattern to look at; a chain's cells are in order
    digits: tuple[int, ...]
    placements: tuple[Mark, ...]
    eliminations: tuple[Mark, ...]
    effort: float  # where the easiest single costs 1
    found: Finding

    def relies_on(self, mark: Mark) -> bool:
        """Whether it may hold only because this pencil mark is gone."""
        found, (cell, digit) = self.found, mark
        if found.rule or found.leftover:
            return found.reads_marks and cell in self.cells
        if self.placements and self.technique.difficulty == "easy":
            return cell in self.cells and (len(self.cells) == 1 or digit in self.digits)
        return cell in self.cells or digit in self.digits or self.technique.difficulty == "extreme"


def steps(
    puzzle: Puzzle, grid: Sequence[int] | None = None, solution: Sequence[int] | None = None
) -> Iterator[Step]:
    """The steps to the solution, from the givens or from a correct, partly filled grid.

    Without a `solution` it raises `InvalidPuzzle` as `solve` does. Raises `ValueError` for a grid
    with a mistake.
    """
    solution = solution or solve(puzzle)
    if grid is None:
        grid = puzzle.givens
    if len(grid) != len(solution) or any(
        digit not in (0, right) for digit, right in zip(grid, solution, strict=True)
    ):
        raise ValueError("the grid does not agree with the puzzle's solution")
    known = [given or digit for given, digit in zip(puzzle.givens, grid, strict=True)]
    board = Board.of(puzzle.regions, known, puzzle.rules)
    every_step = _steps_from(board, (*TECHNIQUES, trial_and_error(solution)))
    return _when_needed(every_step) if board.layout.conditions else every_step


def _steps_from(board: Board, techniques: Sequence[Technique]) -> Iterator[Step]:
    while board.empty_cells:
        technique, found = next(
            (technique, found) for technique in techniques for found in technique.find(board)
        )
        if found.rule and not found.digits:
            technique = replace(technique, name=found.rule.deduction or found.rule.noun)
        digits = found.digits or tuple(sorted({digit for _cell, digit in found.eliminations}))
        effort = technique.effort * found.links
        yield Step(
            technique, found.cells, digits, found.placements, found.eliminations, effort, found
        )
        board = board.after(found.placements, found.eliminations)


def _when_needed(every_step: Iterator[Step]) -> Iterator[Step]:
    """Rules remove marks all over the grid. Hold each such step back until a digit needs it."""
    held: list[Step] = []
    for step in every_step:
        if not step.placements:
            held.append(step)
            continue
        needed = [step]
        spare: list[Step] = []
        for earlier in reversed(held if step.found.reads_marks else ()):
            marks = earlier.eliminations
            is_needed = any(later.relies_on(mark) for later in needed for mark in marks)
            (needed if is_needed else spare).append(earlier)
        yield from reversed(needed)
        if step.found.reads_marks:
            held = spare[::-1]
