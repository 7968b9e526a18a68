"""Dashed outlines, and the texts in their gaps."""

from twisted_server.puzzles.drawing.borders import borders, neighbour, pieces
from twisted_server.puzzles.drawing.marks import (
    HALF,
    Box,
    Label,
    Mark,
    Path,
    Point,
    centre,
    letter,
    polyline,
    whole,
)
from twisted_server.puzzles.drawing.shapes import Outline
from twisted_server.puzzles.geometry import Cells

# Half the period of the dashes, so that every side begins and ends in the middle of a dash.
_INSET = 10
_CHARACTER_WIDTH = 19
_TOP, _RIGHT = 0, 1

Side = tuple[Point, Point]


def outline_marks(outlines: list[Outline], size: int, taken: list[Box]) -> list[Mark]:
    """The texts keep clear of the `taken` boxes, and of each other."""
    labels: list[Mark] = []
    gaps: list[Box] = []
    scattered = 0
    for outline in outlines:
        first, *others = pieces(outline.cells, size)
        tag = letter(scattered) if others else ""
        scattered += bool(others)
        for cell, text in [(first, outline.text + tag), *((cell, tag) for cell in others)]:
            if text:
                gap = _place(text, _top_edge(cell, outline.cells, size), size, taken + gaps)
                gaps.append(gap)
                labels.append(Label("total", whole(gap.left + 4), whole(gap.bottom - 4), text))
    sides: list[Side] = []
    for outline, depth in zip(outlines, _depths(outlines), strict=True):
        for _, corners, _ in borders(outline.cells, size, _INSET + 8 * depth):
            sides += zip(corners, corners[1:] + corners[:1], strict=True)
    for gap in gaps:
        sides = [part for side in sides for part in _outside(side, gap)]
    return [Path("dashes", "".join(map(polyline, sides))), *labels] if sides else []


def _depths(outlines: list[Outline]) -> list[int]:
    """Outlines that share a cell are drawn one inside the other, up to three deep."""
    depths: list[int] = []
    for outline in outlines:
        cells = set(outline.cells)
        earlier = zip(outlines, depths, strict=False)
        used = {depth for other, depth in earlier if not cells.isdisjoint(other.cells)}
        depths.append(next((depth for depth in (0, 1) if depth not in used), 2))
    return depths


def _top_edge(first: int, cells: Cells, size: int) -> list[int]:
    """The cells along the top of an outline, from its top left corner."""
    edge = [first]
    while (cell := neighbour(edge[-1], _RIGHT, size)) in cells:
        if neighbour(cell, _TOP, size) in cells:
            break
        edge.append(cell)
    return edge


def _place(text: str, edge: list[int], size: int, taken: list[Box]) -> Box:
    width = len(text) * _CHARACTER_WIDTH + 6
    places = [
        Box(x - HALF + left, y - HALF + 3, x - HALF + left + width, y - HALF + 38)
        for x, y in (centre(cell, size) for cell in edge)
        for left in (3, 33, 53, 73)
    ]
    return next((box for box in places if not any(map(box.overlaps, taken))), places[0])


def _outside(side: Side, gap: Box) -> list[Side]:
    """What a gap leaves of a side. Each part starts at a corner, which keeps a dash there."""
    (left, top), (right, bottom) = start, end = sorted(side)
    if not gap.overlaps(Box(left, top, right, bottom)):
        return [side]
    if top == bottom:
        parts = [(left < gap.left, start, (gap.left, top))]
        parts.append((right > gap.right, end, (gap.right, top)))
    else:
        parts = [(top < gap.top, start, (left, gap.top))]
        parts.append((bottom > gap.bottom, end, (left, gap.bottom)))
    return [(corner, cut) for is_left, corner, cut in parts if is_left]
