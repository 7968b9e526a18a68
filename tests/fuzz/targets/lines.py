"""LineSplitter against a model that takes a byte at a time.

An input is the limit (one byte), the sizes of the pieces (four bytes, used in turn) and a stream.
"""

from itertools import cycle

from twisted_server.wire.framing import LineSplitter, LineTooLong

LONGEST = 256


def seeds():
    for stream in (b'{"a":1}\r\n\n \t\r\nb\r\r\nunfinished', b"ok\n12345678\r\n123456789\nlost\n"):
        for sizes in ([1, 1, 1, 1], [0, 3, 9, 2], [255, 0, 0, 0]):
            yield bytes([8, *sizes]) + stream


def check(data):
    if len(data) < 5:
        return
    longest, sizes, stream = data[0], data[1:5], data[5:]
    splitter, model = LineSplitter(longest), _Model(longest)
    for size in cycle(sizes if any(sizes) else [len(stream)]):
        piece, stream = stream[:size], stream[size:]
        got, expected = _fed(splitter, piece), _fed(model, piece)
        assert got == expected, f"after {piece!r}: {got} instead of {expected}"
        if LineTooLong in got or not stream:  # a connection ends at a long line
            return


def _fed(splitter, piece):
    lines = []
    try:
        for line in splitter.feed(piece):
            lines.append(line)
    except LineTooLong:
        lines.append(LineTooLong)
    return lines


class _Model:
    def __init__(self, longest):
        self.longest, self.line = longest, b""

    def feed(self, piece):
        for byte in piece:
            if byte != ord("\n"):
                self.line += bytes([byte])
            text = self.line[:-1] if self.line.endswith(b"\r") else self.line
            if len(text) > self.longest:
                raise LineTooLong
            if byte == ord("\n"):
                self.line = b""
                if text.strip():
                    yield text
