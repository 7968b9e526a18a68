"""A cell with one possible digit, or a digit with one possible cell in a house."""

from collections.abc import Iterator

from twisted_server.puzzles.bits import members
from twisted_server.puzzles.board import Board
from twisted_server.puzzles.techniques.technique import Finding

# A state's constraints come in four equal parts. A rule's houses lengthen the last.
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
    size = layout.size
    width = size * size * (size + 1)
    start = part * width
    in_part = forced >> start if part == REGIONS else forced >> start & (1 << width) - 1
    for position in members(in_part):
        cell, digit = layout.mark_of(cover.candidate_at[start + position])
        house = (start + position - width) // (size * (size + 1))
        pattern = (cell,) if part == CELLS else layout.house_cells[house]
        yield Finding(pattern, (digit,), placements=((cell, digit),))
