"""Cells, houses and digits, as a hint names them."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from twisted_server.puzzles.puzzle import SYMBOLS, Puzzle
from twisted_server.translation import gettext as _
from twisted_server.translation import ngettext

MOST_CELLS_NAMED = 4
_SHORTEST_RUN = 4


def place(puzzle: Puzzle, cell: int) -> str:
    row, column = divmod(cell, puzzle.size)
    return _("row %(row)d column %(column)d") % {"row": row + 1, "column": column + 1}


def places(puzzle: Puzzle, cells: Sequence[int]) -> str:
    if len(cells) > MOST_CELLS_NAMED:
        text = ngettext("the %(count)d marked cell", "the %(count)d marked cells", len(cells))
        return text % {"count": len(cells)}
    rows, columns = _rows_and_columns(puzzle, cells)
    parts = {"rows": listed(list(map(str, rows))), "columns": listed(list(map(str, columns)))}
    if len(rows) == 1 < len(columns):
        return _("columns %(columns)s of row %(rows)s") % parts
    if len(columns) == 1 < len(rows):
        return _("rows %(rows)s of column %(columns)s") % parts
    return listed([place(puzzle, cell) for cell in cells])


def houses(puzzle: Puzzle, cells: Sequence[int]) -> str:
    """The cells are those of whole houses: a run of rows or of columns, or some regions."""
    count = len(cells) // puzzle.size
    rows, columns = _rows_and_columns(puzzle, cells)
    if len(rows) == count:
        return ngettext("row %(run)s", "rows %(run)s", count) % {"run": _run(rows)}
    if len(columns) == count:
        text = ngettext("column %(run)s", "columns %(run)s", count)
        return text % {"run": _run(columns)}
    regions = {puzzle.regions[cell] for cell in cells}
    if len(regions) > count:
        return ngettext("the outlined area", "the outlined areas", count)
    if puzzle.is_irregular:  # as a screen reader numbers them
        text, numbers = ngettext("piece %(numbers)s", "pieces %(numbers)s", count), regions
    else:
        text = ngettext("box %(numbers)s", "boxes %(numbers)s", count)
        numbers = set(map(list(dict.fromkeys(puzzle.regions)).index, regions))
    return text % {"numbers": listed([str(number + 1) for number in sorted(numbers)])}


def digits(values: Iterable[int]) -> str:
    """In order, with a long run as "1 to 5"."""
    parts = []
    for _offset, pairs in groupby(enumerate(sorted(set(values))), lambda pair: pair[1] - pair[0]):
        run = [SYMBOLS[value] for _at, value in pairs]
        parts += [_run(run)] if len(run) >= _SHORTEST_RUN else run
    return listed(parts)


def _run(items: Sequence[object]) -> str:
    if len(items) < _SHORTEST_RUN:
        return listed(list(map(str, items)))
    return _("%(first)s to %(last)s") % {"first": items[0], "last": items[-1]}


def _rows_and_columns(puzzle: Puzzle, cells: Sequence[int]) -> list[list[int]]:
    return [sorted({divmod(cell, puzzle.size)[axis] + 1 for cell in cells}) for axis in (0, 1)]


def listed(items: list[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return _("%(others)s and %(last)s") % {"others": ", ".join(items[:-1]), "last": items[-1]}
