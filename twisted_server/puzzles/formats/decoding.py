"""From bytes to plain text, whatever the encoding and line ends, a piece at a time."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import filterfalse, islice
from typing import BinaryIO

CHUNK_BYTES = 2**16
LONGEST_LINE = 2**14
_PIECE = 512  # characters normalised at once; a run of accents takes quadratic time to sort

# A title is too little text to tell code pages apart by, and a wrong guess could turn the dots and
# dashes that stand for blanks into letters. In Windows-1252, a title from another one is harmless.
_CODE_PAGE = "cp1252"
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# chardet looks for prose, and would take digits in UTF-16 for Chinese in the other byte order.
_ASCII_AS_LETTERS = bytes.maketrans(bytes(range(1, 128)), b"a" * 127)
_INVISIBLE = re.compile(r"\0+|\x1b\[[\d;]*m")  # padding, and a terminal's colours
_LOOKALIKES = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")  # box drawing
    | dict.fromkeys("│┃║¦", "|")
    | dict.fromkeys("─━═\u2010\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("·•∙⋅□", ".")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u00d7", "x")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060", "")
)


def text_chunks(file: BinaryIO) -> Iterator[str]:
    """The file's text from its start, with every line end as a line feed."""
    decoder = io.IncrementalNewlineDecoder(
        codecs.getincrementaldecoder(_encoding_of(file))("replace"), translate=True
    )
    for data in _byte_chunks(file):
        # Joined files have byte-order marks in the middle too. DOS ends a file with Ctrl-Z.
        yield decoder.decode(data).replace("\ufeff", "").replace("\x1a", "")
    if rest := decoder.decode(b"", final=True):
        yield rest


def lines_of(chunks: Iterable[str]) -> Iterator[str]:
    """Lines without their ends. One that exceeds LONGEST_LINE still does, but is cut short."""
    unfinished = ""
    for chunk in chunks:
        *lines, unfinished = (unfinished + chunk).split("\n")
        unfinished = unfinished[: LONGEST_LINE + 1]
        yield from lines
    if unfinished:
        yield unfinished


def plain(text: str) -> str:
    """Undo typography: ellipses, long dashes, hard spaces, wide digits and drawn frames."""
    text = _INVISIBLE.sub("", text)
    if text.isascii():
        return text
    pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
    return "".join(unicodedata.normalize("NFKC", piece) for piece in pieces).translate(_LOOKALIKES)


def _encoding_of(file: BinaryIO) -> str:
    import chardet  # slow to import, and most processes read no file

    chunks = _byte_chunks(file)
    # A long list of puzzles may have its first accent anywhere, so the sample skips plain ASCII.
    sample = b"".join([*islice(chunks, 1), *islice(filterfalse(bytes.isascii, chunks), 2)])
    found = chardet.detect(
        sample.translate(_ASCII_AS_LETTERS),
        include_encodings=["ascii", _CODE_PAGE, *_UNICODE],
        compat_names=False,
    )
    return found["encoding"] or _CODE_PAGE  # None for a text that is padded with NULs


def _byte_chunks(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, CHUNK_BYTES), b"")
