"""Marks as SVG."""

from html import escape
from importlib.resources import files

from twisted_server.puzzles.drawing.marks import CELL, Mark, Path

STYLE = files(__package__).joinpath("static/ninefold/rules.css").read_text(encoding="utf-8")


def layer(marks: list[Mark], cell: float) -> str:
    """For a picture in which a cell is `cell` units wide."""
    if not marks:
        return ""
    elements = "".join(map(_element, marks))
    return f'<g class="rule-layer" transform="scale({cell / CELL:.6f})">{elements}</g>'


def _element(mark: Mark) -> str:
    if isinstance(mark, Path):
        return f'<path class="{mark.style}" d="{mark.d}"/>'
    squeezed = f' textLength="{mark.width}" lengthAdjust="spacingAndGlyphs"' if mark.width else ""
    place = f'x="{mark.x}" y="{mark.y}"'
    return f'<text class="{mark.style}" {place}{squeezed}>{escape(mark.text)}</text>'
