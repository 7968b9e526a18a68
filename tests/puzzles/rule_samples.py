"""Random rules of every type that a given solution obeys, and puzzles made of them."""

from functools import cache
from itertools import groupby, pairwise

from msgspec import convert
from msgspec.structs import replace

from twisted_server.puzzles.board import Board
from twisted_server.puzzles.conflicts import breaking
from twisted_server.puzzles.generator import full_grid
from twisted_server.puzzles.geometry import diagonals, edges, neighbours
from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.proof.sat import solutions
from twisted_server.puzzles.proof.settling import settled
from twisted_server.puzzles.rules import AnyRule, arranged

# A random grid will not obey these by chance: it must be filled with them in force.
WHOLE_GRID_TYPES = ("diagonal", "disjoint_groups", "anti_knight", "anti_king")


def path(size, length, rng):
    """Cells side by side, none twice."""
    while True:
        cells = [rng.randrange(size * size)]
        while onward := [each for each in neighbours(cells[-1], size) if each not in cells]:
            if len(cells) == length:
                return cells
            cells.append(rng.choice(onward))


def any_rule(type, solved, rng):
    """A well-formed rule. Its numbers are taken from the solved grid, but it may be false there."""
    size, grid = solved.size, solved.givens
    line = path(size, rng.randint(3, 4), rng)
    cell, edge = line[:1], line[:2]
    low, high = sorted(grid[each] for each in edge)

    def total(cells):
        return sum(grid[each] for each in cells)

    def exempt(is_marked):
        return [pair for pair in edges(size) if is_marked(*sorted(grid[each] for each in pair))]

    def sandwich():
        house = rng.choice(solved.geometry.houses[: 2 * size])
        first, last = (at for at, each in enumerate(house) if grid[each] in (1, size))
        return {"cells": house, "sum": total(house[first + 1 : last])}

    def little_killer():
        by = rng.choice((1, -1))
        key = lambda each: each % size - each // size * by  # noqa: E731
        cells = rng.choice([list(run) for _, run in groupby(sorted(range(size**2), key=key), key)])
        return {"cells": cells[:: rng.choice((1, -1))], "sum": total(cells)}

    def quadruple():
        corner = rng.randrange(size - 1) * size + rng.randrange(size - 1)
        cells = [corner, corner + 1, corner + size, corner + size + 1]
        return {"cells": cells, "digits": [grid[c] for c in rng.sample(cells, rng.randint(1, 4))]}

    def arrow():
        if size > 9 or rng.random() < 0.5:
            return {"cells": line, "circle": cell}
        long = path(size, rng.randint(5, 7), rng)
        return {"cells": long[1:], "circle": sorted(long[:2])}

    def clone():
        shift = rng.randrange(size * size - max(edge)) - min(edge)
        shift -= (max(c % size for c in edge) + shift) % size == 0  # keeps the copy in one piece
        return {"cells": edge, "copy": [(each + shift) % size**2 for each in edge]}

    fields = {
        "diagonal": lambda: {"cells": rng.choice(diagonals(size))},
        "extra_region": lambda: {"cells": path(size, rng.choice((4, min(size, 9))), rng)},
        "non_consecutive": lambda: {"exempt": exempt(lambda a, b: b - a == 1)},
        "cage": lambda: {"cells": line, "sum": total(line) if rng.random() < 0.9 else None},
        "odd": lambda: {"cells": cell},
        "even": lambda: {"cells": cell},
        "restricted": lambda: {"cells": cell, "digits": [low, high]},
        "arrow": arrow,
        "white_dot": lambda: {"cells": edge, "difference": rng.choice((1, 1, 1, high - low))},
        "black_dot": lambda: {"cells": edge, "ratio": rng.choice((2, 2, 2, 3))},
        "negative_ratio": lambda: {"exempt": exempt(lambda a, b: b == 2 * a)},
        "xv": lambda: {"cells": edge, "sum": rng.choice((5, 10))},
        "negative_xv": lambda: {"exempt": exempt(lambda a, b: a + b in (5, 10))},
        "little_killer": little_killer,
        "sandwich": sandwich,
        "minimum": lambda: {"cells": rng.choice((cell, edge))},
        "maximum": lambda: {"cells": rng.choice((cell, edge))},
        "quadruple": quadruple,
        "clone": clone,
        "whispers": lambda: {"cells": line, "difference": (size + 1) // 2},
    }.get(type, lambda: {"cells": line})()
    return convert({"type": type, **fields}, AnyRule).normalised()


def random_rule(type, solved, rng):
    """A rule that says something, and that the solved grid obeys; or None."""
    for _ in range(1 if type in WHOLE_GRID_TYPES[1:] else 3000):
        rule = any_rule(type, solved, rng)
        constraints = list(rule.constraints(solved.geometry))
        repeats = any(a == b for each in constraints for a, b in pairwise(each.cells))
        if constraints and not repeats and not breaking(rule, solved, solved.givens):
            return rule
    return None


def solved_with(types, rng, kind="9x9", each=3):
    """A full grid, with up to `each` rules of each of these types."""
    for _ in range(200):
        if not (solved := full_grid(kind, rng)):
            continue
        first = [any_rule(type, solved, rng) for type in types if type in WHOLE_GRID_TYPES]
        if first:
            row = solved.givens[: solved.size] + (0,) * (solved.size**2 - solved.size)
            grid = _first_solution(solved.regions, row, arranged(first))
            solved = replace(solved, givens=grid)
        others = [
            random_rule(type, solved, rng)
            for type in types
            for _ in range(1 if type in ("minimum", "maximum") else each)
            if type not in WHOLE_GRID_TYPES
        ]
        if all(others):
            return replace(solved, rules=arranged(first + others))
    raise AssertionError(f"no {kind} grid has {types}")


@cache
def _first_solution(regions, givens, rules):
    return next(solutions(Board.of(regions, givens, rules)))


def thinned(solved, share, rng):
    """With about that share of its digits left as clues."""
    return replace(solved, givens=tuple(d if rng.random() < share else 0 for d in solved.givens))


def ruled_puzzle(types, rng, kind="9x9", each=3):
    """A graded puzzle with these rules, and just enough clues to need no guess."""
    solved = solved_with(types, rng, kind, each)
    givens = [0] * len(solved.givens)
    board = settled(Board.of(solved.regions, givens, solved.rules))
    while board.empty:
        cell = rng.choice([cell for cell, digit in enumerate(board.grid) if not digit])
        givens[cell] = solved.givens[cell]
        board = settled(board.after([(cell, givens[cell])], ()))
    return grade(replace(solved, givens=tuple(givens)))
