"""Which members someone may mean by the name that they type."""

import re
import unicodedata
from collections.abc import Sequence

from adminsite.groups.models import Member
from twisted_server.wire.names import bare_letters, lookalike_key, numbered_name, sign_in_key

_NUMBER = re.compile(r" \(([0-9]+)\)\Z")


def members_called(typed: str, members: Sequence[Member]) -> list[Member]:
    """The closest matches. Those who match only without their number, as "Sam (2)", come last.

    An accent, a space or a look-alike letter counts only where it tells two members apart.
    """
    for key in (_spelling, _letters, lookalike_key, sign_in_key):
        whole, unnumbered, typed_key = [], [], key(typed)
        for member in members:
            name = member.player.name
            number = _NUMBER.search(name)
            if key(name) == typed_key:
                whole.append(member)
            elif number and key(name) == key(numbered_name(typed.strip(), int(number[1]))):
                unnumbered.append(member)
        if whole or unnumbered:
            return whole + unnumbered
    return []


def _spelling(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _letters(name: str) -> str:
    return bare_letters(name).casefold()
