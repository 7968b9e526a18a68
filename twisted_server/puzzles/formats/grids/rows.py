"""Recognises a line as one row of a grid, or as part of the frame around the rows."""

import re
from collections.abc import Sequence

from msgspec import Struct

from twisted_server.puzzles.formats.grids.one_line import WIDEST_ROW, odd_blank
from twisted_server.puzzles.formats.reading.cells import BLANKS, LETTERS

_GROUP = re.compile(r"""[^\s|!:+,;>"'`()\[\]{}/]+""")
_ASIDES = re.compile(r"\s(#|//).*|^\W*r(ow ?)?\d{1,2}\b|\[/?code\]", re.IGNORECASE)
_DATE_OR_TIME = re.compile(r"\W*(\d{4}([-/.])\d\d\2\d\d|\d\d?([-/.])\d\d?\3(19|20)\d\d)\b")
_WORD = re.compile(r"[a-wyz]{2}", re.IGNORECASE)
_NOTE = re.compile(r"[\s|,;(][A-Za-z][a-wyz]{2}")
_PARITY_ROW = re.compile(r"[0-9._*xX?EO-]+|[0-9._*x?eo-]+")
_BOXES_WHEN_UPRIGHT = {6: 3, 8: 4, 12: 4}
_CELL = re.compile(r".?|\d\d")
_PLAIN_CELLS = frozenset("0123456789" + BLANKS)
_CELLS_OF_16 = _PLAIN_CELLS | set(LETTERS + LETTERS.lower())


class Row(Struct):
    line: int
    cells: Sequence[str]
    text: str  # the whole line, with any label or note
    in_columns: bool = False  # from a spreadsheet, where an empty cell may be a blank or a margin
    upright: bool = False  # drawn in more boxes than lie side by side as a rule
    gap: int = 0  # how much space there is above it
    fillers: tuple[Sequence[str], ...] = ()  # lines in that gap that might be rows without clues


def is_divider(text: str) -> bool:
    """Whether the line is only a frame or empty cells. Dots make a row; dashes may be either."""
    if any(map(str.isalnum, text)):
        return False
    return "-" in text or "=" in text or ("." not in text and "?" not in text)


def drawn_cells(text: str) -> list[str]:
    groups = _GROUP.findall(text)
    if len(groups) >= 12 and max(map(len, groups)) <= 2:
        return groups  # the numbers of a large grid
    return list("".join(groups))


def drawn_row(line: int, text: str) -> Row | None:
    """A row as people type it, even with a typo, so that the typo can be reported."""
    whole, text = text, _ASIDES.sub("", text)
    if (note := _NOTE.search(text)) and len(drawn_cells(text[: note.start()])) in (8, 9, 12, 16):
        text = text[: note.start()]
    cells = drawn_cells(text)
    if not 3 <= len(cells) <= WIDEST_ROW or _DATE_OR_TIME.match(text):
        return None
    plain = sum(cell[0] in _PLAIN_CELLS for cell in cells)
    is_row = (
        (plain >= len(cells) * 3 / 4 and not _WORD.search(text))
        or (len(cells) in (4, 6, 8, 9, 12) and _PARITY_ROW.fullmatch("".join(cells)))
        or (len(cells) == 9 and odd_blank(cells, fewest_clues=1))
        or _is_lettered_row(cells)
    )
    boxes = text.strip(" |").split("|") if "|" in text else text.split()
    upright = len(boxes) == _BOXES_WHEN_UPRIGHT.get(len(cells))
    return Row(line, cells, whole, upright=upright) if is_row else None


def is_cell(field: str) -> bool:
    return bool(_CELL.fullmatch(field))


def are_cells(fields: Sequence[str]) -> bool:
    """Whether these are a spreadsheet's cells, with at most one label or typo in a long row."""
    others = sum(not is_cell(field) for field in fields)
    filled = sum(map(bool, fields))
    if others:
        return others == 1 and filled > 1 and len(fields) >= 9
    # A row whose last cells are empty may have been cut down to its first few.
    is_stub = all(len(field) < 2 or field.startswith("1") for field in fields)
    return len(fields) >= 4 or (is_stub and fields[-1].isdigit())


def _is_lettered_row(cells: list[str]) -> bool:
    """Words are told from a large grid's rows by repeated letters and letters after P."""
    letters = [cell.upper() for cell in cells if cell not in _PLAIN_CELLS]
    is_of_12 = len(cells) == 12 and set(letters) <= set(LETTERS[:12])
    return (
        (len(cells) >= 15 or is_of_12)
        and sum(cell not in _CELLS_OF_16 for cell in cells) <= 1
        and len(letters) - len(set(letters)) <= 1
        and not ({*cells} & {*LETTERS} and {*cells} & {*LETTERS.lower()})
    )
