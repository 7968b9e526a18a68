"""All that stays the same while a puzzle is solved. Every set here is a bit mask."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from twisted_server.puzzles.bits import mask_of, members
from twisted_server.puzzles.constraints import Cases, Chain, Distinct, Sum
from twisted_server.puzzles.constraints.options import Options
from twisted_server.puzzles.exact_cover import cover_of
from twisted_server.puzzles.geometry import Cells, geometry_of
from twisted_server.puzzles.rules import Rule

Mark = tuple[int, int]  # a cell and a digit


class Condition:
    """A constraint in its puzzle, where it is known which of its cells see each other."""

    def __init__(self, constraint: Cases | Chain | Sum, size: int, peers: Sequence[int]) -> None:
        self.constraint = constraint
        self.cells = cells = constraint.cells
        self.mask = mask_of(cells)
        self.apart = tuple(
            mask_of(at for at, other in enumerate(cells) if peers[cell] >> other & 1)
            for cell in cells
        )
        self._size = size
        self._last: tuple[Options, Options] = ((), ())

    def narrowed(self, options: Options) -> Options:
        """Most steps change none of its cells, so the last answer is kept."""
        asked, answer = self._last
        if options != asked:
            answer = self.constraint.narrowed(options, self.apart, self._size)
            self._last = options, answer
        return answer

    def supposing(self, options: Sequence[int], cell: int, digit: int) -> Options:
        """From the options of the whole grid, what its cells keep if this one holds that digit."""
        own = tuple([1 << digit if each == cell else options[each] for each in self.cells])
        return self.constraint.narrowed(own, self.apart, self._size)


class Layout:
    """A geometry and rules. A rule's `Distinct` cells become peers, or a house if they fill one."""

    def __init__(self, regions: tuple[int, ...], rules: tuple[Rule, ...]) -> None:
        self.geometry = geometry = geometry_of(regions)
        self.size = size = geometry.size
        self.digits = range(1, size + 1)
        stated = [(rule, each) for rule in rules for each in rule.constraints(geometry)]
        self.groups = [(rule, each.cells) for rule, each in stated if isinstance(each, Distinct)]
        self.ruled_cells = mask_of(cell for _rule, each in stated for cell in each.cells)

        full = (tuple(sorted(cells)) for _rule, cells in self.groups if len(cells) == size)
        self.house_cells: tuple[Cells, ...] = tuple(geometry.houses) + tuple(
            cells for cells in dict.fromkeys(full) if cells not in geometry.houses
        )
        self.houses = [mask_of(house) for house in self.house_cells]
        self.rows = self.houses[:size]
        self.columns = self.houses[size : 2 * size]
        self.lines = self.rows + self.columns
        self.regions = self.houses[2 * size :]

        in_houses = _with_groups([0] * size**2, self.house_cells)
        self.peers = _with_groups(in_houses, [cells for _rule, cells in self.groups])
        self.cover = cover_of(regions, self.house_cells[3 * size :]).excluding(
            (cell * size + offset, other * size + offset)
            for cell, peers in enumerate(self.peers)
            for other in members((peers ^ in_houses[cell]) & (1 << cell) - 1)
            for offset in range(size)
        )
        self.conditions = [
            (rule, Condition(each, size, self.peers))
            for rule, each in stated
            if not isinstance(each, Distinct)
        ]

    @cached_property
    def conflicts(self) -> list[int]:
        """For each candidate, the others that cannot be true together with it."""
        size = self.size
        ones_in_peers = [mask_of(peer * size for peer in members(peers)) for peers in self.peers]
        whole_cell = (1 << size) - 1
        return [
            ones << offset | (whole_cell ^ 1 << offset) << cell * size
            for cell, ones in enumerate(ones_in_peers)
            for offset in range(size)
        ]

    def seeing_all(self, cells: int, among: int) -> int:
        """Those cells of `among` that must differ from each of `cells`."""
        while cells and among:
            cell = cells.bit_length() - 1
            among &= self.peers[cell]
            cells ^= 1 << cell
        return among

    def mark_of(self, candidate: int) -> Mark:
        return candidate // self.size, candidate % self.size + 1

    def candidate_of(self, cell: int, digit: int) -> int:
        return cell * self.size + digit - 1


layout_of = lru_cache(maxsize=16)(Layout)  # bounded, because most variants have one of their own


def _with_groups(peers: list[int], groups: Sequence[Cells]) -> list[int]:
    peers = peers.copy()
    for cells in groups:
        group = mask_of(cells)
        for cell in cells:
            peers[cell] |= group ^ 1 << cell
    return peers
