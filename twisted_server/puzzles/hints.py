"""The way to the next digit."""

from collections.abc import Sequence

from twisted_server.puzzles.explanations import explain
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.shortening import short_way
from twisted_server.puzzles.step import Step
from twisted_server.puzzles.steps import steps_with_boards
from twisted_server.puzzles.techniques.technique import Finding
from twisted_server.translation import ngettext

MOST_STEPS = 30


def next_steps(
    puzzle: Puzzle, grid: Sequence[int], solution: Sequence[int] | None = None
) -> list[tuple[Step, str]]:
    """The steps up to the first that places a digit, each with its explanation."""
    taken = []
    for step, board in steps_with_boards(puzzle, grid, solution):
        taken.append((step, board))
        if step.placements:
            break
    if not (puzzle.rules and taken):
        return [(step, explain(puzzle, grid, step)) for step, _board in taken]
    way = short_way(taken)
    untold = way[: 1 - MOST_STEPS] if len(way) > MOST_STEPS else []
    told = [(step, explain(puzzle, grid, step)) for step in way[len(untold) :]]
    return [_as_one(untold), *told] if untold else told


def _as_one(untold: list[Step]) -> tuple[Step, str]:
    """The first digit of a very hard variant can take hundreds of steps."""
    marks = tuple(sorted(mark for step in untold for mark in step.eliminations))
    cells, digits = (tuple(sorted(set(part))) for part in zip(*marks, strict=True))
    text = ngettext(
        "The next digit is hard to find. To save time, %(count)d early step is taken for you: "
        "it rules out the digits shown.",
        "The next digit is hard to find. To save time, %(count)d early steps are taken at once: "
        "they rule out the digits shown.",
        len(untold),
    )
    step = Step.of(untold[0].technique, Finding(cells, digits, eliminations=marks))
    return step, text % {"count": len(untold)}
