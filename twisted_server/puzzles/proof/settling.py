"""Everything that follows without a guess, with no record of why."""

from twisted_server.puzzles.bits import members
from twisted_server.puzzles.board import Board


def settled(board: Board) -> Board | None:
    """None if the board turns out to have no solution."""
    layout, cover = board.layout, board.layout.cover
    while True:
        unmet, singles = cover.unmet_and_singles(board.state)
        if unmet:
            return None
        if singles:
            state, placements = board.state, []
            forced = state & cover.fields(singles)
            while forced:
                candidate = cover.candidate_at[forced.bit_length() - 1]
                placements.append(layout.mark_of(candidate))
                state &= cover.after_placing[candidate]
                forced &= state
            board = board.after(placements, ())
            continue
        options, eliminations = board.options.copy(), []
        for _rule, condition in layout.conditions:
            before = tuple([options[cell] for cell in condition.cells])
            if (after := condition.narrowed(before)) == before:
                continue
            for cell, kept in zip(condition.cells, after, strict=True):
                eliminations += [(cell, digit) for digit in members(options[cell] & ~kept)]
                options[cell] &= kept
                if not options[cell]:
                    return None
        if not eliminations:
            return board
        board = board.after((), eliminations)
