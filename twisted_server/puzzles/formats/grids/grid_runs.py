"""Finds where one grid ends and the next begins, so that a damaged one spoils no other."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from math import inf
from operator import attrgetter

from twisted_server.puzzles.formats.grids.grid import (
    are_labels,
    is_valid_grid,
    puzzle_from_rows,
    size_of,
    usual_width,
)
from twisted_server.puzzles.formats.grids.one_line import is_small_puzzle
from twisted_server.puzzles.formats.grids.rows import Row, is_cell
from twisted_server.puzzles.formats.reading.cells import KIND_OF_SIZE, puzzle_from
from twisted_server.puzzles.formats.reading.readings import Item, Remark, attempt, under
from twisted_server.puzzles.formats.reading.rule_names import names_in_prose

Rows = list[Row]

_MOST_ROWS = 4 * 144  # held at once; 144 is a multiple of every size
_MOST_FILLERS = 3
_WIDEST_GAP = 8
_NOTE = re.compile(r"[A-Za-z][a-wyz]{2}")


class GridRun:
    """Collects rows that follow one another with no caption in between."""

    def __init__(self) -> None:
        self._rows: Rows = []
        self._comments: list[Remark] = []
        self._gap = 0
        self._fillers: tuple[Sequence[str], ...] = ()

    def add_empty_line(self) -> None:
        # Counts for more than a divider: dividers separate bands, and empty lines separate grids.
        self._gap = min(self._gap + 2, _WIDEST_GAP)

    def add_divider(self, cells: Sequence[str]) -> None:
        self._gap = min(self._gap + 1, _WIDEST_GAP)
        self._fillers = (*self._fillers, cells)[:_MOST_FILLERS]

    def add_comment(self, comment: Remark) -> list[Item]:
        """It may stand within a grid, and so is held until the rows around it are read."""
        self.add_empty_line()
        if not self._rows:
            return [comment]
        self._comments.append(comment)
        return self.finish() if len(self._comments) > _MOST_ROWS else []

    def add_row(self, row: Row) -> list[Item]:
        row.gap, row.fillers = self._gap, self._fillers
        items = []
        if self._rows and row.in_columns != self._rows[-1].in_columns:
            items = self.finish()
        self._gap, self._fillers = 0, ()
        self._rows.append(row)
        if len(self._rows) > _MOST_ROWS:
            cut = _late_boundary(self._rows)
            items += self._release(cut, self._rows[cut].fillers)
        return items

    def finish(self) -> list[Item]:
        items = self._release(len(self._rows), self._fillers) if self._rows else []
        self._gap, self._fillers = 0, ()
        return items

    def _release(self, count: int, below: Sequence[Sequence[str]]) -> list[Item]:
        rows, self._rows = self._rows[:count], self._rows[count:]
        end = self._rows[0].line if self._rows else inf
        comments = [comment for comment in self._comments if comment.line < end]
        del self._comments[: len(comments)]
        return sorted([*_read(rows, below), *comments], key=attrgetter("line"))


def _read(rows: Rows, below: Sequence[Sequence[str]]) -> Iterator[Item]:
    unread = {row.line: row for row in rows}
    grids = list(_split(rows))
    fillers = [*(grid[0].fillers for grid in grids[1:]), below]
    for grid, fillers_below in zip(grids, fillers, strict=True):
        if _are_small_puzzles(grid):
            for row in grid:
                yield from _with_notes([row], attempt(row.line, puzzle_from, row.cells))
        elif _is_caption(grid):
            continue
        else:
            item = attempt(grid[0].line, puzzle_from_rows, grid, size_of(grid), fillers_below)
            yield from _with_notes(grid, item)
        for row in grid:
            del unread[row.line]
    yield from (Remark(row.line, row.text) for row in unread.values())


def _with_notes(rows: Rows, item: Item) -> list[Item]:
    """A note beside a row may name a rule of its grid."""
    notes = (
        (row.line, row.text[note.start() :]) for row in rows if (note := _NOTE.search(row.text))
    )
    return under([name for note in notes for name in names_in_prose(*note)], [item])


def _are_small_puzzles(rows: Rows) -> bool:
    """Sixteen cells are a 4x4 puzzle or a 16x16 grid's row; few such rows stop at the digit 4."""
    return 2 * sum(is_small_puzzle(row.cells) for row in rows) >= len(rows)


def _is_caption(rows: Rows) -> bool:
    """Numbers or column names that stand on their own."""
    if len(rows) > 1:
        return all(len(row.cells) == 1 for row in rows)
    cells = rows[0].cells
    is_small_row = len(cells) in (4, 6) and not all(map(str.isdigit, cells))
    return _is_heading(rows[0]) or (len(cells) < 9 and not is_small_row)


def _names_columns(row: Row) -> bool:
    """Nine letters from A on. Sixteen could be a row of clues."""
    return "".join(row.cells).upper() == "ABCDEFGHI"


def _is_heading(row: Row) -> bool:
    is_number = row.in_columns and not any(row.cells[1:])
    return is_number or are_labels(row.cells) or not all(map(is_cell, row.cells))


