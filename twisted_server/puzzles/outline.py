"""A grid's lines as SVG path data."""

from math import isqrt

CELL = 10  # units wide and high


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
