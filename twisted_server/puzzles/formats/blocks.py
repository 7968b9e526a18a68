"""Puzzles of several lines that could not be told one line at a time."""

import re
from collections.abc import Callable
from itertools import chain, pairwise

from twisted_server.puzzles.formats.codes import cage_lists
from twisted_server.puzzles.formats.codes.finding import read_string
from twisted_server.puzzles.formats.codes.killer_codes import cages_with_sums
from twisted_server.puzzles.formats.grids.grid import has_clash
from twisted_server.puzzles.formats.grids.one_line import WIDEST_ROW
from twisted_server.puzzles.formats.in_json.grids import is_grid
from twisted_server.puzzles.formats.in_json.search import read_value
from twisted_server.puzzles.formats.reading.cells import (
    KIND_OF_SIZE,
    empty_puzzle,
    is_region_map,
    puzzle_from,
)
from twisted_server.puzzles.formats.reading.cursor import Cursor
from twisted_server.puzzles.formats.reading.json_values import node_at
from twisted_server.puzzles.formats.reading.outcomes import Rejected
from twisted_server.puzzles.formats.reading.readings import CageList, Item, Reading, attempt
from twisted_server.puzzles.formats.reading.rule_data import with_rules
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.translation import gettext as _

Block = tuple[list[Item], int]  # and where in the text it ends

_ARRAY = re.compile(r'[ \t]*+(?=\[\s*+\[?\s*+(?:\d|null|"))')
_END_OF_LINE = re.compile(r"[ \t,;]*+(?:\n|\Z)")
_LETTER_ROWS = re.compile(r"(?:(?:[A-Za-z] ?){4,9}(?:\n|\Z)){4,9}")
_TWO_GRIDS = re.compile(r"[ \t]*+(\d\d?)[ \t,;]++\1(?:[ \t]++\d{1,2})?[ \t,;]*+\n")
_ROW_OF_WORDS = re.compile(r"\s*+((?:(?:-|\.|\w{1,3})(?:[ \t,;]++|$)){4,16})$\n?", re.MULTILINE)
_SPACED_ROWS = re.compile(r"(?:[1-9 ]{1,9}(?:\n|\Z)){4,90}")
_CAGE_MAP_AND_SUMS = re.compile(r"[ \t]*+K[A-Za-z]{81}[ \t]*+\n[ \t]*+(?:\d\d?, ?){8,80}\d\d?\b")
_CAGES_CAPTION = re.compile(r"[ \t]*+\[?cages\]?:?[ \t]*+\n\s*", re.IGNORECASE)
_LONGEST_ARRAY = 2**13
_MOST_CAGES = 256


def take_block(cursor: Cursor) -> list[Item]:
    for reader in _READERS:
        if block := reader(cursor):
            cursor.move_to(block[1])
            return block[0]
    return []


def _bare_array(cursor: Cursor) -> Block | None:
    """One grid as JSON, however it is laid out. A list of 16 may be a large grid's row."""
    if not (start := cursor.match(_ARRAY)):
        return None
    if not (
        found := node_at(cursor.line, cursor.text[start.end() : start.end() + _LONGEST_ARRAY], 0)
    ):
        return None
    node, end = found[0], start.end() + found[1]
    is_row = len(node.value) <= WIDEST_ROW and not all(isinstance(r, list) for r in node.value)
    rest = _END_OF_LINE.match(cursor.text, end)
    return (read_value(node), rest.end()) if rest and not is_row and is_grid(node.value) else None


def _letter_map(cursor: Cursor) -> Block | None:
    """A letter for each cell. Pieces come out as a full grid, for `accounting` to place."""
    if not (run := cursor.match(_LETTER_ROWS)):
        return None
    lines = run[0].splitlines(keepends=True)
    size = len("".join(lines[0].split()))
    rows = ["".join(line.split()) for line in lines[:size]]
    letters = "".join(rows)
    is_square = size in KIND_OF_SIZE and [len(row) for row in rows] == [size] * size
    if not is_square or sum(a == b for a, b in pairwise(letters)) < size or {*letters} <= {*"EOxX"}:
        return None
    end = cursor.at + sum(map(len, lines[:size]))
    if not is_region_map(letters):
        reason = _("this seems to be a map of a killer's cages, in a form that we cannot read")
        return [Rejected(cursor.line, reason)], end
    numbers = [str(sorted(set(letters)).index(letter) + 1) for letter in letters]
    return [attempt(cursor.line, puzzle_from, numbers)], end


