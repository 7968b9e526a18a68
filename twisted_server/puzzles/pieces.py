"""Random jigsaw pieces."""

from collections.abc import Iterable
from random import Random

from twisted_server.puzzles.geometry import box_regions, is_connected, neighbours

SIZE = 9
SWAPS_TRIED = 600  # enough to leave no box recognisable


def random_pieces(rng: Random) -> tuple[int, ...]:
    """Nine connected pieces of nine cells. Not every such cut can be filled with digits."""
    regions = list(box_regions(3, 3))
    pieces = [{cell for cell, owner in enumerate(regions) if owner == n} for n in range(SIZE)]
    for _ in range(SWAPS_TRIED):
        given = rng.randrange(len(regions))
        ours, theirs = regions[given], regions[rng.choice(list(neighbours(given, SIZE)))]
        if ours == theirs:
            continue
        taken = rng.choice(
            [
                cell
                for cell in sorted(pieces[theirs])
                if not pieces[ours].isdisjoint(neighbours(cell, SIZE))
            ]
        )
        our_piece, their_piece = pieces[ours] ^ {given, taken}, pieces[theirs] ^ {given, taken}
        if is_connected(our_piece, SIZE) and is_connected(their_piece, SIZE):
            pieces[ours], pieces[theirs] = our_piece, their_piece
            regions[given], regions[taken] = theirs, ours
    return in_reading_order(regions)


def in_reading_order(regions: Iterable[int]) -> tuple[int, ...]:
    """The same pieces, numbered in the order in which a reader meets them."""
    numbers: dict[int, int] = {}
    return tuple(numbers.setdefault(region, len(numbers)) for region in regions)
