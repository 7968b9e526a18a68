"""The name on each line of a table."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from adminsite.rosters.lists.cells import could_be_name, name_in
from adminsite.rosters.lists.headings import is_nothing_but_a_total
from adminsite.rosters.lists.layout import Layout
from adminsite.rosters.lists.tables import Table


@dataclass(frozen=True)
class Entry:
    line: int
    name: str  # as the list has it, of any length. Empty if there is a problem
    problem: str = ""
    # All that the line says, which tells a second pupil of this name from the same one again.
    cells: tuple[str, ...] = ()
    is_total: bool = False  # so nobody is lost by leaving it out


def entries_of(table: Table, layout: Layout) -> list[Entry]:
    """At least one, so that a list without names has a line to report."""
    nothing = Entry(table.rows[-1].line if table.rows else 1, "", _("there are no names"))
    return list(_entries(table, layout)) or [nothing]


def _entries(table: Table, layout: Layout) -> Iterator[Entry]:
    titles = [row.cells for row in table.rows if row.line < layout.first_line]
    for row in table.rows[len(titles) :]:
        if row.cells in titles:  # again, at the top of a further page
            continue
        if layout.every_cell:
            yield from (_entry(row.line, [cell], [cell]) for cell in row.cells if cell)
        else:
            yield _entry(row.line, [row.cell(column) for column in layout.columns], row.cells)


def _entry(line: int, parts: list[str], cells: list[str]) -> Entry:
    name = " ".join(filter(None, map(name_in, parts)))
    whole = tuple(filter(None, cells))
    if is_nothing_but_a_total(" ".join(whole)) and not any(map(could_be_name, parts)):
        return Entry(line, "", _("this is a total, not a name"), whole, is_total=True)
    if not any(parts):
        return Entry(line, "", _("the name is missing"), whole)
    if not could_be_name(name) or not any(map(could_be_name, parts)):
        return Entry(line, "", _("this is not a name"), whole)
    if "\ufffd" in name:
        return Entry(line, "", _("the name has unreadable letters; save the list as UTF-8"), whole)
    return Entry(line, name, cells=whole)
