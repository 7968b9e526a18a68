"""Tells from its content what a file is, and hands it to the reader for that."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from twisted_server.puzzles.formats.decoding import lines_of, text_chunks
from twisted_server.puzzles.formats.one_line import read_line
from twisted_server.puzzles.formats.outcomes import Outcome, check_size

FORMATS_READ = "Ninefold reads one puzzle per line and Solo game IDs."


def read_puzzles(file: BinaryIO) -> Iterator[Outcome]:
    check_size(file.seek(0, io.SEEK_END), "the file")
    for line, text in enumerate(lines_of(text_chunks(file)), 1):
        yield from read_line(line, text)
