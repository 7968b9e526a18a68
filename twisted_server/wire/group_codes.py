"""The form of a group's code, such as tmx-nqx9-zr7."""

from itertools import islice

import regex

PARTS = (3, 4, 3)  # the lengths between its hyphens

_SEPARATORS = regex.compile(r"[\s\p{Pd}]")  # a tablet's keyboard may turn a hyphen into a dash


def as_group_code(typed: str) -> str:
    """In lower case, and with the hyphens in their places if it has a code's length."""
    bare = _SEPARATORS.sub("", typed).lower()
    if len(bare) != sum(PARTS):
        return typed.lower()
    letters = iter(bare)
    return "-".join("".join(islice(letters, length)) for length in PARTS)
