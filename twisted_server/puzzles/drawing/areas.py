"""Shaded areas."""

from twisted_server.puzzles.drawing.borders import borders, pieces
from twisted_server.puzzles.drawing.marks import Label, Mark, Path, centre, letter, polyline, whole
from twisted_server.puzzles.drawing.shapes import Area


def shading(area: Area, size: int) -> Mark:
    loops = borders(area.cells, size, area.inset) + borders(area.copy, size, area.inset)
    return Path(f"area {area.style}", "".join(polyline(each.corners) + "z" for each in loops))


def area_letters(areas: list[Area], size: int) -> list[Mark]:
    """Where areas look alike, a letter shows which separate pieces belong together."""
    marks: list[Mark] = []
    lettered: list[int] = []
    count = 0
    for area in areas:
        firsts = pieces(area.cells, size) + pieces(area.copy, size)
        if len(firsts) == 1 or sum(other.style == area.style for other in areas) == 1:
            continue
        for cell in firsts:
            x, y = centre(cell, size)
            x += 38 - 18 * lettered.count(cell)
            marks.append(Label("letter", whole(x), whole(y - 27), letter(count)))
            lettered.append(cell)
        count += 1
    return marks
