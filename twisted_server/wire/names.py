"""What a player may be called, and when two names would be mistaken for each other."""

import unicodedata
from functools import lru_cache

from twisted_server.translation import gettext as _
from twisted_server.wire.errors import Refusal

LONGEST_NAME = 24
DELETED_NAME = "Deleted player"

_ANIMALS = ["Otter", "Heron", "Lynx", "Gecko", "Panda", "Raven", "Koala", "Bison", "Egret", "Tapir"]
_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
# These would turn the text beside the name around. Joiners stay: Persian and emoji need them.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Unicode files these under letters, marks and symbols, but they draw nothing.
_BLANKS = {*"\u034f\u115f\u1160\u2800\u3164\uffa0", *map(chr, range(0xFE00, 0xFE10))}


def clean_name(typed: str | None) -> str:
    name = unicodedata.normalize("NFC", typed or "").strip()
    if any(map(_is_control, name)):
        raise Refusal("bad_name", _("A name cannot hold control characters."))
    if len(name) > LONGEST_NAME or not lookalike_key(name):
        problem = _("A name is 1 to %(longest)d visible characters.") % {"longest": LONGEST_NAME}
        raise Refusal("bad_name", problem)
    return name


def bot_name(number: int) -> str:
    lap, animal = divmod(number, len(_ANIMALS))
    return f"{_ANIMALS[animal]} {lap + 1}" if lap else _ANIMALS[animal]


def shown_name(name: str, namesake: int) -> str:
    """The name of the first, second or later player of that name in a room."""
    return name if namesake == 1 else f"{name} ({namesake})"


@lru_cache(maxsize=8192)
def lookalike_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, encoding or invisible characters."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    visible = (c for c in folded if c not in _BLANKS and unicodedata.category(c) != "Cf")
    return " ".join("".join(visible).split())


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in _CONTROL_CATEGORIES
        or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
    )
