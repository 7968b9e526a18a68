"""Guessing where a table's names are."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median_low

from adminsite.rosters.lists.cells import could_be_name, is_wordy, looks_like_name, name_in
from adminsite.rosters.lists.headings import Heading, heading_of, may_be_a_name, reads_as_title
from adminsite.rosters.lists.tables import Row, Table

_MOST_TITLE_ROWS = 30
_YEAR_OR_CLASS = re.compile(r"\d{4}|\b\d\d?[a-z]\b|^(year|grade|klass?) \d", re.IGNORECASE)
_NOT_NAMES = {"male", "female", "boy", "girl", "männlich", "weiblich", "yes", "no", "true", "false"}


@dataclass(frozen=True)
class Layout:
    first_line: int  # those before it are titles and headings
    columns: tuple[int, ...]  # the parts of a name, in the order in which they are said
    every_cell: bool = False  # is a name of its own, as in "Ann, Bob, Cem"


def best_table(tables: list[Table]) -> int:
    """The first sheet with a heading for names, since a cover sheet may come before it."""
    return next((at for at, table in enumerate(tables) if _by_headings(table.rows)), 0)


def guess_layout(table: Table) -> Layout:
    rows = table.rows
    if not rows:
        return Layout(1, (0,))
    if layout := _by_headings(rows):
        return layout
    if len(rows) == 1 and rows[0].filled > 2 and all(map(is_wordy, filter(None, rows[0].cells))):
        return Layout(rows[0].line, (0,), every_cell=True)
    rows = _without_titles(rows)
    return Layout(rows[0].line, _by_content(rows))


def _by_headings(rows: list[Row]) -> Layout | None:
    """By the row with the most headings, since a title may be "Pupils"."""
    best, layout = (0, 0), None
    for at, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        below = rows[at + 1 :]
        found: dict[Heading, int] = {}
        unused: dict[Heading, int] = {}
        for column, cell in enumerate(row.cells):
            if (heading := heading_of(cell)) and heading not in found:
                cells = _cells(below, column)
                if _mostly(could_be_name, cells):
                    found[heading] = column
                elif not cells:
                    unused.setdefault(heading, column)
        found = found or unused
        columns = _columns_of(found, below)
        if columns and (len(found), row.filled) > best and not _is_a_pupil(rows, at, found):
            best, layout = (len(found), row.filled), Layout(row.line + 1, columns)
    return layout


def _is_a_pupil(rows: list[Row], at: int, found: dict[Heading, int]) -> bool:
    """A row such as "Tom, Last" among others of its kind."""
    row, column = rows[at], min(found.values())
    if len(found) > 1 or not may_be_a_name(row.cell(column)):
        return False
    return any(
        above.filled == row.filled and looks_like_name(above.cell(column)) and not _is_title(above)
        for above in rows[:at]
    )


def _columns_of(found: dict[Heading, int], rows: list[Row]) -> tuple[int, ...]:
    first = found.get(Heading.FIRST, found.get(Heading.CALLED))
    last, name = found.get(Heading.LAST), found.get(Heading.NAME)
    whole = found.get(Heading.WHOLE)
    parts: list[int | None]
    if Heading.LEADING_LAST in found and whole is None:
        parts = [found[Heading.LEADING_LAST], name if first is None else first]
    elif first is not None and last is not None:
        parts = [first, found.get(Heading.INFIX), last]
    elif whole is not None:
        parts = [whole]
    elif name is None:
        parts = [found.get(Heading.PERSON)] if first is None and last is None else [first, last]
    elif (other := last if first is None else first) is None or _holds(rows, name, other):
        parts = [name]
    elif first is None:
        parts = [name, last]
    else:
        parts = [first, found.get(Heading.INFIX), name]
    return tuple(part for part in parts if part is not None)


def _holds(rows: list[Row], whole: int, part: int) -> bool:
    return sum(row.cell(part) in row.cell(whole) for row in rows) * 2 > len(rows)


def _without_titles(rows: list[Row]) -> list[Row]:
    usual = median_low(row.filled for row in rows[len(rows) // 2 :])
    at = 0
    while at < min(len(rows) - 1, _MOST_TITLE_ROWS) and _leads_in(rows[at], rows[at + 1 :], usual):
        at += 1
    return rows[at:]


def _leads_in(row: Row, below: list[Row], usual_cells: int) -> bool:
    """Whether it is a title, or headings in an unknown language that stand over numbers."""
    if row.filled == 1 or usual_cells == 1:
        text = " ".join(filter(None, row.cells))
        is_dated = bool(_YEAR_OR_CLASS.search(name_in(text))) and is_wordy(text)
        stands_out = is_dated and not _mostly(_has_digit, _cells(below, 0))
        return usual_cells > 2 or _is_title(row) or stands_out
    if len(below) < 2 or any(map(_is_code, row.cells)):
        return False
    return any(
        looks_like_name(cell) and all(_is_code(each.cell(column)) for each in below)
        for column, cell in enumerate(row.cells)
    )


def _is_title(row: Row) -> bool:
    text = " ".join(filter(None, row.cells))
    return reads_as_title(name_in(text)) or ":" in text or text.startswith("#")


def _is_code(cell: str) -> bool:
    return "@" in cell or (_has_digit(cell) and not is_wordy(cell))


def _by_content(rows: list[Row]) -> tuple[int, ...]:
    every = {column: _cells(rows, column) for column in range(max(len(row.cells) for row in rows))}
    varied = {
        column: cells
        for column, cells in every.items()
        if len(cells) * 2 >= len(rows)
        and (len(set(cells)) > 1 or len(cells) < 3)
        and not _mostly(lambda cell: cell.casefold() in _NOT_NAMES, cells)
    }
    names = [column for column, cells in varied.items() if _mostly(looks_like_name, cells)]
    if not names:
        wordy = (column for column, cells in varied.items() if _mostly(is_wordy, cells))
        return (next(wordy, min(column for column, cells in every.items() if cells)),)
    one = names[0]
    if one + 1 not in names or _mostly(lambda cell: " " in cell, every[one]):
        return (one,)
    family_name_first = _mostly(str.isupper, every[one]) > _mostly(str.isupper, every[one + 1])
    return (one + 1, one) if family_name_first else (one, one + 1)


def _cells(rows: list[Row], column: int) -> list[str]:
    return [cell for row in rows if (cell := row.cell(column))]


def _mostly(holds: Callable[[str], bool], cells: list[str]) -> bool:
    return sum(map(holds, cells)) * 2 > len(cells)


def _has_digit(cell: str) -> bool:
    return bool(re.search(r"\d", cell))
