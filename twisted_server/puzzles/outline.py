"""A grid's lines as SVG path data, and its rules as SVG elements."""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from twisted_server.puzzles.drawing import marks
from twisted_server.puzzles.drawing.figure import figure
from twisted_server.puzzles.drawing.markup import layer
from twisted_server.puzzles.puzzle import Puzzle

CELL = 10  # units wide and high


class RuleLayers(NamedTuple):
    """The grid's lines go between the two, and its digits over both."""

    under: str
    over: str
    view_box: str  # of the grid and the clues outside it


def rule_layers(puzzle: Puzzle, symbols: Sequence[str], rim: int = 0) -> RuleLayers:
    """`symbols[digit]` is how a digit is written. The view box has `rim` units to spare."""
    shapes = [shape for rule in puzzle.rules for shape in rule.shapes(puzzle.size)]
    under, over, bounds = figure(shapes, puzzle.size, symbols)
    left, top, right, bottom = (edge * CELL / marks.CELL for edge in bounds)
    box = left - rim, top - rim, right - left + 2 * rim, bottom - top + 2 * rim
    return RuleLayers(layer(under, CELL), layer(over, CELL), " ".join(f"{at:.4g}" for at in box))


def cell_lines(size: int) -> str:
    side = size * CELL
    return "".join(f"M{at} 0v{side}M0 {at}h{side}" for at in range(CELL, side, CELL))


def walls(regions: tuple[int, ...]) -> str:
    """The border, and the edges between regions."""
    size = isqrt(len(regions))
    side = size * CELL
    strokes = [f"M0 0h{side}v{side}H0z"]
    for cell, region in enumerate(regions):
        row, column = divmod(cell, size)
        if column and regions[cell - 1] != region:
            strokes.append(f"M{column * CELL} {row * CELL}v{CELL}")
        if row and regions[cell - size] != region:
            strokes.append(f"M{column * CELL} {row * CELL}h{CELL}")
    return "".join(strokes)
