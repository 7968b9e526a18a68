"""The last resort: try each digit of a cell to the end, and keep the one that works."""

from collections.abc import Iterator, Sequence

from twisted_server.puzzles.bits import members
from twisted_server.puzzles.board import Board
from twisted_server.puzzles.techniques.technique import Finding, Technique
from twisted_server.translation import gettext_noop

EFFORT = 600


def trial_and_error(solution: Sequence[int]) -> Technique:
    """This technique is not in the registry, because it must be given the solution."""

    def find(board: Board) -> Iterator[Finding]:
        _, cell = min((marks.bit_count(), cell) for cell, marks in enumerate(board.marks) if marks)
        digits = tuple(members(board.marks[cell]))
        yield Finding((cell,), digits, placements=((cell, solution[cell]),), reads_marks=False)

    return Technique(gettext_noop("trial and error"), "extreme", EFFORT, find)
