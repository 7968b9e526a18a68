"""A short cut past Autobahn for plain text frames, which are nearly all of a game's traffic.

Autobahn's general path costs several times what the rest of a move does. Anything unusual is left
to it, and `tests/net/test_frames.py` holds the two to the same results.
"""

from collections.abc import Sequence
from functools import lru_cache
from struct import pack

LONGEST_SHORT = 125  # the most that a frame's first two bytes can announce
_FINAL_TEXT, _MASKED = 0x81, 0x80


def read_short_text(data: bytes) -> bytes | None:
    """The message, if the data is exactly one short, whole text frame from a client."""
    length = len(data) - 6
    if not (
        0 <= length <= LONGEST_SHORT and data[0] == _FINAL_TEXT and data[1] == _MASKED | length
    ):
        return None
    mask = (data[2:6] * 32)[:length]
    return (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(length)


def write_texts(payloads: Sequence[bytes]) -> bytes:
    if len(payloads) == 1:
        return _header(len(payloads[0])) + payloads[0]
    return b"".join([_header(len(payload)) + payload for payload in payloads])


@lru_cache(maxsize=1024)
def _header(length: int) -> bytes:
    if length <= LONGEST_SHORT:
        return pack("!BB", _FINAL_TEXT, length)
    if length < 2**16:
        return pack("!BBH", _FINAL_TEXT, 126, length)
    return pack("!BBQ", _FINAL_TEXT, 127, length)
