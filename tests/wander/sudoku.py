"""Enough sudoku to play one, apart from the product's own solver."""

from math import isqrt

SMALL_GRID = "4×4"  # as the menus have it. It is solved within a few steps


class Sudoku:
    def __init__(self, givens, regions):
        self.size = isqrt(len(givens))
        self.digits = range(1, self.size + 1)
        self.blanks = [cell for cell, given in enumerate(givens) if not given]
        houses = [(cell // self.size, cell % self.size, box) for cell, box in enumerate(regions)]
        self._peers = [
            [peer for peer, theirs in enumerate(houses) if any(map(int.__eq__, mine, theirs))]
            for mine in houses
        ]
        self.solution = self._solve(givens)

    def candidates(self, grid, cell):
        """The digits that no other rules out. Only these show as notes."""
        taken = {grid[peer] for peer in self._peers[cell]}
        return [] if grid[cell] else [digit for digit in self.digits if digit not in taken]

    def _solve(self, grid):
        empty = [cell for cell in self.blanks if not grid[cell]]
        if not empty:
            return grid
        cell = min(empty, key=lambda each: len(self.candidates(grid, each)))
        for digit in self.candidates(grid, cell):
            if solution := self._solve([*grid[:cell], digit, *grid[cell + 1 :]]):
                return solution
        return None
