"""How hard a puzzle is: the hardest technique that it needs, and the work of finding the steps."""

from collections.abc import Iterable
from math import floor, sqrt

from twisted_server.puzzles.puzzle import DIFFICULTIES, Difficulty, GradedPuzzle, Puzzle
from twisted_server.puzzles.rounds import Round, rounds
from twisted_server.puzzles.solver import solve
from twisted_server.puzzles.techniques.registry import TECHNIQUES

# The work that puts a puzzle half way up its difficulty: about that of a typical 9x9.
TYPICAL_WORK: dict[Difficulty, float] = {
    "easy": 40,
    "medium": 300,
    "hard": 800,
    "expert": 7_000,
    "extreme": 25_000,
}


def grade(puzzle: Puzzle) -> GradedPuzzle:
    """Raises `InvalidPuzzle` unless the puzzle has exactly one solution."""
    return rated(puzzle, solve(puzzle))


def rated(puzzle: Puzzle, solution: tuple[int, ...]) -> GradedPuzzle:
    """The rating's whole part, 1 to 5, is the difficulty, and its fraction rises with the work."""
    its_rounds = list(rounds(puzzle, TECHNIQUES))
    difficulty = _hardest(its_rounds)
    work = sum(map(_work, its_rounds))
    thousandths = floor(1000 * work / (work + TYPICAL_WORK[difficulty]))
    rating = round(DIFFICULTIES.index(difficulty) + 1 + thousandths / 1000, 3)
    return GradedPuzzle(puzzle, solution, difficulty, rating)


def difficulty_up_to(puzzle: Puzzle, ceiling: Difficulty) -> Difficulty | None:
    """The difficulty of a puzzle known to be valid, or None if it is above the ceiling.

    Quicker than `grade`: it tries no harder technique, and being stuck is enough to be extreme.
    """
    allowed = DIFFICULTIES[: DIFFICULTIES.index(ceiling) + 1]
    techniques = [
        each for each in TECHNIQUES if each.difficulty in allowed and each.difficulty != "extreme"
    ]
    difficulty = _hardest(rounds(puzzle, techniques))
    return difficulty if difficulty in allowed else None


def _hardest(its_rounds: Iterable[Round]) -> Difficulty:
    return DIFFICULTIES[
        max((DIFFICULTIES.index(each.difficulty) for each in its_rounds), default=0)
    ]


def _work(round_: Round) -> float:
    """One hard step costs more than a few easy ones, and most when there is little else to find."""
    return round_.effort * sqrt(round_.effort) * sqrt(round_.empty_cells / round_.choices)
