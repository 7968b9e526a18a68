"""How hard a puzzle is: the hardest technique that it needs, and the work of finding the steps."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from twisted_server.puzzles.board import Board
from twisted_server.puzzles.puzzle import DIFFICULTIES, Difficulty, GradedPuzzle, Puzzle
from twisted_server.puzzles.solver import solve
from twisted_server.puzzles.techniques import trial
from twisted_server.puzzles.techniques.ladder import LADDER
from twisted_server.puzzles.techniques.technique import Technique

# Bounds the time that grading takes. By then the difficulty is settled and the rating near the top.
MOST_EXTREME_ROUNDS = 8


class Round(Struct, frozen=True):
    """All the steps that the easiest usable technique offers at one moment.

    Taking them together leaves no choice to make, so a disguise cannot change the grade.
    """

    difficulty: Difficulty
    effort: float
    choices: int
    empty_cells: int


def grade(puzzle: Puzzle) -> GradedPuzzle:
    """Raises `InvalidPuzzle` unless the puzzle has exactly one solution."""
    solution = solve(puzzle)
    rounds = list(_rounds(puzzle, LADDER))
    difficulty = _hardest(rounds)
    work = sum(r.effort * r.empty_cells / r.choices for r in rounds) / len(solution)
    return GradedPuzzle(
        puzzle, solution, difficulty, DIFFICULTIES.index(difficulty) + 1 + work / (work + 50)
    )


def difficulty_up_to(puzzle: Puzzle, ceiling: Difficulty) -> Difficulty | None:
    """The difficulty of a puzzle known to be valid, or None if it is above the ceiling.

    Quicker than `grade`: it tries no harder technique, nor any extreme one.
    """
    allowed = set(DIFFICULTIES[: DIFFICULTIES.index(ceiling) + 1]) - {"extreme"}
    difficulty = _hardest(list(_rounds(puzzle, [t for t in LADDER if t.difficulty in allowed])))
    return difficulty if difficulty in allowed or ceiling == "extreme" else None


def _hardest(rounds: Sequence[Round]) -> Difficulty:
    return DIFFICULTIES[max((DIFFICULTIES.index(each.difficulty) for each in rounds), default=0)]


def _rounds(puzzle: Puzzle, ladder: Sequence[Technique]) -> Iterator[Round]:
    board = Board.of(puzzle.regions, puzzle.givens)
    extreme_rounds = 0
    while (empty_cells := board.empty_cells) and extreme_rounds < MOST_EXTREME_ROUNDS:
        for technique in ladder:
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
