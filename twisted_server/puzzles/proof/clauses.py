from collections.abc import Iterable, Sequence

from twisted_server.puzzles.bits import members
from twisted_server.puzzles.board import Board
from twisted_server.puzzles.search import OutOfBudget

MOST_CLAUSES = 1_500_000  # about 200 MB


class Clauses:
    """A formula about a board. A candidate's variable is its number plus 1, and others follow."""

    def __init__(self, board: Board) -> None:
        self.size = size = board.layout.size
        self.options = board.options
        self._variables = size**3
        self.true = self.new_variable()
        self.all: list[Sequence[int]] = [(self.true,)]

    def new_variable(self) -> int:
        self._variables += 1
        return self._variables

    def add(self, *literals: int) -> None:
        self.all.append(literals)

    def extend(self, clauses: Iterable[Sequence[int]]) -> None:
        self.all += clauses
        if len(self.all) > MOST_CLAUSES:
            raise OutOfBudget

    def holds(self, cell: int, digit: int) -> int:
        return cell * self.size + digit

    def holds_any(self, cell: int, digits: int) -> list[int]:
        """The variables of those digits that the cell may still hold."""
        return [cell * self.size + digit for digit in members(digits & self.options[cell])]

    def places(self, cells: Iterable[int], digit: int) -> list[int]:
        return [cell * self.size + digit for cell in cells if self.options[cell] >> digit & 1]