def _split(rows: Rows) -> Iterator[Rows]:
    """Divide at the widest gaps first, then at narrower ones."""
    size = size_of(rows)
    if len(rows) > 1 and rows[1].gap and _names_columns(rows[0]):
        yield from _split(rows[1:])
    elif _fits_one_grid(rows, size) or all(is_small_puzzle(row.cells) for row in rows):
        yield rows
    elif size >= 9 and (grids := _whole_grids(rows, size)) and _are_valid(grids, size):
        yield from grids  # stray empty lines do not matter then
    elif len(pieces := _pieces(rows)) == 1 or _are_bands(pieces, size):
        yield from _split_unbroken(rows, size)
    else:
        yield from _join_pieces(pieces)


def _fits_one_grid(rows: Rows, size: int) -> bool:
    # Two small grids with empty rows can have as few rows with clues as one.
    is_parted = size < 9 and len(rows) == size and any(len(row.fillers) > 1 for row in rows[1:])
    return len(rows) <= size and not (is_parted and rows[0].in_columns)


def _are_valid(grids: list[Rows], size: int) -> bool:
    return all(is_valid_grid(grid, size) for grid in grids)


def _are_bands(pieces: list[Rows], size: int) -> bool:
    """Whether the gaps lie within grids, and so say nothing of where a grid ends."""
    may_be_empty_rows = any(piece[0].in_columns and piece[0].fillers for piece in pieces[1:])
    return max(len(pieces[0]), len(pieces[-1])) <= size / 2 and not may_be_empty_rows


def _pieces(rows: Rows) -> list[Rows]:
    widest = max(row.gap for row in rows[1:])
    cuts = [at for at in range(1, len(rows)) if rows[at].gap == widest] if widest else []
    return [rows[start:end] for start, end in pairwise([0, *cuts, len(rows)])]


def _join_pieces(pieces: list[Rows]) -> Iterator[Rows]:
    """Keep whole grids apart, and join bands where they add up to a valid grid."""
    leftover: Rows = []
    at = 0
    while at < len(pieces):
        taken = _pieces_in_grid(pieces[at : at + 16])
        rows = [row for piece in pieces[at : at + (taken or 1)] for row in piece]
        at += taken or 1
        if leftover and (taken or not _fits_one_grid(leftover + rows, size_of(leftover))):
            yield leftover
            leftover = []
        if taken or len(rows) >= size_of(rows):
            yield from _split(rows)
        else:
            leftover += rows
    if leftover:
        yield leftover


def _pieces_in_grid(pieces: list[Rows]) -> int:
    """How many of the first pieces make one valid grid, or 0."""
    rows: Rows = []
    for count, piece in enumerate(pieces, 1):
        rows += piece
        if len(rows) > 16:
            break
        size = size_of(rows)
        if _fits_one_grid(rows, size) and is_valid_grid(rows, size):
            return count
    return 0


def _split_unbroken(rows: Rows, size: int) -> Iterator[Rows]:
    """Divide rows that nothing but their number divides."""
    by_width = [list(group) for _, group in groupby(rows, lambda row: len(row.cells))]
    if len(by_width) > 1 and not rows[0].in_columns and all(map(_stands_alone, by_width)):
        for group in by_width:
            yield from _split(group)
    elif _are_small_puzzles(rows):
        yield rows
    elif len(rows) % size == 1 and _is_heading(rows[0]):
        yield from _whole_grids(rows[1:], size)
    elif (headed := _whole_grids(rows, size + 1)) and all(_is_heading(grid[0]) for grid in headed):
        yield from (grid[1:] for grid in headed)
    else:
        yield from _whole_grids(rows, size) or _split_around_damage(rows, size)


def _stands_alone(rows: Rows) -> bool:
    """Whether rows of one width are whole puzzles or a caption, whatever surrounds them."""
    width = usual_width(rows)
    are_grids = width in KIND_OF_SIZE and len(rows) % width == 0
    return are_grids or len(rows) == 1 or _are_small_puzzles(rows)


def _split_around_damage(rows: Rows, size: int) -> Iterator[Rows]:
    """Count valid grids from both ends. Every grid where the fault might be is given up."""
    count = max(1, round(len(rows) / size))
    from_top = [rows[at * size : (at + 1) * size] for at in range(count)]
    from_bottom = [rows[: len(rows) - at * size][-size:] for at in range(count)]
    valid_above = len(list(takewhile(lambda grid: is_valid_grid(grid, size), from_top[:-1])))
    valid_below = len(list(takewhile(lambda grid: is_valid_grid(grid, size), from_bottom[:-1])))
    first, last = sorted((valid_above, count - 1 - valid_below))
    below = from_bottom[: count - 1 - last]
    yield from from_top[:first]
    yield rows[first * size : len(rows) - len(below) * size]
    yield from reversed(below)


def _whole_grids(rows: Rows, size: int) -> list[Rows]:
    """The rows in lots of `size`; nothing if some would be left over."""
    return [] if len(rows) % size else [rows[at : at + size] for at in range(0, len(rows), size)]


def _late_boundary(rows: Rows) -> int:
    """A place near the end of a long run where one grid ends and another begins."""
    size = size_of(rows)
    end = _MOST_ROWS - 3 * size

    def score(cut: int) -> tuple[int, int, bool]:
        valid = sum(
            is_valid_grid(grid, size) for grid in _whole_grids(rows[cut:][: 3 * size], size)
        )
        return valid, rows[cut].gap, cut == end

    return max(range(end - 2 * size, end + 1), key=score)
