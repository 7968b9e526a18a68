"""Unpacks lz-string's "Base64" form, in which links carry a puzzle."""

from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.translation import gettext as _

LONGEST_UNPACKED = 2**18  # in UTF-16 units; it can grow with the square of the link's length

# Each symbol's six bits, turned round so that the first to be read is the lowest.
_BITS = {
    symbol: int(f"{value:06b}"[::-1], 2)
    for value, symbol in enumerate(ascii_uppercase + ascii_lowercase + digits + "+/")
}
_NARROW, _WIDE, _END = range(3)


def damaged_link() -> InvalidPuzzle:
    return InvalidPuzzle(_("the link is damaged or cut short; copy the whole of it again"))


def unpacked(symbols: Iterator[str]) -> str:
    """Takes no more symbols than it needs. Raises `InvalidPuzzle`."""
    bits = _Bits(symbols)
    table = [""] * 3
    pieces: list[str] = []
    previous, length = "", 0
    while (code := bits.take(len(table).bit_length())) != _END:
        if code in (_NARROW, _WIDE):
            current = chr(bits.take(8 if code == _NARROW else 16))
            table.append(current)
        elif previous and code <= len(table):
            current = table[code] if code < len(table) else previous + previous[0]
        else:
            raise damaged_link()
        if previous:
            table.append(previous + current[0])
        pieces.append(current)
        previous, length = current, length + len(current)
        if length > LONGEST_UNPACKED:
            reason = _("once unpacked, the link is over %(count)s characters long")
            raise InvalidPuzzle(reason % {"count": f"{LONGEST_UNPACKED:,}"})
    # Joins the halves of surrogate pairs.
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


class _Bits:
    def __init__(self, symbols: Iterator[str]) -> None:
        self._symbols = symbols
        self._held = self._count = 0

    def take(self, width: int) -> int:
        while self._count < width:
            bits = _BITS.get(next(self._symbols, ""))
            if bits is None:
                raise damaged_link()
            self._held |= bits << self._count
            self._count += 6
        number = self._held & ((1 << width) - 1)
        self._held >>= width
        self._count -= width
        return number
