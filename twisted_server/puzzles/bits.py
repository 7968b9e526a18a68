"""Sets of small numbers, held as the bits of an integer."""

from collections.abc import Iterable


def mask_of(numbers: Iterable[int]) -> int:
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask


def members(mask: int) -> list[int]:
    """The numbers in the set, in rising order."""
    numbers = []
    while mask:
        highest = mask.bit_length() - 1
        numbers.append(highest)
        mask ^= 1 << highest
    numbers.reverse()
    return numbers


def all_digits(size: int) -> int:
    """The digits 1 to `size`."""
    return (2 << size) - 2
