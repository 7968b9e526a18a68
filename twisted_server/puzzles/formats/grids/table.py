"""Separated values: where a record ends, and its fields."""

import csv
import re

from twisted_server.puzzles.formats.grids.rows import is_divider
from twisted_server.puzzles.formats.reading.cursor import Cursor
from twisted_server.puzzles.formats.reading.decoding import plain

_SEPARATORS = "\t;,|"
_MOST_LINES_IN_FIRST_FIELD = 40  # where a title's stray quote is likeliest
_FIELD = r' *+(?:"(?:[^"]|"")*+"(?=[,;\t\n]|\Z)|(?!")[^,;\t\n]*+)'
_RECORD = re.compile(rf"(?P<first>{_FIELD})(?:[,;\t]{_FIELD})*+(?=\n|\Z)")
_HAS_QUOTE = re.compile(r'[^"\n]*+"')
# Data tools write whole numbers as 5.0 or 5e+00, and have words for an empty cell.
_EXPORTED_CELL = re.compile(
    r"(\d{1,2})(?:[.,]0+(?:e\+00)?|e\+00)|nan?|n/a|null|none", re.IGNORECASE
)
# A spreadsheet would run these as formulas. It shows an apostrophe before them as text.
_FORMULA_START = re.compile("'*[=+@\uff1d\uff0b\uff0d\uff20-]")


def take_record(cursor: Cursor) -> str:
    """A line, or several where a quoted field spans them. A stray quote joins nothing."""
    record = cursor.match(_HAS_QUOTE) and cursor.match(_RECORD)
    if record and record["first"].count("\n") < _MOST_LINES_IN_FIRST_FIELD:
        return cursor.take_line(beyond=record.end())
    return cursor.take_line()


def separator_of(text: str) -> str:
    """Each line has its own, so that a title cannot mislead us about the rest."""
    separator = max(_SEPARATORS, key=text.count)
    if '"' in text:
        outside = "".join(text.split('"')[::2])
        if any(each in outside for each in _SEPARATORS):
            return max(_SEPARATORS, key=outside.count)
    return separator


def fields_of(text: str, separator: str) -> list[str]:
    """As they are written, for `tidy` to make cells of."""
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:  # quotes that were not CSV's after all
        fields = text.split(separator)
    if separator == "|" and len(fields) < 16 and any(map(_is_box, fields)):
        return [text]  # bars between boxes
    return fields


def tidy(field: str) -> str:
    field = plain(field)
    if "\n" in field:  # a whole grid in one cell
        field = " ".join(part for part in field.split("\n") if not is_divider(part))
    field = field.strip()
    exported = _EXPORTED_CELL.fullmatch(field)
    return (exported[1] or "") if exported else field


def as_text_cell(text: str) -> str:
    return f"'{text}" if _FORMULA_START.match(text) else text


def from_text_cell(field: str) -> str:
    return field.removeprefix("'") if _FORMULA_START.match(field) else field


def _is_box(field: str) -> bool:
    field = field.strip()
    return len(field) > 1 and field not in ("10", "11", "12")
