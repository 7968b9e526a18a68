"""Symmetric lines for thermometers and arrows: mostly straight, and never meeting or crossing."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from twisted_server.puzzles.geometry import Cells
from twisted_server.puzzles.setting.symmetry import half_turn, mirrors, quarter_turns

DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))  # clockwise
TRIES = 200


def random_lines(size: int, lengths: Sequence[int], share: float, rng: Random) -> list[Cells]:
    """Lines of these lengths, until they take up about that share of the cells."""
    symmetry = rng.choice((half_turn, quarter_turns, mirrors))(size)
    lines: list[Cells] = []
    for _try in range(TRIES):
        if sum(map(len, lines)) >= share * size * size:
            break
        if line := _random_line(size, rng.choice(lengths), rng):
            copies = dict.fromkeys(tuple(image[cell] for cell in line) for image in symmetry)
            if _are_apart([*lines, *copies], size):
                lines += copies
    return lines


def _random_line(size: int, length: int, rng: Random) -> Cells | None:
    """With at most two bends, both to the same side and neither sharp. None if it runs off."""
    row, column = rng.randrange(size), rng.randrange(size)
    heading = rng.choices(range(8), (2, 1) * 4)[0]
    bend = rng.choice((-2, -1, 1, 2))
    bends = rng.sample(range(1, length - 1), rng.randint(0, min(2, length - 2)))
    cells = []
    for at in range(length):
        if not (0 <= row < size and 0 <= column < size):
            return None
        cells.append(row * size + column)
        down, right = DIRECTIONS[(heading := heading + bend * (at in bends)) % 8]
        row, column = row + down, column + right
    return tuple(cells)


def _are_apart(lines: list[Cells], size: int) -> bool:
    """Two slanting steps cross if they have the same middle."""
    cells = [cell for line in lines for cell in line]
    middles = [
        (one // size + other // size, one % size + other % size)
        for line in lines
        for one, other in pairwise(line)
    ]
    return len(set(cells)) == len(cells) and len(set(middles)) == len(middles)
