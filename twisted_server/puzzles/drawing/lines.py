"""Lines through the middles of cells. Those that share a step run side by side there."""

from itertools import pairwise

from twisted_server.puzzles.drawing.marks import (
    CELL,
    HALF,
    Mark,
    Path,
    Point,
    arrowhead,
    centre,
    circle,
    distance,
    heading,
    moved,
    pair,
    polyline,
    signs,
    turned,
    whole,
)
from twisted_server.puzzles.drawing.shapes import CornerToCorner, ThickLine, ThinLine
from twisted_server.puzzles.geometry import Cells

_BULB = 24  # the line's own width adds to this radius
_RING = 46
_CLEARING = 28  # from the middle of a cell
_ZIG = 16


def thick_marks(lines: list[ThickLine], size: int) -> list[Mark]:
    """A line has a casing in the paper's colour, so that it passes clearly over another."""
    owners = _owners([line.cells if line.bulb else () for line in lines])
    routes = _routes([line.cells for line in lines], owners, size, spacing=28)
    marks: list[Mark] = []
    for owner in dict.fromkeys(owners):
        line = lines[owner]
        members = [index for index, each in enumerate(owners) if each == owner]
        d = "".join(polyline(routes[index]) for index in members)
        for cell in dict.fromkeys(lines[index].cells[0] for index in members) if line.bulb else ():
            d += circle(centre(cell, size), _BULB) + circle(centre(cell, size), 8)
        marks += [Path(f"casing {line.style}", d), Path(f"band {line.style}", d)]
        if line.pattern:
            pattern = d if line.pattern == "hollow" else _pattern(routes[owner], line.pattern)
            marks.append(Path(f"pattern {line.style}", pattern))
    return marks


def thin_marks(lines: list[ThinLine], size: int) -> list[Mark]:
    owners = _owners([() if line.ends_in_ring else line.cells for line in lines])
    routes = _routes([line.cells for line in lines], owners, size, spacing=18)
    marks: list[Mark] = []
    for line, route in zip(lines, routes, strict=True):
        ring = [centre(cell, size) for cell in line.start]
        marks.append(Path(f"ring {line.style}", _ring(ring)))
        first = _leaving(ring, centre(line.cells[0], size), route[1])
        if line.ends_in_ring:
            end = centre(line.cells[-1], size)
            marks.append(Path(f"ring {line.style}", _ring([end])))
            last, head = _leaving([end], end, route[-2]), ""
        else:
            direction = heading(route[-2], route[-1])
            last = moved(route[-1], direction, -8)
            head = arrowhead(last, direction, 20, 16)
        marks.append(Path(f"thread {line.style}", polyline([first, *route[1:-1], last]) + head))
    return list(dict.fromkeys(marks))


def diagonal_mark(diagonal: CornerToCorner, size: int) -> Mark:
    first, last = centre(diagonal.cells[0], size), centre(diagonal.cells[-1], size)
    onward = signs(moved(last, first, -1))
    return Path("diagonal", polyline([moved(first, onward, -HALF), moved(last, onward, HALF)]))


def _owners(lines: list[Cells]) -> list[int]:
    """Directed lines that fork from one cell, or join for their last step, are drawn as one.

    For each line, this gives the index of the first of its group. An undirected one is given as ().
    """
    owners: list[int] = []
    for index, cells in enumerate(lines):
        joined = (
            owner
            for other, owner in zip(lines, owners, strict=False)
            if cells and (other[:1] == cells[:1] or other[-2:] == cells[-2:])
        )
        owners.append(next(joined, index))
    return owners


def _routes(lines: list[Cells], owners: list[int], size: int, spacing: int) -> list[list[Point]]:
    """The points of each line. Lines with the same owner may lie on each other."""
    sharing: dict[tuple[int, int], list[int]] = {}
    for cells, owner in zip(lines, owners, strict=True):
        for step in pairwise(cells):
            users = sharing.setdefault((min(step), max(step)), [])
            if owner not in users:
                users.append(owner)

    def shift(step: tuple[int, int], owner: int) -> Point:
        users = sharing[min(step), max(step)]
        across = turned(heading(centre(min(step), size), centre(max(step), size)))
        lane = users.index(owner) - (len(users) - 1) / 2
        return moved((0, 0), across, lane * min(spacing, 2 * spacing / len(users) + 4))

    routes = []
    for cells, owner in zip(lines, owners, strict=True):
        shifts = [shift(step, owner) for step in pairwise(cells)]
        route = []
        for index, cell in enumerate(cells):
            before, after = shifts[max(index - 1, 0)], shifts[min(index, len(shifts) - 1)]
            is_square = before[0] * after[0] + before[1] * after[1] == 0
            route.append(
                moved(centre(cell, size), moved(before, after, 1), 1 if is_square else 0.5)
            )
        routes.append(route)
    return routes


def _pattern(route: list[Point], pattern: str) -> str:
    """It stops short of the middle of each cell, to leave the digit there clear."""
    d = ""
    for start, end in pairwise(route):
        direction, length = heading(start, end), distance(start, end) - 2 * _CLEARING
        first = moved(start, direction, _CLEARING)
        turns = whole(length / _ZIG) if pattern == "zigzag" else 0
        points = [first]
        for turn in range(turns):
            along = moved(first, direction, length * (turn + 0.5) / turns)
            points.append(moved(along, turned(direction), 8 if turn % 2 else -8))
        d += polyline([*points, moved(first, direction, length)])
    return d


def _ring(middles: list[Point]) -> str:
    """A circle round one point, or a pill round several, which may bend."""
    if len(middles) == 1:
        return circle(middles[0], _RING)
    there_and_back = middles + middles[-2:0:-1]
    d = ""
    for index, point in enumerate(there_and_back):
        before = turned(heading(there_and_back[index - 1], point))
        after = turned(heading(point, there_and_back[(index + 1) % len(there_and_back)]))
        d += "L" if d else "M"
        if before[0] * after[1] - before[1] * after[0] > 0.1:  # the inside of a bend
            cosine = before[0] * after[0] + before[1] * after[1]
            d += pair(moved(point, moved(before, after, 1), _RING / (1 + cosine)))
        else:
            d += pair(moved(point, before, _RING))
            d += f"A{_RING} {_RING} 0 0 0 {pair(moved(point, after, _RING))}"
    return d + "z"


def _leaving(ring: list[Point], start: Point, towards: Point) -> Point:
    """Where a line from the middle of one of a ring's cells crosses the ring."""
    direction, reach = heading(start, towards), float(_RING)
    for other in ring:
        if distance(start, other) > 1.5 * CELL:
            continue
        along = heading(start, other)
        cosine = direction[0] * along[0] + direction[1] * along[1]
        sine = abs(direction[0] * along[1] - direction[1] * along[0])
        if cosine > 0.1 and sine > 0.5:  # through a pill's straight side
            reach = _RING / sine
    return moved(start, direction, reach)
