from collections.abc import Iterator, Sequence

from msgspec import Struct

from twisted_server.puzzles.bits import mask_of
from twisted_server.puzzles.constraints.options import (
    Apart,
    Options,
    are_all_apart,
    holding_each_once,
    nothing_fits,
)
from twisted_server.puzzles.geometry import Cells


class Cases(Struct, frozen=True):
    """At least one case holds. A case says which digits each cell may have."""

    cells: Cells
    cases: tuple[Options, ...]

    def cost(self, size: int) -> int:
        return len(self.cases) * len(self.cells)

    def narrowed(self, options: Options, apart: Apart, size: int) -> Options:
        kept = nothing_fits(options)
        for case in self.cases:
            fitting = [mine & its for mine, its in zip(options, case, strict=True)]
            if not all(fitting):
                continue
            for digits, positions in filled_sets(case, apart):
                narrower = holding_each_once(digits, tuple(fitting[at] for at in positions))
                for at, each in zip(positions, narrower, strict=True):
                    fitting[at] = each
            if all(fitting):
                kept = tuple(old | new for old, new in zip(kept, fitting, strict=True))
        return kept

    def broken(self, digits: Sequence[int], size: int) -> list[int]:
        """All the filled cells, if no case allows their digits."""
        filled = [(at, digit) for at, digit in enumerate(digits) if digit]
        if any(all(case[at] >> digit & 1 for at, digit in filled) for case in self.cases):
            return []
        return [self.cells[at] for at, _digit in filled]


def filled_sets(case: Options, apart: Apart) -> Iterator[tuple[int, list[int]]]:
    """Digits that the case gives to just as many cells, which differ, and so hold them all."""
    for digits in dict.fromkeys(case):
        if case.count(digits) == digits.bit_count() > 1:
            positions = [at for at, each in enumerate(case) if each == digits]
            if are_all_apart(mask_of(positions), apart):
                yield digits, positions
