"""A whole grid's pencil marks in one integer, so that Python works on all of them at once.

A *candidate* is a digit in a cell, numbered `cell * size + digit - 1`. A *need* is something that
exactly one candidate must meet: a cell needs a digit, and a house needs a place for each digit.

In a *state*, every need has a field of `size + 1` bits: one for each candidate that could still
meet it, and on top a flag, set while the need is open. So a candidate has a bit in four fields.
Placing it is a single AND, and a subtraction counts in every field at once, because a field with
no candidate left borrows from its own flag and from nothing else.
"""

from collections.abc import Iterable
from functools import lru_cache

from twisted_server.puzzles.geometry import Geometry, geometry_of


class Cover:
    """The masks that turn states of one geometry into each other."""

    def __init__(self, geometry: Geometry) -> None:
        self.size = size = geometry.size
        # The cells' needs come first, then those of each house in turn.
        needs = [[cell * size + offset for offset in range(size)] for cell in range(size * size)]
        needs += [
            [cell * size + offset for cell in house]
            for house in geometry.houses
            for offset in range(size)
        ]
        self.candidate_at = [candidate for need in needs for candidate in (*need, -1)]
        self.empty_grid = (1 << len(self.candidate_at)) - 1
        self.flags = 0
        self.bits_of = [0] * size**3
        for position, candidate in enumerate(self.candidate_at):
            if candidate < 0:
                self.flags |= 1 << position
            else:
                self.bits_of[candidate] |= 1 << position

        self.left_by = [self.empty_grid] * size**3  # what outlives the placing of each candidate
        for index, need in enumerate(needs):
            swept = 1 << index * (size + 1) + size
            for candidate in need:
                swept |= self.bits_of[candidate]
            left = self.empty_grid ^ swept
            for candidate in need:
                self.left_by[candidate] &= left

    def state_of(self, grid: Iterable[int]) -> int:
        """The state of a grid whose digits do not clash."""
        state = self.empty_grid
        for cell, digit in enumerate(grid):
            if digit:
                state &= self.left_by[cell * self.size + digit - 1]
        return state

    def without(self, state: int, candidate: int) -> int:
        return state ^ (state & self.bits_of[candidate])

    def candidates_in(self, bits: int) -> list[int]:
        """The candidates that own any of these bits, each once. No bit may be a flag."""
        found = []
        while bits:
            candidate = self.candidate_at[bits.bit_length() - 1]
            found.append(candidate)
            bits ^= bits & self.bits_of[candidate]
        return found

    def fields(self, flags: int) -> int:
        """A mask of the candidate bits under these flags."""
        return flags - (flags >> self.size)

    def need_owning(self, bits: int) -> list[int]:
        """Every candidate, possible or not, of the need whose field holds the highest bit."""
        position = bits.bit_length() - 1
        start = position - position % (self.size + 1)
        return self.candidate_at[start : start + self.size]

    def survey(self, state: int) -> tuple[int, int]:
        """The flags of the open needs with no candidate, or else of those with exactly one."""
        open_needs = state & self.flags
        ones = open_needs >> self.size
        borrowed = state - ones
        if borrowed & open_needs != open_needs:
            return open_needs ^ (borrowed & open_needs), 0
        return 0, open_needs ^ (((state & borrowed) - ones) & open_needs)

    def scarcest(self, state: int) -> int:
        """The flags of the open needs that have the fewest candidates."""
        open_needs = state & self.flags
        ones = open_needs >> self.size
        while (borrowed := state - ones) & open_needs == open_needs != 0:
            state &= borrowed  # drops one candidate from every field
        return open_needs ^ (borrowed & open_needs)


@lru_cache(maxsize=16)  # bounded, because every jigsaw has regions of its own
def cover_of(regions: tuple[int, ...]) -> Cover:
    return Cover(geometry_of(regions))
