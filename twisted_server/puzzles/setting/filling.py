"""A random full grid that obeys some rules."""

from itertools import product
from random import Random

from twisted_server.puzzles.bits import members
from twisted_server.puzzles.board import Board
from twisted_server.puzzles.constraints import Chain
from twisted_server.puzzles.proof.settling import settled
from twisted_server.puzzles.rules import Rule
from twisted_server.puzzles.search import OutOfBudget, Search
from twisted_server.puzzles.solver import filled

# For each cell. A search that takes more is lost, and starting again is quicker.
QUICK_GUESSES = 100
THOROUGH_GUESSES = 3


def random_solution(
    regions: tuple[int, ...], rules: tuple[Rule, ...], rng: Random
) -> tuple[int, ...] | None:
    """None if there is none, or if the first guesses were unlucky."""
    board = Board.of(regions, [0] * len(regions), rules)
    constraints = [condition.constraint for _rule, condition in board.layout.conditions]
    pairs = [each for each in constraints if isinstance(each, Chain) and len(each.cells) == 2]
    return _by_search(board, pairs, rng) if pairs == constraints else _by_settling(board, rng)


def _by_search(board: Board, pairs: list[Chain], rng: Random) -> tuple[int, ...] | None:
    """The exact cover can hold conditions on two cells, and guesses far faster."""
    layout = board.layout
    cover = layout.cover.excluding(
        (layout.candidate_of(pair.cells[0], first), layout.candidate_of(pair.cells[1], then))
        for pair in pairs
        for first, then in product(layout.digits, repeat=2)
        if not pair.successors[first] >> then & 1
    )
    try:
        placed = next(Search(cover, QUICK_GUESSES * len(board.grid), rng).completions(board.state))
    except (OutOfBudget, StopIteration):
        return None
    return filled(board.grid, placed, layout.size)


def _by_settling(start: Board, rng: Random) -> tuple[int, ...] | None:
    untried = [start]
    for _guess in range(THOROUGH_GUESSES * len(start.grid)):
        if not untried:
            break
        if not (board := settled(untried.pop())):
            continue
        if not board.empty:
            return board.grid
        marks, first = board.marks, board.empty & board.layout.ruled_cells
        cell = min(members(first or board.empty), key=lambda each: marks[each].bit_count())
        guess = [(cell, rng.choice(members(marks[cell])))]
        untried += board.after((), guess), board.after(guess, ())
    return None
