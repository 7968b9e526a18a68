"""A board and its rules as clauses."""

from itertools import combinations, pairwise
from typing import assert_never

from twisted_server.puzzles.bits import members
from twisted_server.puzzles.board import Board
from twisted_server.puzzles.constraints import Cases, Chain, Sum
from twisted_server.puzzles.constraints.cases import filled_sets
from twisted_server.puzzles.constraints.options import Apart
from twisted_server.puzzles.layout import Condition
from twisted_server.puzzles.proof.arithmetic import add_sum
from twisted_server.puzzles.proof.clauses import Clauses


def encoded(board: Board) -> Clauses:
    clauses = Clauses(board)
    _add_houses(clauses, board)
    for _rule, condition in board.layout.conditions:
        if condition.mask & board.empty:
            add_condition(clauses, condition)
    return clauses


def add_condition(clauses: Clauses, condition: Condition) -> None:
    match constraint := condition.constraint:
        case Cases():
            _add_cases(clauses, constraint, condition.apart)
        case Chain():
            _add_chain(clauses, constraint)
        case Sum():
            add_sum(clauses, constraint, condition.apart)
        case _:
            assert_never(constraint)


def _add_houses(clauses: Clauses, board: Board) -> None:
    layout, marks, size = board.layout, board.marks, board.layout.size
    for cell, digit in enumerate(board.grid):
        if digit:
            clauses.add(clauses.holds(cell, digit))
            continue
        its_marks = clauses.holds_any(cell, marks[cell])
        clauses.add(*its_marks)
        clauses.extend(combinations([-each for each in its_marks], 2))
    for digit, places in board.places.items():
        clauses.extend(
            [cell * size + digit for cell in members(places & house)]
            for house in layout.houses
            if places & house
        )
        for cell in members(places):
            absent, earlier = -cell * size - digit, places & layout.peers[cell] & (1 << cell) - 1
            clauses.extend([(absent, -peer * size - digit) for peer in members(earlier)])


def _add_chain(clauses: Clauses, chain: Chain) -> None:
    """Each digit needs a partner on either side. Where few are ruled out, naming those is less."""
    digits = range(1, clauses.size + 1)
    predecessors = [
        sum(1 << first for first in digits if chain.successors[first] >> then & 1)
        for then in range(clauses.size + 1)
    ]
    for one, other in pairwise(chain.cells):
        for cell, partner, allowed in ((one, other, chain.successors), (other, one, predecessors)):
            for digit in members(clauses.options[cell]):
                absent = -clauses.holds(cell, digit)
                ruled_out = clauses.holds_any(partner, ~allowed[digit])
                if len(ruled_out) > 2:
                    clauses.add(absent, *clauses.holds_any(partner, allowed[digit]))
                else:
                    clauses.extend((absent, -each) for each in ruled_out)


def _add_cases(clauses: Clauses, constraint: Cases, apart: Apart) -> None:
    cells, options = constraint.cells, [clauses.options[cell] for cell in constraint.cells]
    chosen = [
        (case, clauses.new_variable())
        for case in constraint.cases
        if all(mine & its for mine, its in zip(options, case, strict=True))
    ]
    for case, variable in chosen:
        for cell, digits in zip(cells, case, strict=True):
            clauses.extend((-variable, -each) for each in clauses.holds_any(cell, ~digits))
        for digits, positions in filled_sets(case, apart):
            holders = [cells[at] for at in positions]
            clauses.extend((-variable, *clauses.places(holders, each)) for each in members(digits))
    clauses.add(-clauses.true, *(variable for _case, variable in chosen))
    for at, cell in enumerate(cells):
        for digit in members(options[at]):
            allowing = (variable for case, variable in chosen if case[at] >> digit & 1)
            clauses.add(-clauses.holds(cell, digit), *allowing)
