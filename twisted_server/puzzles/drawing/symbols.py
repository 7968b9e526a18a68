"""The small signs in cells, on their edges and on their corners."""

from collections.abc import Sequence

from twisted_server.puzzles.drawing.borders import neighbour
from twisted_server.puzzles.drawing.marks import (
    HALF,
    SIDES,
    Box,
    Label,
    Mark,
    Path,
    Point,
    arrowhead,
    centre,
    circle,
    heading,
    moved,
    turned,
    whole,
)
from twisted_server.puzzles.drawing.shapes import Caption, Chevrons, Disc

_CAPTION_WIDTH, _CAPTION_CHARACTERS = 92, 5


def disc_middle(disc: Disc, discs: list[Disc], size: int) -> Point:
    """Discs on the same edge or corner stand side by side."""
    ends = min(disc.cells), max(disc.cells)
    alike = [other for other in discs if (min(other.cells), max(other.cells)) == ends]
    start, end = (centre(cell, size) for cell in ends)
    middle = moved(start, moved(end, start, -1), 0.5)
    place = next(index for index, other in enumerate(alike) if other is disc)
    along = turned(heading(start, end))
    spacing = 2 * max(other.radius for other in alike) + 2
    return moved(middle, along, (place - (len(alike) - 1) / 2) * spacing)


def disc_box(disc: Disc, middle: Point) -> Box:
    return Box(*moved(middle, (1, 1), -disc.radius), *moved(middle, (1, 1), disc.radius))


def disc_marks(disc: Disc, middle: Point, symbols: Sequence[str]) -> list[Mark]:
    rows = [disc.text, _spelled(disc.digits[:2], symbols), _spelled(disc.digits[2:], symbols)]
    rows = [row for row in rows if row]
    marks: list[Mark] = [Path(f"disc {disc.style}", circle(middle, disc.radius))]
    for index, row in enumerate(rows):
        y = middle[1] + 10 + 24 * index - 12 * (len(rows) - 1)
        width = 2 * disc.radius - 20 if len(row) > 2 else 0
        marks.append(Label(f"sign {disc.style}", whole(middle[0]), whole(y), row, width))
    return marks


def chevron_mark(chevrons: Chevrons, size: int) -> Mark:
    d = ""
    for cell in chevrons.cells:
        for side, outward in enumerate(SIDES):
            if neighbour(cell, side, size) not in (-1, *chevrons.cells):
                tip = moved(centre(cell, size), outward, HALF - (6 if chevrons.point_out else 17))
                direction = moved((0, 0), outward, 1 if chevrons.point_out else -1)
                d += arrowhead(tip, direction, 11, 16)
    return Path("chevrons", d)


def caption_mark(caption: Caption, size: int, symbols: Sequence[str]) -> Mark:
    x, y = centre(caption.cell, size)
    text = _spelled(caption.digits, symbols)
    width = _CAPTION_WIDTH if len(text) > _CAPTION_CHARACTERS else 0
    return Label("allowed", whole(x), whole(y + 50), text, width)


def _spelled(digits: tuple[int, ...], symbols: Sequence[str]) -> str:
    words = [symbols[digit] for digit in digits]
    return (" " if len(symbols[-1]) > 1 else "").join(words)
