"""A sudoku as an exact cover problem, in one integer, so that Python works on it all at once.

A *candidate* is a digit in a cell, numbered `cell * size + digit - 1`. A *constraint* must be met
by exactly one candidate: each cell holds one digit, and each house holds each digit once.

In a *state*, every constraint has a field of `size + 1` bits: one for each candidate that could
still meet it, and on top a flag, set while the constraint is open. So a candidate has a bit in the
fields of its cell and its houses. Placing it is a single AND, and a subtraction counts in every
field at once, because a field with no candidate left borrows from its own flag and nothing else.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache

from twisted_server.puzzles.geometry import Cells, geometry_of


class ExactCover:
    """The masks that turn states of one geometry into each other."""

    def __init__(self, houses: Sequence[Cells]) -> None:
        self.size = size = len(houses[0])
        # The cells' constraints come first, then those of each house in turn.
        constraints = [
            [cell * size + offset for offset in range(size)] for cell in range(size * size)
        ]
        constraints += [
            [cell * size + offset for cell in house] for house in houses for offset in range(size)
        ]
        self.candidate_at = [
            candidate for constraint in constraints for candidate in (*constraint, -1)
        ]
        self.empty_grid = (1 << len(self.candidate_at)) - 1
        self.flags = 0
        self.bits_of = [0] * size**3
        for position, candidate in enumerate(self.candidate_at):
            if candidate < 0:
                self.flags |= 1 << position
            else:
                self.bits_of[candidate] |= 1 << position

        self.after_placing = [self.empty_grid] * size**3  # the bits that each leaves standing
        for index, constraint in enumerate(constraints):
            removed = 1 << index * (size + 1) + size
            for candidate in constraint:
                removed |= self.bits_of[candidate]
            left = self.empty_grid ^ removed
            for candidate in constraint:
                self.after_placing[candidate] &= left

    def excluding(self, pairs: Iterable[tuple[int, int]]) -> "ExactCover":
        """A cover in which placing either candidate of a pair also removes the other."""
        cover = copy(self)
        cover.after_placing = after_placing = self.after_placing.copy()
        for one, other in pairs:
            after_placing[one] = self.without(after_placing[one], other)
            after_placing[other] = self.without(after_placing[other], one)
        return cover

    def state_of(self, grid: Iterable[int]) -> int:
        """The state of a grid whose digits do not clash."""
        state = self.empty_grid
        for cell, digit in enumerate(grid):
            if digit:
                state &= self.after_placing[cell * self.size + digit - 1]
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

    def constraint_at(self, bits: int) -> list[int]:
        """All candidates, even dead ones, of the constraint whose field holds the highest bit."""
        position = bits.bit_length() - 1
        start = position - position % (self.size + 1)
        return self.candidate_at[start : start + self.size]

    def unmet_and_singles(self, state: int) -> tuple[int, int]:
        """The flags of open constraints with no candidate, or else of those with exactly one."""
        open_flags = state & self.flags
        ones = open_flags >> self.size
        borrowed = state - ones
        if borrowed & open_flags != open_flags:
            return open_flags ^ (borrowed & open_flags), 0
        return 0, open_flags ^ (((state & borrowed) - ones) & open_flags)

    def most_constrained(self, state: int) -> int:
        """The flags of the open constraints that have the fewest candidates."""
        open_flags = state & self.flags
        ones = open_flags >> self.size
        while (borrowed := state - ones) & open_flags == open_flags != 0:
            state &= borrowed  # drops one candidate from every field
        return open_flags ^ (borrowed & open_flags)


@lru_cache(maxsize=16)  # bounded, because every jigsaw has regions of its own
def _cover_of(regions: tuple[int, ...], more_houses: tuple[Cells, ...]) -> ExactCover:
    return ExactCover(geometry_of(regions).houses + more_houses)


def cover_of(regions: tuple[int, ...], more_houses: tuple[Cells, ...] = ()) -> ExactCover:
    return _cover_of(regions, more_houses)
