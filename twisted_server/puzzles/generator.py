"""New puzzles of a requested grade.

For a classic one: fill a grid, take clues away, and put some back if it is too hard. Variants are
made in `setting`.
"""

from random import Random

from msgspec.structs import replace

from twisted_server.puzzles.exact_cover import cover_of
from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.grader import difficulty_up_to, grade, rated
from twisted_server.puzzles.grades import check_reachable
from twisted_server.puzzles.pieces import random_pieces
from twisted_server.puzzles.puzzle import BOXES, SIZES, Difficulty, GradedPuzzle, Kind, Puzzle
from twisted_server.puzzles.search import OutOfBudget, Search
from twisted_server.puzzles.setting.clues import has_one_solution, needs_no_clues, with_clues
from twisted_server.puzzles.setting.marks import MARKINGS, WITHOUT_CLUES
from twisted_server.puzzles.solver import filled
from twisted_server.translation import gettext as _

# How many grids to try. Each is many times what the kind's rarest grade takes on average.
ATTEMPTS: dict[Kind, int] = {
    "4x4": 100,
    "6x6": 20_000,
    "8x8": 3_000,
    "9x9": 1_000,
    "12x12": 200,
    "16x16": 60,
    "jigsaw": 500,
}
ATTEMPTS_AT_A_VARIANT = 1_000
GUESSES_TO_FILL = 500
GUESSES_TO_REMOVE_A_CLUE = 30
# An easy puzzle keeps this share of its cells: a bare grid is slow work even with singles alone.
EASY_CLUES = (0.36, 0.48)


class GenerationFailed(RuntimeError):
    """The budget ran out. Another seed will very likely succeed."""


def generate(
    kind: Kind, difficulty: Difficulty, rng: Random, variant: str = "classic"
) -> GradedPuzzle:
    """A puzzle of exactly this grade. The same state of `rng` gives the same puzzle."""
    check_reachable(kind, difficulty, variant)
    attempts = ATTEMPTS[kind] if variant == "classic" else ATTEMPTS_AT_A_VARIANT
    for _attempt in range(attempts):
        if not (full := full_grid(kind, rng)):
            continue
        if variant == "classic":
            graded = _classic(full, difficulty, rng)
        else:
            graded = _variant(full, variant, difficulty, rng)
        if graded:
            return graded
    raise GenerationFailed(
        _("found no %(difficulty)s %(kind)s puzzle in %(count)s attempts")
        % {"difficulty": difficulty, "kind": kind, "count": f"{attempts:,}"}
    )


def _classic(full: Puzzle, difficulty: Difficulty, rng: Random) -> GradedPuzzle | None:
    share = rng.uniform(*EASY_CLUES) if difficulty == "easy" else 0
    sparse = remove_clues(full, rng, fewest_clues=round(share * len(full.givens)))
    puzzle = _add_clues_until(sparse, full.givens, difficulty, rng)
    return grade(puzzle) if puzzle else None


def _variant(
    full: Puzzle, variant: str, difficulty: Difficulty, rng: Random
) -> GradedPuzzle | None:
    if not (marked := MARKINGS[variant](full, difficulty, rng)):
        return None
    if variant not in WITHOUT_CLUES or difficulty == "easy":
        puzzle = with_clues(marked, difficulty, rng)
    elif needs_no_clues(marked, difficulty):
        puzzle = replace(marked, givens=(0,) * len(marked.givens))
    else:
        return None
    if has_one_solution(replace(puzzle, rules=())):
        return None  # its rules would be mere decoration
    graded = rated(puzzle, marked.givens)
    return graded if graded.difficulty == difficulty else None


def full_grid(kind: Kind, rng: Random) -> Puzzle | None:
    """A random solved grid, or None if the pieces or the first guesses were unlucky."""
    size = SIZES[kind]
    regions = random_pieces(rng) if kind == "jigsaw" else box_regions(*BOXES[kind])
    cover = cover_of(regions)
    try:
        placed = next(Search(cover, GUESSES_TO_FILL, rng).completions(cover.empty_grid))
    except (OutOfBudget, StopIteration):
        return None
    return Puzzle(kind, filled([0] * size * size, placed, size), regions)


def remove_clues(full: Puzzle, rng: Random, fewest_clues: int = 0) -> Puzzle:
    """Take away, in random order, each clue that the solution is proved not to need."""
    cover, size = cover_of(full.regions), full.size
    clues = [cell * size + digit - 1 for cell, digit in enumerate(full.givens)]
    rng.shuffle(clues)
    states = [cover.empty_grid]  # states[n] has the first n clues placed
    for clue in clues:
        states.append(states[-1] & cover.after_placing[clue])
    kept: list[int] = []
    after_kept = cover.empty_grid
    while clues and len(clues) + len(kept) > fewest_clues:
        clue = clues.pop()
        with_another_digit = cover.without(states[len(clues)] & after_kept, clue)
        if _may_have_a_solution(Search(cover, GUESSES_TO_REMOVE_A_CLUE), with_another_digit):
            kept.append(clue)
            after_kept &= cover.after_placing[clue]
    return replace(full, givens=filled([0] * size * size, clues + kept, size))


def _may_have_a_solution(search: Search, state: int) -> bool:
    try:
        return next(search.completions(state), None) is not None
    except OutOfBudget:
        return True


def _add_clues_until(
    puzzle: Puzzle, solution: tuple[int, ...], wanted: Difficulty, rng: Random
) -> Puzzle | None:
    """Put clues back until the grade is right, passing over any that gives too much away."""
    if difficulty := difficulty_up_to(puzzle, wanted):
        return puzzle if difficulty == wanted else None
    empty = [cell for cell, digit in enumerate(puzzle.givens) if not digit]
    for cell in rng.sample(empty, len(empty)):
        givens = (*puzzle.givens[:cell], solution[cell], *puzzle.givens[cell + 1 :])
        easier = replace(puzzle, givens=givens)
        difficulty = difficulty_up_to(easier, wanted)
        if difficulty == wanted:
            return easier
        if difficulty is None:
            puzzle = easier
    return None
