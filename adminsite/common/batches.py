"""Long lists of values, in pieces that one query can take."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

MOST_PARAMETERS = 900  # older SQLite takes 999


def batches(values: Sequence[T], at_once: int = MOST_PARAMETERS) -> Iterator[Sequence[T]]:
    return (values[start : start + at_once] for start in range(0, len(values), at_once))
