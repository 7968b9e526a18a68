"""Lays out all the shapes of a puzzle together."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from twisted_server.puzzles.drawing.areas import area_letters, shading
from twisted_server.puzzles.drawing.lines import diagonal_mark, thick_marks, thin_marks
from twisted_server.puzzles.drawing.marks import CELL, Box, Mark
from twisted_server.puzzles.drawing.outlines import outline_marks
from twisted_server.puzzles.drawing.outside import outside_marks
from twisted_server.puzzles.drawing.shapes import (
    Area,
    Caption,
    Chevrons,
    CornerToCorner,
    Disc,
    Outline,
    OutsideClue,
    Shape,
    ThickLine,
    ThinLine,
)
from twisted_server.puzzles.drawing.symbols import (
    caption_mark,
    chevron_mark,
    disc_box,
    disc_marks,
    disc_middle,
)

S = TypeVar("S", bound=Shape)


class Figure(NamedTuple):
    under: list[Mark]  # the grid's lines
    over: list[Mark]
    bounds: Box  # of the grid and the clues outside it


def figure(shapes: Sequence[Shape], size: int, symbols: Sequence[str]) -> Figure:
    """`symbols[digit]` is how a digit is written."""

    def each(kind: type[S]) -> list[S]:
        return [shape for shape in shapes if isinstance(shape, kind)]

    # Lines with bulbs are the widest, so the others go over them. Shading is translucent.
    under = thick_marks(sorted(each(ThickLine), key=lambda line: not line.bulb), size)
    under += [shading(area, size) for area in each(Area)]
    signs: list[Mark] = []
    taken = []
    discs = each(Disc)
    for disc in discs:
        middle = disc_middle(disc, discs, size)
        if len(disc.cells) == 1:
            under += disc_marks(disc, middle, symbols)
        else:
            signs += disc_marks(disc, middle, symbols)
            taken.append(disc_box(disc, middle))
    under += [diagonal_mark(diagonal, size) for diagonal in each(CornerToCorner)]
    under += thin_marks(each(ThinLine), size)

    clues, boxes = outside_marks(each(OutsideClue), size)
    over = [
        *outline_marks(each(Outline), size, taken),
        *(chevron_mark(chevrons, size) for chevrons in each(Chevrons)),
        *(caption_mark(caption, size, symbols) for caption in each(Caption)),
        *area_letters(each(Area), size),
        *signs,
        *clues,
    ]
    lefts, tops, rights, bottoms = zip(Box(0, 0, size * CELL, size * CELL), *boxes, strict=True)
    return Figure(under, over, Box(min(lefts), min(tops), max(rights), max(bottoms)))
