"""One message per line, as TCP carries them."""

from collections.abc import Iterator


class LineTooLong(Exception):
    pass


class LineSplitter:
    """Lines end in LF or CRLF, and blank ones are skipped. The ending is not counted."""

    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._unfinished = b""

    def feed(self, data: bytes) -> Iterator[bytes]:
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        for line in lines:
            line = line.removesuffix(b"\r")
            self._check(line)
            if line and not line.isspace():
                yield line
        self._check(self._unfinished.removesuffix(b"\r"))

    def _check(self, line: bytes) -> None:
        if len(line) > self._longest:
            self._unfinished = b""
            raise LineTooLong
