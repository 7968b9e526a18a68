"""The WebSocket short cuts against Autobahn's own path. An input is chunks, parted by CUT."""

from websockets.frames import Opcode

from tests.net.paths import check_both_paths_agree

CUT = b"~~"
LONGEST = 1024


def seeds():
    text = _frame(b'{"type":"start"}')
    for chunks in (
        [text, _frame(b""), _frame(b"x" * 125), _frame(b"x" * 126)],
        [text[:1], text[1:7], text[7:], text + text],
        [_frame(b"a", final=False), _frame(b"", Opcode.PING), _frame(b"b", Opcode.CONT), text],
        [_frame(b"a", final=False), text],
        [_frame(b"\x03\xe8", Opcode.CLOSE), text],
        [_frame(b"\xff"), _frame(b"a", Opcode.BINARY), text],
        [bytes([0x82, 0x80 | len(text), 0, 0, 0, 0]), text],  # a payload that looks like a frame
    ):
        yield CUT.join([text, *chunks])  # a connection's first frame never takes the short cut


def check(data):
    check_both_paths_agree([chunk for chunk in data.split(CUT) if chunk])


def _frame(payload, opcode=Opcode.TEXT, final=True):
    """With a fixed mask, so that the seeds are the same on each run."""
    mask, size = b"\x01\x02\x04\x08", len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    masked = bytes(byte ^ mask[at % 4] for at, byte in enumerate(payload))
    return bytes([final << 7 | opcode]) + length + mask + masked
