"""The small ways to change a full grid into another. Marks that allow one leave it open."""

from collections.abc import Iterator
from itertools import combinations

from twisted_server.puzzles.puzzle import Puzzle

Trade = dict[int, int]  # for each cell that changes, by how much


def trades(solved: Puzzle) -> list[Trade]:
    """The smallest first."""
    return sorted([*_of_two_digits(solved), *_of_two_lines(solved)], key=len)


def _of_two_digits(solved: Puzzle) -> Iterator[Trade]:
    """Exchanging two digits in one house forces the same in each house that those cells are in."""
    grid, geometry = solved.givens, solved.geometry
    places = [{grid[cell]: cell for cell in house} for house in geometry.houses]
    for low, high in combinations(range(1, solved.size + 1), 2):
        left = {row[low] for row in places[: solved.size]}
        while left:
            trade, reached = {}, [min(left)]
            while reached:
                if (cell := reached.pop()) not in trade:
                    other = low + high - grid[cell]
                    trade[cell] = other - grid[cell]
                    reached += [places[house][other] for house in geometry.houses_of[cell]]
            left -= trade.keys()
            yield trade


def _of_two_lines(solved: Puzzle) -> Iterator[Trade]:
    """Two rows or columns through the same regions can exchange a cycle of their digits."""
    grid, regions, size = solved.givens, solved.regions, solved.size
    for one, other in combinations(solved.geometry.houses[: 2 * size], 2):
        if any(regions[mine] != regions[its] for mine, its in zip(one, other, strict=True)):
            continue
        facing = {grid[mine]: (mine, its) for mine, its in zip(one, other, strict=True)}
        while facing:
            trade: Trade = {}
            digit = next(iter(facing))
            while digit in facing:
                mine, its = facing.pop(digit)
                trade |= {mine: grid[its] - digit, its: digit - grid[its]}
                digit = grid[its]
            yield trade
