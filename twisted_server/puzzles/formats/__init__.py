"""Puzzle files, read from streams and written as text. Nothing here opens a file or solves.

`detection` tells the format from the content and picks a reader: `workbook`, `opensudoku`, or else
`text`, which goes through JSON, `blocks` and `lines` in whatever order they come.

- A line holds `codes`, digits of `grids`, or a table's `header`.
- `in_json` finds the same things at every depth of JSON.

For each thing, a reader yields a puzzle, a rejection, or a remark for whatever it did not use
(`reading`). So one bad puzzle spoils no other. `accounting` judges the remarks, and gives `Found`
or `Rejected`. `export` writes.
"""

from twisted_server.puzzles.formats.accounting import UNKNOWN_FORM
from twisted_server.puzzles.formats.detection import FORMATS_READ, read_puzzles
from twisted_server.puzzles.formats.export import CannotExport, ExportFormat, write_puzzles
from twisted_server.puzzles.formats.named_rules import check_text
from twisted_server.puzzles.formats.reading.outcomes import (
    MAX_BYTES,
    Found,
    Rejected,
    UnreadableFile,
)

__all__ = [
    "FORMATS_READ",
    "MAX_BYTES",
    "UNKNOWN_FORM",
    "CannotExport",
    "ExportFormat",
    "Found",
    "Rejected",
    "UnreadableFile",
    "check_text",
    "read_puzzles",
    "write_puzzles",
]
