"""A grid with its pencil marks, as the techniques see it. Every set here is a bit mask."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from twisted_server.puzzles.bits import mask_of, members
from twisted_server.puzzles.exact_cover import cover_of
from twisted_server.puzzles.geometry import geometry_of

Mark = tuple[int, int]  # a cell and a digit


class Layout:
    """A geometry as masks."""

    def __init__(self, regions: tuple[int, ...]) -> None:
        self.geometry = geometry = geometry_of(regions)
        self.cover = cover_of(regions)
        self.size = size = geometry.size
        self.digits = range(1, size + 1)
        self.houses = [mask_of(house) for house in geometry.houses]
        self.rows = self.houses[:size]
        self.columns = self.houses[size : 2 * size]
        self.lines = self.rows + self.columns
        self.regions = self.houses[2 * size :]
        self.peers = [mask_of(peers) for peers in geometry.peers]

    @cached_property
    def conflicts(self) -> list[int]:
        """For each candidate, the others that cannot be true together with it."""
        size = self.size
        ones_in_peers = [mask_of(peer * size for peer in peers) for peers in self.geometry.peers]
        whole_cell = (1 << size) - 1
        return [
            ones << offset | (whole_cell ^ 1 << offset) << cell * size
            for cell, ones in enumerate(ones_in_peers)
            for offset in range(size)
        ]

    def seeing_all(self, cells: int, among: int) -> int:
        """Those cells of `among` that share a house with each of `cells`."""
        while cells and among:
            cell = cells.bit_length() - 1
            among &= self.peers[cell]
            cells ^= 1 << cell
        return among

    def mark_of(self, candidate: int) -> Mark:
        return candidate // self.size, candidate % self.size + 1

    def candidate_of(self, cell: int, digit: int) -> int:
        return cell * self.size + digit - 1


_layout_of = lru_cache(maxsize=16)(Layout)  # bounded, because every jigsaw has regions of its own


class Board:
    """One moment of a solve. It never changes, so each view of it is worked out at most once."""

    def __init__(self, layout: Layout, state: int) -> None:
        self.layout = layout
        self.state = state  # see `exact_cover`; 0 once the grid is full

    @classmethod
    def of(cls, regions: tuple[int, ...], grid: Sequence[int]) -> "Board":
        layout = _layout_of(regions)
        return cls(layout, layout.cover.state_of(grid))

    def after(self, placements: Iterable[Mark], eliminations: Iterable[Mark]) -> "Board":
        layout, cover, state = self.layout, self.layout.cover, self.state
        for cell, digit in placements:
            state &= cover.after_placing[layout.candidate_of(cell, digit)]
        for cell, digit in eliminations:
            state = cover.without(state, layout.candidate_of(cell, digit))
        return Board(layout, state)

    @property
    def empty_cells(self) -> int:
        """How many cells are still to be filled. Each accounts for four open constraints."""
        return (self.state & self.layout.cover.flags).bit_count() // 4

    @cached_property
    def marks(self) -> list[int]:
        """For each cell, the digits that it may hold: none if it is filled."""
        size = self.layout.size
        field, end = (1 << size) - 1, size * size * (size + 1)
        cell_fields = self.state & (1 << end) - 1
        return [(cell_fields >> start & field) << 1 for start in range(0, end, size + 1)]

    @cached_property
    def places(self) -> dict[int, int]:
        """For each digit, the empty cells that may hold it."""
        places = dict.fromkeys(self.layout.digits, 0)
        for candidate in self.candidates:
            cell, offset = divmod(candidate, self.layout.size)
            places[offset + 1] |= 1 << cell
        return places

    @cached_property
    def candidates(self) -> list[int]:
        """Every pencil mark, numbered as in `exact_cover`."""
        size = self.layout.size
        return [
            cell * size + digit - 1
            for cell, marks in enumerate(self.marks)
            if marks
            for digit in members(marks)
        ]

    @cached_property
    def two_mark_cells(self) -> int:
        return mask_of(cell for cell, marks in enumerate(self.marks) if marks.bit_count() == 2)

    def marks_within(self, cells: int, digits: int) -> tuple[Mark, ...]:
        """The pencil marks for any of these digits in any of these cells."""
        return tuple(
            (cell, digit)
            for digit in members(digits)
            for cell in members(self.places[digit] & cells)
        )
