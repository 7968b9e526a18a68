"""Tells from its content what a file is, and hands it to the reader for that."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from twisted_server.puzzles.formats.accounting import accounted
from twisted_server.puzzles.formats.archive import ZIP_SIGNATURE
from twisted_server.puzzles.formats.in_json.stream import JSON_START
from twisted_server.puzzles.formats.opensudoku import read_opensudoku
from twisted_server.puzzles.formats.reading.decoding import text_chunks
from twisted_server.puzzles.formats.reading.outcomes import (
    Found,
    Rejected,
    UnreadableFile,
    check_size,
)
from twisted_server.puzzles.formats.reading.readings import Item
from twisted_server.puzzles.formats.text import read_text
from twisted_server.puzzles.formats.workbook import read_workbook
from twisted_server.puzzles.variants import Variant
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop

FORMATS_READ = gettext_noop(
    "Ninefold reads one puzzle per line (.sdm, Sudoku Exchange), grids with a row per line "
    "(.sdk, .ss, qqwing, forum posts), CSV, .xlsx, OpenSudoku XML, JSON, Solo game IDs, "
    "killer codes, and the links of f-puzzles and SudokuPad."
)

_START_LENGTH = 4096
_TOO_LARGE = gettext_noop(
    "the file is over the limit of %(limit)d MiB; split it into smaller files"
)
_PICTURE = (
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}|....ftyp(hei|avi)"
)
_OTHER_FILES = {
    rb"%PDF-": gettext_noop(
        "this seems to be a PDF; copy the puzzles out of it as text, or type them in"
    ),
    _PICTURE: gettext_noop(
        "this seems to be a picture; type the puzzle in, with a dot for each blank"
    ),
    rb"\xd0\xcf\x11\xe0": gettext_noop(
        "this seems to be an old .xls or .doc file, or a workbook with a password; "
        "save it as .xlsx or CSV"
    ),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|PK\x05\x06": gettext_noop(
        "this seems to be a compressed archive; unpack it and import each file"
    ),
    rb"\{\\rtf": gettext_noop("this seems to be a rich text document; save it as plain text"),
}
# Controls, and the private-use characters that random bytes give when they are read as UTF-16.
_NOT_TEXT = re.compile(r"[\0-\x08\x0e-\x19\x1c-\x1f\ue000-\uf8ff]")
_OWN_HEADER = re.compile(r"\bgivens\b.{0,80}\btitle\b")
_WEB_PAGE = re.compile(r"^[ \t]*<(!doctype html|html)", re.IGNORECASE | re.MULTILINE)
_XML_START = re.compile(r"^[ \t]*<\?xml|<(\w+:)?opensudoku[\s>]|<game\s", re.I | re.MULTILINE)


def read_puzzles(file: BinaryIO, variant: Variant | None = None) -> Iterator[Found | Rejected]:
    """Every puzzle in a seekable stream, in order. Iterating may raise UnreadableFile.

    `variant` names the rule of plain grids. As `classic`, it overrules titles and comments.
    """
    check_size(file.seek(0, io.SEEK_END), _TOO_LARGE)
    yield from accounted(_reader_for(file), variant)


def _reader_for(file: BinaryIO) -> Iterator[Item]:
    file.seek(0)
    signature = file.read(16)
    if signature.startswith(ZIP_SIGNATURE):
        return read_workbook(file)
    for pattern, refusal in _OTHER_FILES.items():
        if re.match(pattern, signature, re.DOTALL):
            raise UnreadableFile(_(refusal))
    start = next(text_chunks(file), "")[:_START_LENGTH]
    if own := _OWN_HEADER.search(start) or JSON_START.search(start):
        start = start[: own.end()]  # the titles and texts after this may look like anything
    if is_binary(start):
        raise UnreadableFile(_("this seems to be a binary file; save the puzzles as text or CSV"))
    if _WEB_PAGE.search(start):
        raise UnreadableFile(_("this seems to be a web page; copy the puzzles out of it as text"))
    if _XML_START.search(start):
        return read_opensudoku(file)
    return read_text(lambda: text_chunks(file))


def is_binary(start: str) -> bool:
    unpadded = start.rstrip("\0") or start
    return len(_NOT_TEXT.findall(unpadded)) > len(unpadded) / 20
