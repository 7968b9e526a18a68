"""A symmetry is a list of the ways to map the grid onto itself, with staying put first."""

from functools import lru_cache

from twisted_server.puzzles.geometry import Cells

Symmetry = tuple[Cells, ...]


@lru_cache
def half_turn(size: int) -> Symmetry:
    return quarter_turns(size)[::2]


@lru_cache
def quarter_turns(size: int) -> Symmetry:
    turns = [tuple(range(size * size))]
    for _turn in range(3):
        turns.append(tuple(cell % size * size + size - 1 - cell // size for cell in turns[-1]))
    return tuple(turns)


@lru_cache
def mirrors(size: int) -> Symmetry:
    """Left with right, and top with bottom."""
    return half_turn(size) + tuple(
        tuple(cell - cell % size + size - 1 - cell % size for cell in turn)
        for turn in half_turn(size)
    )


def orbits(symmetry: Symmetry) -> list[Cells]:
    """The cells in the sets that the symmetry maps onto each other."""
    return sorted({tuple(sorted(set(images))) for images in zip(*symmetry, strict=True)})
