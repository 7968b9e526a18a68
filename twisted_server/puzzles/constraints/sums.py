from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import or_

from msgspec import Struct

from twisted_server.puzzles.bits import members
from twisted_server.puzzles.constraints.options import (
    Apart,
    Options,
    are_all_apart,
    holding_each_once,
    nothing_fits,
    sets_adding_to,
)
from twisted_server.puzzles.geometry import Cells

MOST_CELLS_TRIED = 5  # with more empty cells, a person adds up without minding repeats


class Sum(Struct, frozen=True):
    """The digits, each times its weight, add up to the total."""

    cells: Cells
    weights: tuple[int, ...]
    total: int

    @classmethod
    def of(cls, cells: Cells, total: int) -> "Sum":
        return cls(cells, (1,) * len(cells), total)

    @classmethod
    def balancing(cls, cells: Iterable[int], others: Iterable[int]) -> "Sum":
        """The two have the same sum. A cell counts as often as it is listed."""
        weights = Counter(cells)
        weights.subtract(others)
        counted = {cell: weight for cell, weight in weights.items() if weight}
        return cls(tuple(counted), tuple(counted.values()), 0)

    @property
    def is_plain(self) -> bool:
        return self.weights.count(1) == len(self.weights)

    def cost(self, size: int) -> int:
        count = len(self.cells)
        return count * (count * size + sum(map(abs, self.weights))) * size // 8

    def narrowed(self, options: Options, apart: Apart, size: int) -> Options:
        if self.is_plain and are_all_apart((1 << len(options)) - 1, apart):
            return _as_one_set(self.total, options, size)
        terms = [
            [(digit, digit * weight) for digit in members(each)]
            for each, weight in zip(options, self.weights, strict=True)
        ]
        wanted = _wanted_sums(terms, self.total)
        if any(apart) and sum(len(each) > 1 for each in terms) <= MOST_CELLS_TRIED:
            return _by_trying(terms, wanted, apart)
        return _by_adding(terms, wanted)

    def broken(self, digits: Sequence[int], size: int) -> list[int]:
        """All the filled cells, if the least or the most that the empty ones can add misses."""
        least = most = 0
        for digit, weight in zip(digits, self.weights, strict=True):
            ends = (digit or 1) * weight, (digit or size) * weight
            least, most = least + min(ends), most + max(ends)
        if least <= self.total <= most:
            return []
        return [cell for cell, digit in zip(self.cells, digits, strict=True) if digit]


Terms = list[list[tuple[int, int]]]  # for each cell, each digit with what it adds


@lru_cache(maxsize=2**14)
def _as_one_set(total: int, options: Options, size: int) -> Options:
    kept = nothing_fits(options)
    for digits in sets_adding_to(total, len(options), size):
        fitting = tuple(each & digits for each in options)
        if all(fitting):
            kept = tuple(map(or_, kept, holding_each_once(digits, fitting)))
    return kept


def _wanted_sums(terms: Terms, total: int) -> list[set[int]]:
    """At each index, the sums of the cells before it from which the others can reach the total."""
    wanted = [{total}]
    for choices in reversed(terms):
        wanted.append({later - value for later in wanted[-1] for _digit, value in choices})
    return wanted[::-1]


def _by_adding(terms: Terms, wanted: list[set[int]]) -> Options:
    kept, sums = [], {0}
    for choices, onward in zip(terms, wanted[1:], strict=True):
        digits, reached = 0, set()
        for digit, value in choices:
            if useful := {before + value for before in sums} & onward:
                digits |= 1 << digit
                reached |= useful
        kept.append(digits)
        sums = reached
    return tuple(kept)


def _by_trying(terms: Terms, wanted: list[set[int]], apart: Apart) -> Options:
    kept, chosen = [0] * len(terms), [0] * len(terms)
    earlier_apart = [members(others & (1 << at) - 1) for at, others in enumerate(apart)]

    def completes(at: int, so_far: int, choices: Terms) -> bool:
        if at == len(choices):
            return True
        taken, onward = [chosen[other] for other in earlier_apart[at]], wanted[at + 1]
        for digit, value in choices[at]:
            if so_far + value in onward and digit not in taken:
                chosen[at] = digit
                if completes(at + 1, so_far + value, choices):
                    return True
        return False

    for at, possible in enumerate(_by_adding(terms, wanted)):
        for term in terms[at]:
            is_open = (possible & ~kept[at]) >> term[0] & 1
            if is_open and completes(0, 0, [*terms[:at], [term], *terms[at + 1 :]]):
                kept = [digits | 1 << digit for digits, digit in zip(kept, chosen, strict=True)]
    return tuple(kept)