def _two_grids(cursor: Cursor) -> Block | None:
    """puzzlekit: the size twice, then each cage's sum on one cell, then the cages' numbers."""
    if not (header := cursor.match(_TWO_GRIDS)) or (size := int(header[1])) not in KIND_OF_SIZE:
        return None
    rows: list[list[str]] = []
    end = header.end()
    while len(rows) < 2 * size and (row := _ROW_OF_WORDS.match(cursor.text, end)):
        rows.append(re.findall(r"[^ \t,;]+", row[1]))
        end = row.end()
    if len(rows) < 2 * size or any(len(row) != size for row in rows):
        return None
    first, second = list(chain(*rows[:size])), list(chain(*rows[size:]))
    is_solution = all(len(set(row)) == size for row in rows[size:]) and len(set(second)) == size
    if is_solution or {"-", "."} & set(second) or second.count("0") > size:
        return None
    if is_region_map(second):  # clues and pieces
        return [attempt(cursor.line, puzzle_from, first, second)], end

    def parse() -> Puzzle:
        return with_rules(empty_puzzle(size), cages_with_sums(second, first, size))

    return [attempt(cursor.line, parse)], end


def _spaces_for_blanks(cursor: Cursor) -> Block | None:
    """An editor may have trimmed the rows of a 9x9 grid; those of a smaller one must be whole."""
    if not (run := cursor.match(_SPACED_ROWS)):
        return None
    lines = run[0].splitlines(keepends=True)
    size = max(len(line.rstrip("\n")) for line in lines[:9])
    if size not in KIND_OF_SIZE or len(lines) % size:
        return None
    rows = [line.rstrip("\n") for line in lines[:size]]
    if size < 9 and any(len(row) < size for row in rows):
        return None
    if 2 * sum(" " in row.rstrip() for row in rows) < size or len({*map(_shape, rows)}) < 3:
        return None
    item = attempt(cursor.line, puzzle_from, [c.strip() for row in rows for c in row.ljust(size)])
    if not isinstance(item, Reading) or has_clash(item.puzzle):
        return None
    return [item], cursor.at + sum(map(len, lines[:size]))


def _shape(row: str) -> str:
    """Rows whose spaces only part their cells all have the same."""
    return re.sub(r"\d", "1", row)


def _cage_map_and_sums(cursor: Cursor) -> Block | None:
    found = cursor.match(_CAGE_MAP_AND_SUMS)
    return (read_string(cursor.line, found[0]), found.end()) if found else None


def _cage_list(cursor: Cursor) -> Block | None:
    caption = cursor.match(_CAGES_CAPTION)
    for pattern in (cage_lists.CAGE_LINE, cage_lists.INDEX_LINE):
        # Numbered rows of a grid look like lists of indexes, but they repeat their numbers.
        is_doubtful = pattern is cage_lists.INDEX_LINE and not caption
        listed: cage_lists.Listed = []
        cells: list[cage_lists.Cell] = []
        end = caption.end() if caption else cursor.at
        while len(listed) < _MOST_CAGES and (line := pattern.match(cursor.text, end)):
            listed.append(cage_lists.listed_on_line(line))
            cells += listed[-1][1]
            end = min(line.end() + 1, len(cursor.text))
            if is_doubtful and len(set(cells)) < len(cells):
                return None
        if len(listed) >= (1 if caption else 2) and (len(cells) > 16 or not is_doubtful):
            item = attempt(cursor.line, _killer_of, listed)
            return [CageList(item.line, item.puzzle) if isinstance(item, Reading) else item], end
    return None


def _killer_of(listed: cage_lists.Listed) -> Puzzle:
    size = cage_lists.size_of_cages(listed)
    return with_rules(empty_puzzle(size), cage_lists.cages_from(listed, size))


_READERS: list[Callable[[Cursor], Block | None]] = [
    _bare_array,
    _letter_map,
    _two_grids,
    _spaces_for_blanks,
    _cage_map_and_sums,
    _cage_list,
]
