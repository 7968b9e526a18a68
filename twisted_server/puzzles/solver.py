"""The one solution of a puzzle, or the reason why it has not exactly one."""

from collections.abc import Iterable, Sequence
from itertools import islice

from twisted_server.puzzles.cover import cover_of
from twisted_server.puzzles.puzzle import InvalidPuzzle, Puzzle
from twisted_server.puzzles.search import OutOfBudget, Search
from twisted_server.puzzles.shape import cell_name, check_shape

GUESSES = 50_000  # a few seconds on a 16x16, where real puzzles take some hundreds


def solve(puzzle: Puzzle, guesses: int = GUESSES) -> tuple[int, ...]:
    """Return the solution, proved to be the only one, or raise `InvalidPuzzle` with the cause."""
    check_shape(puzzle)
    _check_clues(puzzle)
    cover = cover_of(puzzle.regions)
    completions = Search(cover, guesses).completions(cover.state_of(puzzle.givens))
    try:
        solutions = [filled(puzzle.givens, found, puzzle.size) for found in islice(completions, 2)]
    except OutOfBudget:
        raise InvalidPuzzle(
            f"the solver's budget of {guesses:,} guesses ran out before it could check this puzzle"
        ) from None
    if not solutions:
        raise InvalidPuzzle("it has no solution")
    if len(solutions) > 1:
        cell, one, other = next(
            (cell, one, other)
            for cell, (one, other) in enumerate(zip(*solutions, strict=True))
            if one != other
        )
        raise InvalidPuzzle(
            f"it has more than one solution: {cell_name(cell, puzzle.size)} "
            f"can be {min(one, other)} or {max(one, other)}"
        )
    return solutions[0]


def filled(grid: Sequence[int], candidates: Iterable[int], size: int) -> tuple[int, ...]:
    """The grid with these candidates placed."""
    digits = list(grid)
    for candidate in candidates:
        digits[candidate // size] = candidate % size + 1
    return tuple(digits)


def _check_clues(puzzle: Puzzle) -> None:
    size, houses_of = puzzle.size, puzzle.geometry.houses_of
    first_cell: dict[tuple[int, int], int] = {}
    for cell, digit in enumerate(puzzle.givens):
        for house in houses_of[cell] if digit else ():
            other = first_cell.setdefault((house, digit), cell)
            if other != cell:
                region = "piece" if puzzle.kind == "jigsaw" else "box"
                raise InvalidPuzzle(
                    f"its clues clash: {digit} is twice in one "
                    f"{('row', 'column', region)[house // size]}, "
                    f"at {cell_name(other, size)} and at {cell_name(cell, size)}"
                )
