"""Traces the border of a set of cells."""

from typing import NamedTuple

from twisted_server.puzzles.drawing.marks import HALF, SIDES, Point, centre, moved
from twisted_server.puzzles.geometry import Cells

_LEFT = 3


class Border(NamedTuple):
    first_cell: int
    corners: list[Point]
    is_hole: bool


def neighbour(cell: int, side: int, size: int) -> int:
    """The cell beyond that side, or -1 at the grid's edge."""
    right, down = SIDES[side]
    column, row = cell % size + right, cell // size + down
    return row * size + column if 0 <= column < size and 0 <= row < size else -1


def borders(cells: Cells, size: int, inset: int) -> list[Border]:
    """One round each connected piece, and one round each hole, `inset` from the cells' edges."""
    found = []
    walked = set()
    for first in sorted(cells):
        if (first, _LEFT) in walked or neighbour(first, _LEFT, size) in cells:
            continue
        corners, right_turns = [], 0
        cell, side = first, _LEFT
        while (cell, side) not in walked:
            walked.add((cell, side))
            onward = (side + 1) % 4
            on_side = moved(centre(cell, size), SIDES[side], HALF - inset)
            ahead = neighbour(cell, onward, size)
            if ahead not in cells:
                corners.append(moved(on_side, SIDES[onward], HALF - inset))
                side, right_turns = onward, right_turns + 1
            elif neighbour(ahead, side, size) in cells:
                corners.append(moved(on_side, SIDES[onward], HALF + inset))
                cell, side = neighbour(ahead, side, size), (side + 3) % 4
                right_turns -= 1
            else:
                cell = ahead
        found.append(Border(first, corners, is_hole=right_turns < 0))
    return found


def pieces(cells: Cells, size: int) -> list[int]:
    """The first cell of each connected piece."""
    return [each.first_cell for each in borders(cells, size, 0) if not each.is_hole]
