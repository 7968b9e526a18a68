"""Whether a puzzle is laid out as its kind requires. Its geometry means nothing otherwise."""

from collections.abc import Collection, Iterator

from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.puzzle import BOXES, InvalidPuzzle, Puzzle
from twisted_server.translation import gettext as _


def check_shape(puzzle: Puzzle) -> None:
    """Raise `InvalidPuzzle` unless the cells, their values and the regions fit the kind."""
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
    if puzzle.kind == "jigsaw":
        _check_pieces(puzzle.regions, size)
        return
    height, width = BOXES[puzzle.kind]
    if puzzle.regions not in (box_regions(height, width), box_regions(width, height)):
        raise InvalidPuzzle(
            _("its regions are not the boxes of a %(kind)s puzzle, %(height)d by %(width)d cells")
            % {"kind": puzzle.kind, "height": height, "width": width}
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


def is_connected(cells: Collection[int], size: int) -> bool:
    unreached = set(cells)
    frontier = [unreached.pop()]
    while frontier:
        reached = unreached.intersection(neighbours(frontier.pop(), size))
        unreached -= reached
        frontier.extend(reached)
    return not unreached


def neighbours(cell: int, size: int) -> Iterator[int]:
    """The cells that share an edge with this one."""
    row, column = divmod(cell, size)
    if row > 0:
        yield cell - size
    if column > 0:
        yield cell - 1
    if column < size - 1:
        yield cell + 1
    if row < size - 1:
        yield cell + size


def cell_name(cell: int, size: int) -> str:
    return _("row %(row)d, column %(column)d") % {
        "row": cell // size + 1,
        "column": cell % size + 1,
    }
