"""The same puzzle with another look, so that nobody recognises a grid from an earlier game."""

from random import Random

from msgspec.structs import replace

from twisted_server.puzzles.pieces import in_reading_order
from twisted_server.puzzles.puzzle import GradedPuzzle, Puzzle


def disguise(graded: GradedPuzzle, rng: Random) -> GradedPuzzle:
    """Relabel the digits and apply a random symmetry. The grade stays true."""
    puzzle, size = graded.puzzle, graded.puzzle.size
    sources = (
        _rotated_or_mirrored(size, rng) if puzzle.kind == "jigsaw" else _shuffled_boxes(puzzle, rng)
    )
    labels = [0, *rng.sample(range(1, size + 1), size)]
    givens = tuple(labels[puzzle.givens[cell]] for cell in sources)
    solution = tuple(labels[graded.solution[cell]] for cell in sources)
    regions = in_reading_order(puzzle.regions[cell] for cell in sources)
    return replace(graded, puzzle=Puzzle(puzzle.kind, givens, regions), solution=solution)


def _rotated_or_mirrored(size: int, rng: Random) -> list[int]:
    """One of the square's eight rotations and reflections: all that keeps pieces connected."""
    rows, columns = (list(range(size))[:: rng.choice((1, -1))] for _ in range(2))
    return _sources(rows, columns, transposed=rng.random() < 0.5)


def _shuffled_boxes(puzzle: Puzzle, rng: Random) -> list[int]:
    width = puzzle.regions.index(1)
    height = puzzle.size // width
    rows = _shuffled_lines(bands=width, thickness=height, rng=rng)
    columns = _shuffled_lines(bands=height, thickness=width, rng=rng)
    return _sources(rows, columns, transposed=height == width and rng.random() < 0.5)


def _shuffled_lines(bands: int, thickness: int, rng: Random) -> list[int]:
    return [
        band * thickness + line
        for band in rng.sample(range(bands), bands)
        for line in rng.sample(range(thickness), thickness)
    ]


def _sources(rows: list[int], columns: list[int], transposed: bool) -> list[int]:
    """For each cell of the new grid, the cell of the old one that it shows."""
    size = len(rows)
    if transposed:
        return [row * size + column for column in columns for row in rows]
    return [row * size + column for row in rows for column in columns]
