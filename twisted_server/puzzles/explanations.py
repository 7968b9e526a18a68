"""A step, in words."""

from collections.abc import Sequence

from twisted_server.puzzles.bits import members
from twisted_server.puzzles.layout import Mark, layout_of
from twisted_server.puzzles.leftovers import Leftover
from twisted_server.puzzles.puzzle import SYMBOLS, Puzzle
from twisted_server.puzzles.step import Step
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop, ngettext

_CELLS_NAMED = 4
_LOSSES_NAMED = 2
_HIDDEN_SINGLE_IN = {
    "row": gettext_noop("In its row, %(digit)s can go nowhere but in %(cell)s."),
    "column": gettext_noop("In its column, %(digit)s can go nowhere but in %(cell)s."),
    "box": gettext_noop("In its box, %(digit)s can go nowhere but in %(cell)s."),
    "piece": gettext_noop("In its piece, %(digit)s can go nowhere but in %(cell)s."),
    "other": gettext_noop(
        "These cells hold every digit once, and %(digit)s can go nowhere but in %(cell)s."
    ),
}


def explain(puzzle: Puzzle, grid: Sequence[int], step: Step) -> str:
    if step.placements:
        return " ".join([*_reminders(puzzle, grid, step), _placement(puzzle, step)])
    if leftover := step.found.leftover:
        return f"{_rule_of_45(puzzle, leftover)} {_losses(puzzle, step.eliminations)}"
    if rule := step.found.rule:
        parts = [rule.explanation(puzzle.size), _digit_within(step)]
        return " ".join([*filter(None, parts), _losses(puzzle, step.eliminations)])
    title = step.technique.title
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


def _placement(puzzle: Puzzle, step: Step) -> str:
    name, (cell, digit) = step.technique.name, step.placements[0]
    parts = {"cell": _place(puzzle, cell), "digit": SYMBOLS[digit]}
    if name.startswith("hidden single"):
        return _(_HIDDEN_SINGLE_IN[_house(puzzle, step.cells)]) % parts
    if name == "naked single":
        return _("Every digit but %(digit)s is ruled out for %(cell)s.") % parts
    parts["technique"] = step.technique.title
    return _("By %(technique)s, %(cell)s must be %(digit)s.") % parts


def _reminders(puzzle: Puzzle, grid: Sequence[int], step: Step) -> list[str]:
    """The rules without which a single would not follow from the digits on the grid."""
    if step.technique.difficulty != "easy":
        return []
    peers, size = puzzle.geometry.peers, puzzle.size
    unexplained = [
        (cell, digit)
        for cell in step.cells
        for digit in range(1, size + 1)
        if not grid[cell] and step.may_rely_on((cell, digit))
        if all(grid[peer] != digit for peer in peers[cell])
    ]
    sentences = (
        rule.sentence(size)
        for rule, group in layout_of(puzzle.regions, puzzle.rules).groups
        if any(
            cell in group and digit in map(grid.__getitem__, group) for cell, digit in unexplained
        )
    )
    return list(dict.fromkeys(sentences))


def _digit_within(step: Step) -> str:
    """For a digit that a rule must use. Either its own cells lose marks by that, or others do."""
    if not step.found.digits:
        return ""
    if step.eliminations[0][0] in step.cells:
        sentence = _("A row, column or region has room for its %(digit)s only in these cells.")
    else:
        sentence = _("One of these cells must be %(digit)s.")
    return sentence % {"digit": SYMBOLS[step.digits[0]]}


def _rule_of_45(puzzle: Puzzle, leftover: Leftover) -> str:
    size, area, cells = puzzle.size, members(leftover.area), leftover.condition.cells
    if cells[0] in area:
        sentence = _(
            "The digits in %(area)s add up to %(whole)d. "
            "Take away the sums that lie wholly inside, and %(total)d is left for %(cells)s."
        )
    else:
        sentence = _(
            "The digits in %(area)s add up to %(whole)d. "
            "The sums that cover them come to %(total)d more, which is in %(cells)s."
        )
    return sentence % {
        "area": _area(puzzle, area),
        "whole": len(area) * (size + 1) // 2,
        "total": leftover.total,
        "cells": _places(puzzle, cells),
    }


def _area(puzzle: Puzzle, cells: Sequence[int]) -> str:
    size = puzzle.size
    houses = len(cells) // size
    rows, columns = ({divmod(cell, size)[axis] + 1 for cell in cells} for axis in (0, 1))
    if len(rows) == houses:
        text = ngettext("row %(first)d", "rows %(first)d to %(last)d", houses)
        return text % {"first": min(rows), "last": max(rows)}
    if len(columns) == houses:
        text = ngettext("column %(first)d", "columns %(first)d to %(last)d", houses)
        return text % {"first": min(columns), "last": max(columns)}
    firsts = sorted({puzzle.regions[cell]: cell for cell in reversed(cells)}.values())
    if len(firsts) > houses:
        text = _("the extra region or diagonal that begins at %(cells)s")
    elif puzzle.is_irregular:
        text = ngettext(
            "the piece that begins at %(cells)s", "the pieces that begin at %(cells)s", houses
        )
    else:
        text = ngettext(
            "the box that begins at %(cells)s", "the boxes that begin at %(cells)s", houses
        )
    return text % {"cells": _places(puzzle, firsts[:houses])}


def _losses(puzzle: Puzzle, eliminations: Sequence[Mark]) -> str:
    lost: dict[int, list[int]] = {}
    for cell, digit in eliminations:
        lost.setdefault(cell, []).append(digit)
    losing: dict[str, list[int]] = {}
    for cell, digits in lost.items():
        losing.setdefault(_listed([SYMBOLS[digit] for digit in digits]), []).append(cell)
    if len(losing) > _LOSSES_NAMED:
        return _("That rules out the digits shown in %(cells)s.") % {
            "cells": _count_of_cells(len(lost))
        }
    losses = (
        _("%(digits)s for %(cells)s") % {"digits": digits, "cells": _places(puzzle, cells)}
        for digits, cells in losing.items()
    )
    return _("That rules out %(losses)s.") % {"losses": "; ".join(losses)}


def _house(puzzle: Puzzle, cells: Sequence[int]) -> str:
    if len({puzzle.regions[cell] for cell in cells}) == 1:
        return "piece" if puzzle.is_irregular else "box"
    if len({cell // puzzle.size for cell in cells}) == 1:
        return "row"
    return "column" if len({cell % puzzle.size for cell in cells}) == 1 else "other"


def _place(puzzle: Puzzle, cell: int) -> str:
    row, column = divmod(cell, puzzle.size)
    return _("row %(row)d column %(column)d") % {"row": row + 1, "column": column + 1}


def _places(puzzle: Puzzle, cells: Sequence[int]) -> str:
    if len(cells) > _CELLS_NAMED:
        return _count_of_cells(len(cells))
    return _listed([_place(puzzle, cell) for cell in cells])


def _count_of_cells(count: int) -> str:
    return ngettext("%(count)d cell", "%(count)d cells", count) % {"count": count}


def _listed(items: list[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return _("%(others)s and %(last)s") % {"others": ", ".join(items[:-1]), "last": items[-1]}
