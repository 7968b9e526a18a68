"""Draws a puzzle as a picture that scales, and that follows the admin's light or dark theme."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from adminsite.banks.models import Grid
from adminsite.common.labels import kind_label
from twisted_server.puzzles.outline import CELL, cell_lines, rule_layers, walls
from twisted_server.puzzles.puzzle import SYMBOLS

register = template.Library()

_PICTURE = (
    '<svg class="grid {style}" viewBox="{view_box}" role="img" aria-label="{label}">{under}'
    '<path class="lines" d="{lines}"/><path class="walls" d="{walls}"/>{over}{digits}</svg>'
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
    under, over, view_box = rule_layers(puzzle, SYMBOLS, rim=1)
    return format_html(
        _PICTURE,
        style=f"{style} ruled" if under or over else style,
        view_box=view_box,
        under=mark_safe(under),
        over=mark_safe(over),
        label=label.format(kind=kind_label(puzzle.kind)),
        lines=cell_lines(size),
        walls=walls(puzzle.regions),
        digits=digits,
    )
