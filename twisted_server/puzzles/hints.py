"""The way to the next digit, in words."""

from collections.abc import Sequence

from twisted_server.puzzles.puzzle import SYMBOLS, Puzzle
from twisted_server.puzzles.steps import Step, steps
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop, ngettext

_CELLS_NAMED = 4
_HIDDEN_SINGLE_IN = {
    "row": gettext_noop("In its row, %(digit)s can go nowhere but in %(cell)s."),
    "column": gettext_noop("In its column, %(digit)s can go nowhere but in %(cell)s."),
    "box": gettext_noop("In its box, %(digit)s can go nowhere but in %(cell)s."),
    "piece": gettext_noop("In its piece, %(digit)s can go nowhere but in %(cell)s."),
}


def next_steps(
    puzzle: Puzzle, grid: Sequence[int], solution: Sequence[int] | None = None
) -> list[tuple[Step, str]]:
    """The steps up to the first that places a digit, each with its explanation."""
    explained = []
    for step in steps(puzzle, grid, solution):
        explained.append((step, _explain(puzzle, step)))
        if step.placements:
            break
    return explained


def _explain(puzzle: Puzzle, step: Step) -> str:
    name, title = step.technique.name, step.technique.title
    if step.placements:
        cell, digit = step.placements[0]
        parts = {"technique": title, "cell": _place(puzzle, cell), "digit": SYMBOLS[digit]}
        if name.startswith("hidden single"):
            return _(_HIDDEN_SINGLE_IN[_house(puzzle, step.cells)]) % parts
        if name == "naked single":
            return _("Every digit but %(digit)s is ruled out for %(cell)s.") % parts
        return _("By %(technique)s, %(cell)s must be %(digit)s.") % parts
    cells, removed = zip(*step.eliminations, strict=True)
    return _(
        "%(technique)s on %(digits)s, in %(pattern)s, rules out %(removed)s for %(cells)s."
    ) % {
        "technique": title[0].upper() + title[1:],
        "digits": _listed([SYMBOLS[digit] for digit in step.digits]),
        "pattern": _places(puzzle, step.cells),
        "removed": _listed(sorted({SYMBOLS[digit] for digit in removed})),
        "cells": _places(puzzle, list(dict.fromkeys(cells))),
    }


def _house(puzzle: Puzzle, cells: Sequence[int]) -> str:
    if len({puzzle.regions[cell] for cell in cells}) == 1:
        return "piece" if puzzle.kind == "jigsaw" else "box"
    return "row" if len({cell // puzzle.size for cell in cells}) == 1 else "column"


def _place(puzzle: Puzzle, cell: int) -> str:
    row, column = divmod(cell, puzzle.size)
    return _("row %(row)d column %(column)d") % {"row": row + 1, "column": column + 1}


def _places(puzzle: Puzzle, cells: Sequence[int]) -> str:
    if len(cells) > _CELLS_NAMED:
        return ngettext("%(count)d cell", "%(count)d cells", len(cells)) % {"count": len(cells)}
    return _listed([_place(puzzle, cell) for cell in cells])


def _listed(items: list[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return _("%(others)s and %(last)s") % {"others": ", ".join(items[:-1]), "last": items[-1]}
