"""The bivalue universal grave, or BUG.

If every cell had two marks and every digit two places in each house, the marks that a solution
leaves over would be a second solution. So a lone mark that prevents this state is true. A rule
on an empty cell might forbid that second solution, and then nothing follows.
"""

from collections.abc import Iterator

from twisted_server.puzzles.bits import members
from twisted_server.puzzles.board import Board
from twisted_server.puzzles.techniques.technique import Finding


def bivalue_universal_grave(board: Board) -> Iterator[Finding]:
    is_ruled = board.layout.ruled_cells & board.empty
    if is_ruled or len(board.candidates) != 2 * board.empty_cells + 1:
        return
    cover = board.layout.cover
    cell = next(cell for cell, marks in enumerate(board.marks) if marks.bit_count() > 2)
    digits = tuple(members(board.marks[cell]))
    for digit in digits:
        state = board.after((), [(cell, digit)]).state
        # The constraints have two marks on average and none has fewer, so each has exactly two.
        if cover.unmet_and_singles(state) == (0, 0):
            yield Finding((cell,), digits, placements=((cell, digit),))
