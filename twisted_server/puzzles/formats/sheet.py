"""A printable page of puzzles, with their solutions after them."""

from collections.abc import Iterable, Iterator
from html import escape
from math import isqrt

from twisted_server.puzzles.outline import CELL, cell_lines, walls
from twisted_server.puzzles.puzzle import GradedPuzzle
from twisted_server.translation import gettext as _
from twisted_server.translation import pgettext

# Figures are inline blocks, because browsers break those across pages more reliably than grids.
_STYLE = """
@page { margin: 14mm; }
* { box-sizing: border-box; }
body {
  max-width: 56rem; margin: 0 auto; padding: 2rem 1rem;
  color: #16202c; background: #fff; font: 1rem/1.3 system-ui, sans-serif;
}
h1, h2 {
  margin: 0 2% 1.2rem; padding-bottom: .5rem; border-bottom: 2px solid;
  font: 600 1.8rem/1.2 Georgia, serif; overflow-wrap: anywhere; break-after: avoid;
}
h2 { margin-top: 2.5rem; font-size: 1.4rem; }
p { margin: 0 2%; }
figure {
  display: inline-block; width: 50%; margin: 0 0 1.5rem; padding: 0 2%;
  vertical-align: top; break-inside: avoid;
}
figcaption { display: flex; justify-content: space-between; margin-bottom: .4rem; }
figcaption span { color: #525d6b; }
section { orphans: 1; widows: 1; }
.solutions { break-before: page; font-size: .8rem; }
.solutions figcaption span { display: none; }
.solutions figure { width: 33.33%; }
svg { display: block; overflow: visible; font-size: 6px; font-weight: 600; text-anchor: middle; }
.large svg { font-size: 5.4px; }
path { fill: none; stroke-linecap: square; }
.cells { stroke: #8d97a3; }
.walls { stroke: #16202c; }
text { fill: #16202c; }
.answers text { fill: #3a66a0; font-weight: 400; }
@media screen and (max-width: 36rem) {
  figure, .solutions .large { width: 100%; }
  .solutions figure:not(.large) { width: 50%; }
}
@media print {
  body { max-width: none; padding: 0; }
  h2 { margin-top: 0; }
  .puzzles figure { margin-bottom: 16mm; }
  .puzzles .large { width: 100%; }
  .solutions figure { margin-bottom: 3mm; }
  .solutions .large { width: 50%; }
}
"""


def write_sheet(puzzles: Iterable[GradedPuzzle], title: str) -> Iterator[str]:
    heading = escape(title)
    yield (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{heading}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n"
        f'<h1>{heading}</h1>\n<section class="puzzles">'
    )
    printed = []
    for number, graded in enumerate(puzzles, 1):
        printed.append(graded)
        yield _figure(number, graded, solved=False)
    if printed:
        solutions = escape(_("Solutions"))
        yield f'</section>\n<section class="solutions">\n<h2>{solutions}</h2>'
        for number, graded in enumerate(printed, 1):
            yield _figure(number, graded, solved=True)
    else:
        nothing = escape(_("There are no puzzles to print."))
        yield f"<p>{nothing}</p>"
    yield "</section>\n</body>\n</html>\n"


def _figure(number: int, graded: GradedPuzzle, solved: bool) -> str:
    puzzle = graded.puzzle
    side = puzzle.size * CELL
    wall = side / 130  # so that lines print equally thick on every size of grid
    name = escape(
        (_("Solution {number}") if solved else _("Puzzle {number}")).format(number=number)
    )
    # The admin's labels put these two into the catalogue.
    kind = escape(pgettext("kind of puzzle", puzzle.kind))
    difficulty = escape(pgettext("difficulty", graded.difficulty))
    digits = _digits(puzzle.givens)
    if solved:
        pairs = zip(puzzle.givens, graded.solution, strict=True)
        answers = tuple(0 if given else value for given, value in pairs)
        digits += f'<g class="answers">{_digits(answers)}</g>'
    opening = '<figure class="large"' if puzzle.size > 9 else "<figure"
    # The line break is inside a tag, where it adds no space between figures.
    return (
        f"{opening}\n><figcaption><b>{name}</b>"
        f"<span>{kind} &middot; {difficulty}</span></figcaption>"
        f'<svg viewBox="0 0 {side} {side}" role="img" aria-label="{name}">'
        f'<path class="cells" stroke-width="{wall / 3:.2f}" d="{cell_lines(puzzle.size)}"/>'
        f'<path class="walls" stroke-width="{wall:.2f}" d="{walls(puzzle.regions)}"/>'
        f"{digits}</svg></figure>"
    )


def _digits(values: tuple[int, ...]) -> str:
    size = isqrt(len(values))
    return "".join(
        f'<text x="{cell % size * CELL + 5}" y="{cell // size * CELL + 7.2}">{value}</text>'
        for cell, value in enumerate(values)
        if value
    )
