"""Puzzles with rules, for tests that need some in a bank."""

from msgspec.structs import replace

from tests.support.puzzles import samples
from twisted_server.puzzles.puzzle import GradedPuzzle, Puzzle
from twisted_server.puzzles.rules import arranged
from twisted_server.puzzles.rules.cage import Cage
from twisted_server.puzzles.rules.parity import Even, Odd


def killers(count, kind="4x4"):
    """They have no clues, so only their rules tell them apart. Each cell is a cage."""
    solutions = list(dict.fromkeys(each.solution for each in samples(kind, 2 * count)))[:count]
    return [_killer(kind, solution) for solution in solutions]


def mixture(kind="4x4", **description):
    """A killer with an odd or even cell too."""
    (killer,) = killers(1, kind)
    parity = Odd if killer.solution[0] % 2 else Even
    rules = arranged([*killer.puzzle.rules, parity((0,))])
    return replace(killer, puzzle=replace(killer.puzzle, rules=rules, **description))


def _killer(kind, solution):
    cages = arranged(Cage((cell,), digit) for cell, digit in enumerate(solution))
    puzzle = replace(Puzzle.with_boxes(kind, [0] * len(solution)), rules=cages)
    return GradedPuzzle(puzzle, solution, "easy", 1.0)
