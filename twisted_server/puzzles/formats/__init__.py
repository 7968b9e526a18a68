"""Puzzle files, read from streams and written as text. Nothing here opens a file or solves.

`detection` tells the format from the content and picks a reader: `workbook`, `opensudoku`, or else
`text`, which goes through JSON, `blocks` and `lines` in whatever order they come.

- A line is `codes` (`links`, `solo`, `killer_codes`), whole puzzles (`one_line`), a row of a grid
  (`rows`, gathered by `grid_runs` into a `grid`), or a table's `header`.
- JSON is searched at every depth (`json_search`) for grids, codes, `fpuzzles` and `sudokupad`.

Readers yield `readings`: a puzzle, a rejection, or a remark for whatever they did not use. So one
bad puzzle spoils no other. `accounting` judges the remarks, by `resemblance` and `rule_names`, and
gives `Found` or `Rejected`. `export` writes.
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
