"""The clues that bring a marked grid to a grade, in pairs that are opposite each other."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from twisted_server.puzzles.board import Board
from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.geometry import Cells
from twisted_server.puzzles.proof.settling import settled
from twisted_server.puzzles.puzzle import DIFFICULTIES, Difficulty, Puzzle
from twisted_server.puzzles.setting.symmetry import half_turn, orbits
from twisted_server.puzzles.solver import solve
from twisted_server.puzzles.techniques.registry import TECHNIQUES

# An easy puzzle has clues in at least this share of its cells, so that it is quick to begin.
EASY_CLUES = 0.25


def with_clues(solved: Puzzle, wanted: Difficulty, rng: Random) -> Puzzle:
    """No harder than `wanted`, and with no clue to spare unless it is easy. It may be easier."""
    pairs = orbits(half_turn(solved.size))
    rng.shuffle(pairs)
    clues: list[Cells] = []
    board = _as_far_as(_start(solved, clues), wanted)
    for pair in pairs:
        if unknown := [(cell, solved.givens[cell]) for cell in pair if not board.grid[cell]]:
            clues.append(pair)
            board = _as_far_as(board.after(unknown, ()), wanted)
    # The last pair was needed even with all the others.
    for pair in clues[: None if wanted == "extreme" else -1]:
        fewer = [each for each in clues if each != pair]
        if _is_solvable(solved, fewer, wanted):
            clues = fewer
    if wanted == "easy":
        spare = [pair for pair in pairs if pair not in clues]
        clues += spare[: max(0, round(EASY_CLUES * len(pairs)) - len(clues))]
    return _keeping(solved, clues)


def needs_no_clues(solved: Puzzle, wanted: Difficulty) -> bool:
    return _is_solvable(solved, [], wanted)


def _is_solvable(solved: Puzzle, clues: list[Cells], ceiling: Difficulty) -> bool:
    return (
        has_one_solution(_keeping(solved, clues))
        if ceiling == "extreme"
        else not _as_far_as(_start(solved, clues), ceiling).empty
    )


def has_one_solution(puzzle: Puzzle) -> bool:
    try:
        solve(puzzle)
    except InvalidPuzzle:
        return False
    return True


def _keeping(solved: Puzzle, clues: Iterable[Cells]) -> Puzzle:
    kept = {cell for pair in clues for cell in pair}
    givens = (digit if cell in kept else 0 for cell, digit in enumerate(solved.givens))
    return replace(solved, givens=tuple(givens))


def _start(solved: Puzzle, clues: Iterable[Cells]) -> Board:
    return Board.of(solved.regions, _keeping(solved, clues).givens, solved.rules)


def _as_far_as(board: Board, ceiling: Difficulty) -> Board:
    """What the techniques reach. An extreme puzzle is made from a medium one, by proof alone."""
    allowed = DIFFICULTIES[: 2 if ceiling == "extreme" else DIFFICULTIES.index(ceiling) + 1]
    techniques = [
        each for each in TECHNIQUES if each.difficulty in allowed and not each.assumes_one_solution
    ]
    while True:
        if ceiling != "easy":
            board = settled(board) or board  # takes the commonest steps much faster
        findings = next(filter(None, (list(each.find(board)) for each in techniques)), None)
        if not findings:
            return board
        board = board.after(
            (mark for found in findings for mark in found.placements),
            (mark for found in findings for mark in found.eliminations),
        )
