"""Whether a puzzle is laid out as its kind requires. Its geometry means nothing otherwise."""

from itertools import accumulate

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.geometry import cell_name, is_connected
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.translation import gettext as _

MOST_RULES = 1000
MOST_COST = 300_000


def check_shape(puzzle: Puzzle) -> None:
    """Raise `InvalidPuzzle` unless the cells, their values, regions and rules fit the kind."""
    size = puzzle.size
    if len(puzzle.givens) != size * size:
        raise InvalidPuzzle(
            _("it has %(count)d cells, but a %(kind)s puzzle has %(expected)d")
            % {"count": len(puzzle.givens), "kind": puzzle.kind, "expected": size * size}
        )
    for cell, digit in enumerate(puzzle.givens):
        if not 0 <= digit <= size:
            raise InvalidPuzzle(
                _("%(cell)s holds %(digit)d, but the digits run from 1 to %(size)d")
                % {"cell": cell_name(cell, size), "digit": digit, "size": size}
            )
    if puzzle.kind == "9x9" and puzzle.is_irregular:
        raise InvalidPuzzle(_("its regions are not the boxes of a 9x9 puzzle, so it is a jigsaw"))
    if puzzle.is_irregular:
        _check_pieces(puzzle.regions, size)
    if len(puzzle.rules) > MOST_RULES:
        raise InvalidPuzzle(_("it has over %(count)s rules") % {"count": f"{MOST_RULES:,}"})
    for rule in puzzle.rules:
        rule.check(puzzle.geometry)
    costs = (each.cost(size) for rule in puzzle.rules for each in rule.constraints(puzzle.geometry))
    if any(so_far > MOST_COST for so_far in accumulate(costs)):
        raise InvalidPuzzle(
            _("its rules are too many or too long for the solver to check within its time limit")
        )


def _check_pieces(regions: tuple[int, ...], size: int) -> None:
    if len(regions) != size * size or set(regions) != set(range(size)):
        raise InvalidPuzzle(
            _("a jigsaw must be cut into %(size)d pieces that cover the grid") % {"size": size}
        )
    for region in range(size):
        piece = [cell for cell, owner in enumerate(regions) if owner == region]
        first = cell_name(piece[0], size)
        if len(piece) != size:
            raise InvalidPuzzle(
                _("the piece at %(cell)s has %(count)d cells instead of %(size)d")
                % {"cell": first, "count": len(piece), "size": size}
            )
        if not is_connected(piece, size):
            raise InvalidPuzzle(_("the piece at %(cell)s is not connected") % {"cell": first})
