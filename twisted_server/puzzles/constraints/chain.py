from collections.abc import Callable, Sequence

from msgspec import Struct

from twisted_server.puzzles.bits import all_digits, mask_of, members
from twisted_server.puzzles.constraints.options import Apart, Options, nothing_fits
from twisted_server.puzzles.geometry import Cells

Successors = tuple[int, ...]  # at each digit's index, a mask of the digits that may come next


def successors(size: int, allows: Callable[[int, int], bool]) -> Successors:
    digits = range(1, size + 1)
    return (0, *(mask_of(then for then in digits if allows(first, then)) for first in digits))


class Chain(Struct, frozen=True):
    """Each digit limits the next, as on a thermometer or across a dot."""

    cells: Cells
    successors: Successors

    def cost(self, size: int) -> int:
        return len(self.cells) * size

    def narrowed(self, options: Options, apart: Apart, size: int) -> Options:
        kept = list(options)
        for at in range(1, len(kept)):
            kept[at] &= self._after(kept[at - 1])
        if not kept[-1]:
            return nothing_fits(options)
        for at in reversed(range(len(kept) - 1)):
            kept[at] = mask_of(
                digit for digit in members(kept[at]) if self.successors[digit] & kept[at + 1]
            )
        return tuple(kept)

    def broken(self, digits: Sequence[int], size: int) -> list[int]:
        """The filled cells at the ends of each stretch that no digits in between could mend."""
        broken: list[int] = []
        last_filled: list[int] = []
        possible = all_digits(size)
        for at, (cell, digit) in enumerate(zip(self.cells, digits, strict=True)):
            if at:
                possible = self._after(possible)
            if digit:
                if not possible >> digit & 1:
                    broken += [*last_filled, cell]
                last_filled, possible = [cell], 1 << digit
        return broken if possible else broken + last_filled

    def _after(self, digits: int) -> int:
        following = 0
        for digit in members(digits):
            following |= self.successors[digit]
        return following
