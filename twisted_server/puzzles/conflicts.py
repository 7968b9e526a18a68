"""The digits on a grid that break its rules. The browser finds the same ones as a player types."""

from collections.abc import Iterable, Sequence

from twisted_server.puzzles.constraints import Constraint, Distinct
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.rules import Rule


def conflicts(puzzle: Puzzle, grid: Sequence[int]) -> set[int]:
    """Each constraint is judged alone, so this gives away no more than the rules say."""
    broken = _breaking(map(Distinct, puzzle.geometry.houses), grid, puzzle.size)
    return broken.union(*(breaking(rule, puzzle, grid) for rule in puzzle.rules))


def breaking(rule: Rule, puzzle: Puzzle, grid: Sequence[int]) -> set[int]:
    return _breaking(rule.constraints(puzzle.geometry), grid, puzzle.size)


def _breaking(constraints: Iterable[Constraint], grid: Sequence[int], size: int) -> set[int]:
    return {
        cell
        for constraint in constraints
        for cell in constraint.broken([grid[cell] for cell in constraint.cells], size)
    }
