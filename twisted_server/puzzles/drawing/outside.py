"""Clues outside the grid."""

from collections.abc import Iterator
from itertools import count

from twisted_server.puzzles.drawing.marks import (
    HALF,
    Box,
    Label,
    Mark,
    Path,
    Point,
    arrowhead,
    centre,
    heading,
    moved,
    polyline,
    signs,
    whole,
)
from twisted_server.puzzles.drawing.shapes import OutsideClue
from twisted_server.puzzles.geometry import Cells


def outside_marks(clues: list[OutsideClue], size: int) -> tuple[list[Mark], list[Box]]:
    """The marks, and the boxes that their texts take."""
    marks: list[Mark] = []
    taken: list[Box] = []
    for clue in clues:
        for entry, inward, away in _places(clue.cells, size):
            x, y = moved(entry, inward, -away)
            reach = max(len(clue.text), 2) * 16
            box = Box(x - reach, y - 26, x + reach, y + 26)
            if not any(map(box.overlaps, taken)):
                break
        taken.append(box)
        marks.append(Label("outside", whole(x), whole(y + 17), clue.text))
        if all(inward):
            tip, tail = moved(entry, inward, -7), moved(entry, inward, 29 - away)
            head = arrowhead(tip, heading(tail, tip), 13, 10)
            marks.append(Path("pointer", polyline([tail, tip]) + head))
    return marks, taken


def _places(cells: Cells, size: int) -> Iterator[tuple[Point, Point, int]]:
    """Where the cells enter the grid, their direction, and how far out the clue stands.

    A clue means the same at either end, so it goes to the far one if the near one is taken.
    """
    first, last = centre(cells[0], size), centre(cells[-1], size)
    if len(cells) > 1:
        inward = signs(moved(last, first, -1))
    else:  # a corner, which its diagonal only cuts across
        inward = (-1 if first[0] == HALF else 1, 1 if first[1] == HALF else -1)
    backward = moved((0, 0), inward, -1)
    for away in count(62 if all(inward) else 40, 66):
        yield moved(first, inward, -HALF), inward, away
        yield moved(last, inward, HALF), backward, away
