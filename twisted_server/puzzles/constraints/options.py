"""What the cells of a constraint may still hold, and what follows if they must all differ."""

from functools import lru_cache, reduce
from itertools import combinations
from operator import or_

from twisted_server.puzzles.bits import mask_of, members

Options = tuple[int, ...]  # for each cell, a mask of digits. All are 0 if nothing fits
Apart = tuple[int, ...]  # for each cell, a mask of the positions of those that it must differ from

MOST_CELLS_MATCHED = 6  # a person does not try out every arrangement of more


@lru_cache(maxsize=1024)
def sets_adding_to(total: int, count: int, size: int) -> tuple[int, ...]:
    """Each set of `count` different digits with that sum, as a mask."""
    return tuple(
        mask_of(digits)
        for digits in combinations(range(1, size + 1), count)
        if sum(digits) == total
    )


@lru_cache(maxsize=1024)
def are_all_apart(positions: int, apart: Apart) -> bool:
    return all(positions & ~apart[at] == 1 << at for at in members(positions))


def nothing_fits(options: Options) -> Options:
    return (0,) * len(options)


@lru_cache(maxsize=2**14)
def holding_each_once(digits: int, options: Options) -> Options:
    """The options left to as many cells as `digits`, which they hold in some order."""
    options = tuple(each & digits for each in options)
    if not all(options) or reduce(or_, options) != digits:
        return nothing_fits(options)
    if sum(each.bit_count() > 1 for each in options) > MOST_CELLS_MATCHED:
        return options
    # Cell by cell, the sets that can have been used. The fewest options go first, to keep them few.
    order = sorted(range(len(options)), key=lambda at: options[at].bit_count())
    bits = [[1 << digit for digit in members(options[at])] for at in order]
    used = [{0}]
    for choices in bits:
        used.append({before | bit for before in used[-1] for bit in choices if not before & bit})
    kept, after = [0] * len(options), used.pop()
    for at, choices in zip(reversed(order), reversed(bits), strict=True):
        possible, completable = used.pop(), set()
        for whole in after:
            for bit in choices:
                if whole & bit and whole ^ bit in possible:
                    kept[at] |= bit
                    completable.add(whole ^ bit)
        after = completable
    return tuple(kept)
