from collections.abc import Sequence

from msgspec import Struct

from twisted_server.puzzles.geometry import Cells


class Distinct(Struct, frozen=True):
    """No digit repeats. A board applies this itself, as it does for a row."""

    cells: Cells

    def cost(self, size: int) -> int:
        return len(self.cells) ** 2

    def broken(self, digits: Sequence[int], size: int) -> list[int]:
        """The cells whose digit is there twice."""
        pairs = zip(self.cells, digits, strict=True)
        return [cell for cell, digit in pairs if digit and digits.count(digit) > 1]
