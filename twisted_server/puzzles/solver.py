"""The one solution of a puzzle, or the reason why it has not exactly one."""

from collections.abc import Iterable, Sequence
from itertools import islice

from twisted_server.puzzles.board import Board
from twisted_server.puzzles.conflicts import breaking
from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.exact_cover import cover_of
from twisted_server.puzzles.geometry import cell_name
from twisted_server.puzzles.proof import sat
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.search import OutOfBudget, Search
from twisted_server.puzzles.shape import check_shape
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop

GUESSES = 50_000  # a few seconds on a 16x16, where real puzzles take some hundreds

_CLASH_IN = {
    "row": gettext_noop(
        "its clues clash: %(digit)d is twice in one row, at %(one)s and at %(other)s"
    ),
    "column": gettext_noop(
        "its clues clash: %(digit)d is twice in one column, at %(one)s and at %(other)s"
    ),
    "box": gettext_noop(
        "its clues clash: %(digit)d is twice in one box, at %(one)s and at %(other)s"
    ),
    "piece": gettext_noop(
        "its clues clash: %(digit)d is twice in one piece, at %(one)s and at %(other)s"
    ),
}


def solve(puzzle: Puzzle, guesses: int = GUESSES) -> tuple[int, ...]:
    """Return the solution, proved to be the only one, or raise `InvalidPuzzle` with the cause."""
    check_shape(puzzle)
    _check_clues(puzzle)
    solutions = _by_sat(puzzle) if puzzle.rules else _by_search(puzzle, guesses)
    if not solutions:
        raise InvalidPuzzle(_("it has no solution"))
    if len(solutions) > 1:
        cell, one, other = next(
            (cell, one, other)
            for cell, (one, other) in enumerate(zip(*solutions, strict=True))
            if one != other
        )
        raise InvalidPuzzle(
            _("it has more than one solution: %(cell)s can be %(low)d or %(high)d")
            % {
                "cell": cell_name(cell, puzzle.size),
                "low": min(one, other),
                "high": max(one, other),
            }
        )
    return solutions[0]


def _by_search(puzzle: Puzzle, guesses: int) -> list[tuple[int, ...]]:
    cover = cover_of(puzzle.regions)
    completions = Search(cover, guesses).completions(cover.state_of(puzzle.givens))
    try:
        return [filled(puzzle.givens, found, puzzle.size) for found in islice(completions, 2)]
    except OutOfBudget:
        raise InvalidPuzzle(
            _("the solver's budget of %(count)s guesses ran out before it could check this puzzle")
            % {"count": f"{guesses:,}"}
        ) from None


def _by_sat(puzzle: Puzzle) -> list[tuple[int, ...]]:
    for rule in puzzle.rules:
        if broken := breaking(rule, puzzle, puzzle.givens):
            parts = {"rule": rule.name, "cell": cell_name(min(broken), puzzle.size)}
            raise InvalidPuzzle(_("its clue at %(cell)s breaks its rule “%(rule)s”") % parts)
    try:
        return list(islice(sat.solutions(Board.of(puzzle.regions, puzzle.givens, puzzle.rules)), 2))
    except OutOfBudget:
        raise InvalidPuzzle(
            _("the solver reached its time limit before it could check this puzzle")
        ) from None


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
                region = "piece" if puzzle.is_irregular else "box"
                clash = _CLASH_IN[("row", "column", region)[house // size]]
                cells = {"one": cell_name(other, size), "other": cell_name(cell, size)}
                raise InvalidPuzzle(_(clash) % {"digit": digit, **cells})
