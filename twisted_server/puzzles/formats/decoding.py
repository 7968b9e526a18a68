"""From bytes to plain text, whatever the encoding and line ends, a piece at a time."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import BinaryIO

CHUNK_BYTES = 2**16
LONGEST_LINE = 2**14
_PIECE = 512  # characters normalised at once; a run of accents takes quadratic time to sort

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Bytes that are not UTF-8 arrive as lone surrogates, and are taken for Windows-1252.
_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}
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
    file.seek(0)
    data = file.read(CHUNK_BYTES)
    encoding = _encoding_of(data)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = io.IncrementalNewlineDecoder(
        codecs.getincrementaldecoder(encoding)(errors), translate=True
    )
    while data:
        following = file.read(CHUNK_BYTES)
        text = decoder.decode(data, final=not following)
        if not text.isascii():
            # Files that were joined together have byte-order marks in the middle too.
            text = text.translate(_WINDOWS_1252).replace("\ufeff", "")
        yield text.replace("\x1a", "")  # DOS's end-of-file mark
        data = following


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


def _encoding_of(start: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # Puzzles are mostly ASCII, so in UTF-16 every other byte is zero.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 8 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"
