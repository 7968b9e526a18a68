"""Rules in every form that passes their check: loops, crossings, bent pills, scattered cages."""

from msgspec.structs import asdict, replace

from tests.puzzles.rule_samples import any_rule
from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.puzzle import BOXES, Puzzle


def solved_grid(kind, rng):
    high, wide = rng.sample(BOXES[kind], 2)
    size = high * wide
    digits = rng.sample(range(1, size + 1), size)
    grid = [
        digits[(row % high * wide + row // high + column) % size]
        for row in range(size)
        for column in range(size)
    ]
    return Puzzle(kind, tuple(grid), box_regions(high, wide))


def with_bent_regions(solved):
    """Two cells of the first two boxes trade regions. The grid need not suit them."""
    regions, size = list(solved.regions), solved.size
    corner = regions.index(1)
    regions[corner], regions[corner + size - 1] = 0, 1
    return replace(solved, regions=tuple(regions))


def awkward_rule(type, solved, rng):
    """None if no rule of the type fits the grid. It need not be true of it."""
    for _ in range(20):
        rule = any_rule(type, solved, rng)
        fields = asdict(rule)
        if "cells" in fields and rng.random() < 0.6:
            cells = _walk(solved.size, rng)
            changes = {
                "cells": cells,
                "circle": tuple(sorted(_walk(solved.size, rng, cells[0])[: rng.randint(1, 3)])),
                "copy": tuple(rng.sample(range(solved.size**2), len(cells))),
                "difference": rng.randrange(1, solved.size),
                "digits": tuple(rng.sample(solved.givens, rng.randint(1, solved.size))),
            }
            rule = replace(rule, **{name: changes[name] for name in changes.keys() & fields})
        try:
            rule.check(solved.geometry)
        except InvalidPuzzle:
            continue
        return rule.normalised()
    return None


def _walk(size, rng, start=None):
    """A king's walk, which now and then jumps, or ends where it began."""
    cells = [rng.randrange(size * size) if start is None else start]
    for _ in range(rng.randrange(min(size, 9))):
        row, column = divmod(cells[-1], size)
        reach = 2 if rng.random() < 0.1 else 1
        row, column = (
            min(max(at + rng.randint(-reach, reach), 0), size - 1) for at in (row, column)
        )
        if row * size + column != cells[-1]:
            cells.append(row * size + column)
    return tuple(cells + cells[:1] * (len(cells) > 2 and rng.random() < 0.2))
