"""From bytes to plain text, whatever the encoding and line ends, a piece at a time."""

import codecs
import io
import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, BinaryIO

CHUNK_BYTES = 2**16
LONGEST_LINE = 2**14  # but for its links, its JSON and its texts
LONGEST_ENTRY = 200_000  # with those; and one puzzle in JSON
_PIECE = 512  # characters normalised at once; a run of accents takes quadratic time to sort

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
    encoding = json.detect_encoding(file.read(4))  # UTF-8, 16 or 32, with a byte-order mark or not
    decoder = io.IncrementalNewlineDecoder(
        codecs.getincrementaldecoder(encoding)("windows-1252"), translate=True
    )
    place = 0  # its own, so that two passes may read the file by turns
    while file.seek(place) >= 0 and (data := file.read(CHUNK_BYTES)):
        place += len(data)
        # Joined files have byte-order marks in the middle too. DOS ends a file with Ctrl-Z.
        yield decoder.decode(data).replace("\ufeff", "").replace("\x1a", "")
    if rest := decoder.decode(b"", final=True):
        yield rest


def plain(text: str) -> str:
    """Undo typography: ellipses, long dashes, hard spaces, wide digits and drawn frames."""
    text = _INVISIBLE.sub("", text)
    if text.isascii():
        return text
    pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
    return "".join(unicodedata.normalize("NFKC", piece) for piece in pieces).translate(_LOOKALIKES)


def _as_windows_1252(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Files that were joined together can mix UTF-8 with Windows-1252, so bytes that do not decode are
# read as that. A title in any other code page comes out garbled, and is passed over all the same.
codecs.register_error("windows-1252", _as_windows_1252)
