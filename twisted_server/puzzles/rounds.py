"""A solve in rounds, each of which takes every step that the easiest usable technique offers.

Taking them together leaves no choice to make, so relabelling or turning a puzzle changes no round.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from twisted_server.puzzles.board import Board
from twisted_server.puzzles.puzzle import Difficulty, Puzzle
from twisted_server.puzzles.techniques import trial
from twisted_server.puzzles.techniques.technique import Technique

# Bounds the time that grading takes. By then the difficulty is settled and the rating is high.
MOST_EXTREME_ROUNDS = 8


class Round(Struct, frozen=True):
    difficulty: Difficulty
    effort: float  # of one step
    choices: int  # how many different steps there were to find
    empty_cells: int


def rounds(puzzle: Puzzle, techniques: Sequence[Technique]) -> Iterator[Round]:
    """If no technique applies, the last round is one of trial and error."""
    board = Board.of(puzzle.regions, puzzle.givens, puzzle.rules)
    extreme_rounds = 0
    while (empty_cells := board.empty_cells) and extreme_rounds < MOST_EXTREME_ROUNDS:
        for technique in techniques:
            if findings := list(technique.find(board)):
                break
        else:
            yield Round("extreme", trial.EFFORT, 1, empty_cells)
            return
        outcomes = {(found.placements, found.eliminations) for found in findings}
        effort = technique.effort * min(found.links for found in findings)
        yield Round(technique.difficulty, effort, len(outcomes), empty_cells)
        extreme_rounds += technique.difficulty == "extreme"
        board = board.after(
            (mark for placements, _ in outcomes for mark in placements),
            (mark for _, eliminations in outcomes for mark in eliminations),
        )
