"""Sums as clauses.

The cells of a sum are put into groups that hold different digits. Each set of digits that a group
may hold has a variable. Groups are added up as `Number`s, whose variables mean "at least so much".
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import combinations, pairwise
from math import comb
from operator import or_

from twisted_server.puzzles.bits import mask_of, members
from twisted_server.puzzles.constraints import Sum
from twisted_server.puzzles.constraints.options import Apart, sets_adding_to
from twisted_server.puzzles.geometry import Cells
from twisted_server.puzzles.proof.clauses import Clauses

MOST_SETS = 130  # of a group with no known sum; any cells of a 9x9's house have fewer


class Number:
    def __init__(self, clauses: Clauses, values: Sequence[int]) -> None:
        self.values = sorted(values)
        inner = [clauses.new_variable() for _value in self.values[1:]]
        self.bounds = [clauses.true, *inner, -clauses.true]
        clauses.extend((lower, -higher) for lower, higher in pairwise(inner))

    @classmethod
    def one_of(cls, clauses: Clauses, ways: Mapping[int, list[int]]) -> "Number":
        """Each value comes with the variables that make it so."""
        number = cls(clauses, list(ways))
        for value, reached, passed in number.steps():
            clauses.add(-reached, passed, *ways[value])
            clauses.extend((-way, bound) for way in ways[value] for bound in (reached, -passed))
        return number

    def steps(self) -> list[tuple[int, int, int]]:
        """Each value, with the variables for "at least that" and "more than that"."""
        return list(zip(self.values, self.bounds, self.bounds[1:], strict=False))

    def at_least(self, value: int) -> int:
        return self.bounds[bisect_left(self.values, value)]


def add_sum(clauses: Clauses, constraint: Sum, apart: Apart) -> None:
    size = clauses.size
    if constraint.is_plain and all(each.bit_count() == len(apart) - 1 for each in apart):
        sets = sets_adding_to(constraint.total, len(apart), size)
        _choose_set(clauses, constraint.cells, sets)
        return
    groups = _groups(constraint, apart, size)
    numbers = [_number_of(clauses, cells, weight) for cells, weight in groups]
    wanted = [{constraint.total}]
    for number in reversed(numbers[1:]):
        wanted.append({later - value for later in wanted[-1] for value in number.values})
    so_far = Number(clauses, [0])
    for number, useful in zip(numbers, reversed(wanted), strict=True):
        values = {one + other for one in so_far.values for other in number.values} & useful
        if not values:
            clauses.add(-clauses.true)
            return
        total = Number(clauses, list(values))
        _add_up(clauses, so_far, number, total)
        so_far = total


def _groups(constraint: Sum, apart: Apart, size: int) -> list[tuple[Cells, int]]:
    """Cells of one weight that all see each other, the largest groups first."""
    weights, groups = constraint.weights, []
    left = (1 << len(weights)) - 1

    def grown_from(at: int) -> list[int]:
        group, usable = [at], left & apart[at]
        for other in members(usable):
            if usable >> other & 1 and weights[other] == weights[at]:
                group.append(other)
                usable &= apart[other]
        while comb(size, len(group)) > MOST_SETS:
            group.pop()
        return group

    while left:
        group = max(map(grown_from, members(left)), key=len)
        groups.append((tuple(constraint.cells[at] for at in group), weights[group[0]]))
        left ^= mask_of(group)
    return groups


def _number_of(clauses: Clauses, cells: Cells, weight: int) -> Number:
    digits = members(reduce(or_, (clauses.options[cell] for cell in cells)))
    if len(cells) == 1:
        ways = {digit * weight: [clauses.holds(cells[0], digit)] for digit in digits}
        return Number.one_of(clauses, ways)
    ways = {}
    sets = [mask_of(each) for each in combinations(digits, len(cells))]
    for its_digits, variable in _choose_set(clauses, cells, sets).items():
        ways.setdefault(sum(members(its_digits)) * weight, []).append(variable)
    return Number.one_of(clauses, ways)


def _choose_set(clauses: Clauses, cells: Cells, sets: Sequence[int]) -> dict[int, int]:
    """The cells hold one of these sets. Returns a variable for each that is still possible."""
    options = [clauses.options[cell] for cell in cells]
    possible = reduce(or_, options, 0)
    chosen = {
        digits: clauses.new_variable()
        for digits in sets
        if digits & possible == digits and all(digits & each for each in options)
    }
    clauses.add(-clauses.true, *chosen.values())
    for digit in members(possible):
        is_used, places = clauses.new_variable(), clauses.places(cells, digit)
        with_it = [variable for digits, variable in chosen.items() if digits >> digit & 1]
        without = [variable for digits, variable in chosen.items() if not digits >> digit & 1]
        clauses.extend(((-is_used, *places), (-is_used, *with_it), (is_used, *without)))
        clauses.extend([(-each, is_used) for each in (*places, *with_it)])
        clauses.extend([(-each, -is_used) for each in without])
    return chosen


def _add_up(clauses: Clauses, one: Number, other: Number, total: Number) -> None:
    true, at_least, steps = clauses.true, total.at_least, other.steps()
    for value, reached, passed in one.steps():
        clauses.extend(
            (-reached, -its_reached, bound)
            for its_value, its_reached, _passed in steps
            if (bound := at_least(value + its_value)) != true
        )
        clauses.extend(
            (passed, its_passed, -bound)
            for its_value, _reached, its_passed in steps
            if (bound := at_least(value + its_value + 1)) != -true
        )
