"""Puzzle files, read from streams and written as text. Nothing here opens a file or solves.

`detection` tells the format from the content and picks a reader: `workbook`, `opensudoku`,
`json_list`, or else `text`. That takes each line as whole puzzles (`one_line`, `solo`), as a row of
a grid (`rows`, gathered by `grid_runs` into a `grid`), or as a table's header (`table`). Every
reader yields `Found` or `Rejected` for each puzzle, so one bad puzzle spoils no other. `export`
writes.
"""

from twisted_server.puzzles.formats.detection import FORMATS_READ, read_puzzles
from twisted_server.puzzles.formats.export import CannotExport, ExportFormat, write_puzzles
from twisted_server.puzzles.formats.outcomes import MAX_BYTES, Found, Rejected, UnreadableFile

__all__ = [
    "FORMATS_READ",
    "MAX_BYTES",
    "CannotExport",
    "ExportFormat",
    "Found",
    "Rejected",
    "UnreadableFile",
    "read_puzzles",
    "write_puzzles",
]
