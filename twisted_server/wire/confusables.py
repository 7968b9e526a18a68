"""Unicode's confusable characters (UTS #39), such as Latin `S` and Cyrillic Dze."""

import unicodedata
from functools import cache

from confusable_homoglyphs.utils import load

_DIRECTION_MARK = "\u200e"  # the data has these around right-to-left characters


def skeleton(text: str) -> str:
    """Equal for texts that look alike, whatever their case. It is not for showing."""
    table = prototypes()
    folded = unicodedata.normalize("NFKD", text).translate(table).casefold().translate(table)
    return folded.casefold().replace("i", "l")  # `I` is both the capital of `i` and a double of `l`


@cache
def prototypes() -> dict[int, str]:
    """For each character, the text that stands for all that look like it."""
    # The library lists each pair both ways, so a prototype is what has more than one partner.
    partners: dict[str, list[str]] = {
        text.strip(_DIRECTION_MARK): [each["c"].strip(_DIRECTION_MARK) for each in listed]
        for text, listed in load("confusables.json").items()
    }

    def prototype(text: str) -> str:
        if len(partners.get(text, ())) != 1:
            return text
        pair = text, partners[text][0]
        return min(pair, key=lambda each: (-len(partners[each]), -len(each), each))

    def in_either_case(character: str) -> str:
        own, capital = prototype(character), prototype(character.upper())
        return capital if capital.isascii() and not own.isascii() else own

    return {ord(each): in_either_case(each) for each in partners if len(each) == 1}
