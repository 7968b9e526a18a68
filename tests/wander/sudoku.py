"""Enough sudoku to play one, apart from the product's own solver."""

from itertools import combinations, pairwise, product
from math import isqrt

from ortools.sat.python import cp_model

SMALL_GRID = "4×4"  # as the menus have it. It is solved within a few steps


class Sudoku:
    """It knows the rules of the variants that the start page offers."""

    def __init__(self, givens, regions, rules=()):
        self.size = size = isqrt(len(givens))
        self.digits = range(1, size + 1)
        self.blanks = [cell for cell, given in enumerate(givens) if not given]
        cells = range(len(givens))
        houses = [lambda at: at // size, lambda at: at % size, regions.__getitem__]
        self._peers = [set() for _ in cells]
        self._model = cp_model.CpModel()
        self._values = [self._model.new_int_var(each or 1, each or size, "") for each in givens]
        for house, number in product(houses, range(size)):
            self._differ([cell for cell in cells if house(cell) == number])
        for rule in rules:
            self._obey(rule)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.catch_sigint_signal = False
        assert solver.solve(self._model) == cp_model.OPTIMAL, "the puzzle has no solution"
        self.solution = [solver.value(each) for each in self._values]

    def candidates(self, grid, cell):
        """The digits that no other rules out. Only these show as notes."""
        taken = {grid[peer] for peer in self._peers[cell]}
        return [] if grid[cell] else [digit for digit in self.digits if digit not in taken]

    def _obey(self, rule):
        cells = rule.get("cells", [])
        values = [self._values[cell] for cell in cells]
        match rule["type"]:
            case "diagonal" | "extra_region":
                self._differ(cells)
            case "anti_knight":
                for pair in self._apart(1, 2):
                    self._differ(pair)
            case "cage":
                self._differ(cells)
                self._model.add(sum(values) == rule["sum"])
            case "thermometer":
                self._differ(cells)
                self._relate(pairwise(cells), int.__lt__)
            case "arrow":
                number = sum(10**n * self._values[at] for n, at in enumerate(rule["circle"][::-1]))
                self._model.add(sum(values[1:]) == number)
            case "odd" | "even" as parity:
                self._model.add_modulo_equality(int(parity == "odd"), values[0], 2)
            case "white_dot":
                self._relate([cells], lambda a, b: abs(a - b) == 1)
            case "black_dot":
                self._relate([cells], lambda a, b: max(a, b) == 2 * min(a, b))
            case "xv":
                self._relate([cells], lambda a, b: a + b == rule["sum"])
            case "non_consecutive":
                self._relate(self._unmarked(rule), lambda a, b: abs(a - b) != 1)
            case "negative_ratio":
                self._relate(self._unmarked(rule), lambda a, b: max(a, b) != 2 * min(a, b))
            case "negative_xv":
                self._relate(self._unmarked(rule), lambda a, b: a + b not in (5, 10))
            case unknown:
                raise AssertionError(f"no variant on the start page should have {unknown}")

    def _apart(self, short, long):
        """The pairs of cells that are so many steps apart one way, and so many the other."""
        size = self.size
        return [
            (a, b)
            for a, b in combinations(range(size * size), 2)
            if sorted([b // size - a // size, abs(b % size - a % size)]) == [short, long]
        ]

    def _unmarked(self, rule):
        exempt = set(map(frozenset, rule.get("exempt", [])))
        return [pair for pair in self._apart(0, 1) if frozenset(pair) not in exempt]

    def _differ(self, cells):
        self._model.add_all_different(self._values[cell] for cell in cells)
        for cell in cells:
            self._peers[cell].update(cells)

    def _relate(self, pairs, holds):
        allowed = [both for both in product(self.digits, repeat=2) if holds(*both)]
        for pair in pairs:
            self._model.add_allowed_assignments([self._values[cell] for cell in pair], allowed)
