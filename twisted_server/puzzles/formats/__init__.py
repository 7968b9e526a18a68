"""Puzzle files, read from streams and written as text. Nothing here opens a file or solves."""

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
