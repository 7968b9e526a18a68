"""Cages that cover a full grid, and look the same when it is turned upside down."""

from collections.abc import Sequence
from random import Random

from twisted_server.puzzles.geometry import neighbours
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.setting.trades import Trade, trades

CUTS = 20  # of one grid


class _Cutter:
    def __init__(self, solved: Puzzle, rng: Random) -> None:
        self._digits, self._regions, self._rng = solved.givens, solved.regions, rng
        self._last = len(solved.givens) - 1  # a cell and its opposite add up to this
        self._beside = [list(neighbours(cell, solved.size)) for cell in range(self._last + 1)]
        self.free = set(range(self._last + 1))
        self.cages: list[set[int]] = []

    def opposite(self, cage: set[int]) -> set[int]:
        return {self._last - cell for cell in cage}

    def has_no_repeat(self, cage: set[int]) -> bool:
        sides = (cage, self.opposite(cage))
        return all(len({self._digits[cell] for cell in side}) == len(cage) for side in sides)

    def cut_centre(self, cells: int) -> None:
        """On a grid of odd size, the middle cage is its own opposite."""
        cage = {self._last // 2}
        while len(cage) + 1 < cells:
            larger = [cage | {cell, self._last - cell} for cell in self._around(cage)]
            if not (larger := list(filter(self.has_no_repeat, larger))):
                break
            cage = self._rng.choice(larger)
        self._keep(cage)

    def cut(self, cells: int) -> bool:
        """Begin where the least room is left, so that few cells end up alone."""
        start = min(
            (cell for cell in sorted(self.free) if cell < self._last - cell),
            key=lambda cell: len(self.free.intersection(self._beside[cell])),
        )
        cage = {start}
        while len(cage) < cells:
            usable = [
                cell
                for cell in self._around(cage)
                if cell in self.free
                and self._last - cell not in cage
                and self.has_no_repeat(cage | {cell})
            ]
            if not usable:
                break
            # A setter keeps many cages within a box, where the rule of 45 can use them.
            weights = [2 if self._regions[cell] == self._regions[start] else 1 for cell in usable]
            cage.update(self._rng.choices(usable, weights))
        if len(cage) == 1:
            return self._join_to_a_neighbour(start)
        self._keep(cage)
        return True

    def _join_to_a_neighbour(self, cell: int) -> bool:
        for cage in sorted(self.cages, key=len):
            opposite = self.opposite(cage)
            larger = cage | ({cell, self._last - cell} if cage == opposite else {cell})
            if not cage.isdisjoint(self._beside[cell]) and self.has_no_repeat(larger):
                self.cages = [each for each in self.cages if each not in (cage, opposite)]
                self._keep(larger)
                return True
        return False

    def _around(self, cage: set[int]) -> list[int]:
        """A cell that touches the cage twice is listed twice, which favours compact shapes."""
        return [other for cell in sorted(cage) for other in self._beside[cell] if other not in cage]

    def _keep(self, cage: set[int]) -> None:
        opposite = self.opposite(cage)
        self.cages += [cage] if cage == opposite else [cage, opposite]
        self.free -= cage | opposite


def random_cages(solved: Puzzle, sizes: Sequence[int], rng: Random) -> list[set[int]] | None:
    """Each cage aims for one of the `sizes`. Most cuts allow a trade, which is quick to see."""
    its_trades = trades(solved)
    for _cut in range(CUTS):
        if cages := _cut_up(solved, sizes, rng):
            cage_of = {cell: number for number, cage in enumerate(cages) for cell in cage}
            if all(_changes_a_sum(trade, cage_of) for trade in its_trades):
                return cages
    return None


def _cut_up(solved: Puzzle, sizes: Sequence[int], rng: Random) -> list[set[int]] | None:
    """None if a cell was left with no cage to join."""
    cutter = _Cutter(solved, rng)
    if solved.size % 2:
        cutter.cut_centre(max(3, rng.choice(sizes)))
    while cutter.free:
        if not cutter.cut(rng.choice(sizes)):
            return None
    return cutter.cages


def _changes_a_sum(trade: Trade, cage_of: dict[int, int]) -> bool:
    changes = dict.fromkeys(map(cage_of.__getitem__, trade), 0)
    for cell, change in trade.items():
        changes[cage_of[cell]] += change
    return any(changes.values())
