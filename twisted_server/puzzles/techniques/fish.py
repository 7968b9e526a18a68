"""X-wing, swordfish and jellyfish: a digit's places in some rows lie in as many columns.

Those rows use the digit up for those columns. The same holds with rows and columns exchanged.
"""

from collections.abc import Iterator

from twisted_server.puzzles.board import Board
from twisted_server.puzzles.techniques.groups import confined_groups
from twisted_server.puzzles.techniques.technique import Finding


def fish(board: Board, count: int) -> Iterator[Finding]:
    rows, columns = board.layout.rows, board.layout.columns
    # Each line is slid onto the first, where equal bits mean the same crossing line.
    # Multiplying by the first crossing line then sweeps those bits back across the grid.
    for lines, stride, sweep in ((rows, board.layout.size, columns[0]), (columns, 1, rows[0])):
        for digit, places in board.places.items():
            slid = [(line, (places & line) >> index * stride) for index, line in enumerate(lines)]
            for base, crossings in confined_groups(slid, count, count):
                if victims := places & crossings * sweep & ~base:
                    eliminations = board.marks_within(victims, 1 << digit)
                    yield Finding.eliminating(eliminations, places & base, 1 << digit)
