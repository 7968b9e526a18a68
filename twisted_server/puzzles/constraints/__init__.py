"""The four kinds of constraint in which every rule states itself.

The solver, the techniques and the check for conflicts know these, and no rule. Each kind can say
which filled cells break it, and narrow the `Options` of its cells to those that can still meet it.
Its `cost` is a rough measure of that work, by which a puzzle is bounded.
"""

from twisted_server.puzzles.constraints.cases import Cases
from twisted_server.puzzles.constraints.chain import Chain
from twisted_server.puzzles.constraints.distinct import Distinct
from twisted_server.puzzles.constraints.sums import Sum

Constraint = Cases | Chain | Distinct | Sum

__all__ = ["Cases", "Chain", "Constraint", "Distinct", "Sum"]
