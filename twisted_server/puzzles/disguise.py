"""The same puzzle with another look, so that nobody recognises a grid from an earlier game."""

from random import Random

from msgspec.structs import replace

from twisted_server.puzzles.pieces import in_reading_order
from twisted_server.puzzles.puzzle import BOXES, GradedPuzzle, Puzzle
from twisted_server.puzzles.rules import AnyRule, arranged


def disguise(graded: GradedPuzzle, rng: Random) -> GradedPuzzle:
    """Relabel the digits and apply a random symmetry. The grade stays true."""
    puzzle, size = graded.puzzle, graded.puzzle.size
    if puzzle.rules:
        sources, rules = _moved(puzzle, rng)
    else:
        rules = []
        sources = (
            _rotated_or_mirrored(puzzle, rng)
            if puzzle.is_irregular
            else _shuffled_boxes(puzzle, rng)
        )
    labels, rules = _relabelled(rules, size, rng)
    disguised = Puzzle(
        puzzle.kind,
        tuple(labels[puzzle.givens[cell]] for cell in sources),
        in_reading_order(puzzle.regions[cell] for cell in sources),
        arranged(rules),
    )
    solution = tuple(labels[graded.solution[cell]] for cell in sources)
    return replace(graded, puzzle=disguised, solution=solution)


def _moved(puzzle: Puzzle, rng: Random) -> tuple[list[int], list[AnyRule]]:
    """A turn or reflection that every rule allows. All allow staying as they are, so this ends."""
    while True:
        sources = _rotated_or_mirrored(puzzle, rng)
        moves = sorted(range(len(sources)), key=sources.__getitem__)
        rules = [moved for rule in puzzle.rules if (moved := rule.moved(moves))]
        if len(rules) == len(puzzle.rules):
            return sources, rules


def _relabelled(rules: list[AnyRule], size: int, rng: Random) -> tuple[list[int], list[AnyRule]]:
    """What each digit becomes, at its index."""
    if all(rule.ignores_values for rule in rules):
        return [0, *rng.sample(range(1, size + 1), size)], rules
    counted_down = [new for rule in rules if (new := rule.counted_down(size))]
    if len(counted_down) == len(rules) and rng.random() < 0.5:
        return [0, *range(size, 0, -1)], counted_down
    return list(range(size + 1)), rules


def _rotated_or_mirrored(puzzle: Puzzle, rng: Random) -> list[int]:
    """One of the square's eight rotations and reflections: all that keeps shapes whole."""
    rows, columns = (list(range(puzzle.size))[:: rng.choice((1, -1))] for _ in range(2))
    may_transpose = puzzle.is_irregular or len(set(BOXES[puzzle.kind])) == 1
    return _sources(rows, columns, transposed=may_transpose and rng.random() < 0.5)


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
