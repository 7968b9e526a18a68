"""Draws a puzzle as a picture that scales, and that follows the admin's light or dark theme."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from adminsite.banks.models import Grid
from adminsite.common.labels import kind_label
from twisted_server.puzzles.outline import CELL, cell_lines, walls
from twisted_server.puzzles.puzzle import SYMBOLS

register = template.Library()

_PICTURE = (
    '<svg class="grid {style}" viewBox="-1 -1 {side} {side}" role="img" aria-label="{label}">'
    '<path class="lines" d="{lines}"/><path class="walls" d="{walls}"/>{digits}</svg>'
)


@register.filter
def draw(grid: Grid, style: str = "") -> SafeString:
    """The style is "small", "solved" or nothing."""
    graded = grid.graded
    puzzle, size = graded.puzzle, graded.puzzle.size
    values = graded.solution if style == "solved" else puzzle.givens
    digits = format_html_join(
        "",
        '<text x="{}" y="{}" class="{}">{}</text>',
        (
            (
                (cell % size + 0.5) * CELL,
                (cell // size + 0.5) * CELL,
                "given" if puzzle.givens[cell] else "found",
                SYMBOLS[value],
            )
            for cell, value in enumerate(values)
            if value
        ),
    )
    label = _("The solution of a {kind} sudoku") if style == "solved" else _("A {kind} sudoku")
    return format_html(
        _PICTURE,
        style=style,
        side=size * CELL + 2,
        label=label.format(kind=kind_label(puzzle.kind)),
        lines=cell_lines(size),
        walls=walls(puzzle.regions),
        digits=digits,
    )
