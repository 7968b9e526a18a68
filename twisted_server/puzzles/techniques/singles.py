"""A cell with one possible digit, or a digit with one possible cell in a house."""

from collections.abc import Iterator

from twisted_server.puzzles.bits import members
from twisted_server.puzzles.board import Board
from twisted_server.puzzles.techniques.technique import Finding

# A state's constraints come in four equal parts.
CELLS, ROWS, COLUMNS, REGIONS = range(4)


def hidden_singles_in_regions(board: Board) -> Iterator[Finding]:
    return _singles(board, REGIONS)


def hidden_singles_in_lines(board: Board) -> Iterator[Finding]:
    yield from _singles(board, ROWS)
    yield from _singles(board, COLUMNS)


def naked_singles(board: Board) -> Iterator[Finding]:
    return _singles(board, CELLS)


def _singles(board: Board, part: int) -> Iterator[Finding]:
    layout, cover = board.layout, board.layout.cover
    _, singles = cover.unmet_and_singles(board.state)
    forced = board.state & cover.fields(singles)
    width = len(cover.candidate_at) // 4
    start = part * width
    for position in members(forced >> start & (1 << width) - 1):
        cell, digit = layout.mark_of(cover.candidate_at[start + position])
        if part == CELLS:
            pattern: tuple[int, ...] = (cell,)
        else:
            pattern = layout.geometry.houses[layout.geometry.houses_of[cell][part - ROWS]]
        yield Finding(pattern, (digit,), placements=((cell, digit),))
