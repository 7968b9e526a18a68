"""Running the solver, within a budget that is the same on every machine."""

from collections.abc import Iterator

from pysat.solvers import Solver

from twisted_server.puzzles.board import Board
from twisted_server.puzzles.leftovers import leftovers
from twisted_server.puzzles.proof.encoding import add_condition, encoded
from twisted_server.puzzles.proof.settling import settled
from twisted_server.puzzles.search import OutOfBudget

SOLVER = "cadical153"
PROPAGATIONS = 80_000_000  # 15 to 30 seconds
# The solver holds Python's lock, so it stops this often to let a bot's other threads run.
CONFLICTS_AT_ONCE = 2_000
BEFORE_LEFTOVERS = 500


def solutions(start: Board) -> Iterator[tuple[int, ...]]:
    """Every solution of a board whose digits do not clash. Raises `OutOfBudget`."""
    if not (board := settled(start)):
        return
    if not board.empty:
        yield board.grid
        return
    clauses, size = encoded(board), board.layout.size
    unused_sums = True
    with Solver(name=SOLVER, bootstrap_with=clauses.all) as solver:
        while solver.accum_stats()["propagations"] < PROPAGATIONS:
            solver.conf_budget(BEFORE_LEFTOVERS if unused_sums else CONFLICTS_AT_ONCE)
            outcome = solver.solve_limited()
            if outcome is False:
                return
            if outcome:
                model, grid = solver.get_model(), list(board.grid)
                true = [each for each in board.candidates if model[each] > 0]
                for candidate in true:
                    grid[candidate // size] = candidate % size + 1
                yield tuple(grid)
                solver.add_clause([-candidate - 1 for candidate in true])
            elif unused_sums:
                # The rule of 45 shortens a hard proof greatly, and would only slow an easy one.
                unused_sums, known = False, len(clauses.all)
                for leftover in leftovers(board.layout):
                    add_condition(clauses, leftover.condition)
                solver.append_formula(clauses.all[known:])
    raise OutOfBudget
