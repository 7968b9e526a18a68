"""The names that members go by."""

import hashlib
import unicodedata
from collections.abc import Collection, Iterable
from itertools import count

from django.utils.translation import gettext as _

from twisted_server.wire.errors import Refusal
from twisted_server.wire.names import (
    DELETED_NAME,
    LONGEST_NAME,
    clean_name,
    lookalike_key,
    numbered_name,
)


class RosterError(Exception):
    """Nothing was changed. The text says why, for the host."""


def checked(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME:
        problem = _("The name has {length} characters, and at most {longest} fit.")
        raise RosterError(problem.format(length=len(name), longest=LONGEST_NAME))
    if name == DELETED_NAME:
        raise RosterError(_("That name is kept for players who have been deleted."))
    try:
        return clean_name(name)
    except Refusal as refusal:
        raise RosterError(refusal.message) from None


def listing_key(name: str) -> str:
    """Recognises a name on a later list without storing it. Ian and Lan stay two."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'")
    return hashlib.sha256(" ".join(plain.split()).encode()).hexdigest()


class TakenNames:
    """Those of one group, in which no two may look alike."""

    def __init__(self, names: Iterable[str]) -> None:
        self._keys = set(map(lookalike_key, names))

    def __contains__(self, name: str) -> bool:
        return lookalike_key(name) in self._keys

    def take(self, name: str) -> str:
        """The name, or else with the lowest number that sets it apart, as in "Sam (2)"."""
        free = next(each for n in count(1) if (each := numbered_name(name, n)) not in self)
        self._keys.add(lookalike_key(free))
        return free


def with_initial(name: str, classmates: Collection[str] = ()) -> str:
    """Such as "Sam L.", or "Sam Le." beside a Sam Long."""
    first, *rest = name.split()
    if not rest:
        return name[:LONGEST_NAME]
    last = rest[-1]
    others = [each.split() for each in classmates if each.startswith(f"{first} ")]
    rivals = {words[-1] for words in others} - {last}
    starts = (last[:length] for length in range(1, len(last) - 1))
    start = next((s for s in starts if not any(rival.startswith(s) for rival in rivals)), None)
    return f"{first} {f'{start}.' if start else last}"[:LONGEST_NAME].rstrip()
