"""Finding a name in the text of a cell."""

import re

import regex

from adminsite.rosters.lists.headings import is_total

_BULLET = re.compile(r"^(?:\d{1,3}(?:[.):]\s*|\s+-\s+|\s+)|[-*•·\u2013]\s+|•)(?=\D)")
# What must not be stored even if it shares the name's cell: an address, a date or a long number.
_PRIVATE = re.compile(
    r"(?<![^\s,;])[^\s,;]+@[^\s,;]+"
    r"|[(*]?\b\d{1,4}[./-]\d{1,2}[./-]\d{1,4}\b(?:[ T]\d\d:\d\d(?::\d\d)?)?\)?"
    r"|[(#]?\b\d{5,}\b\)?"
)
_REMARK = re.compile(r"^#|^//|:(?:\s|$)")
_CLASS_OR_ID = re.compile(r"\d+\W?[a-z]|[a-z]{1,2}\W?\d{4,}", re.IGNORECASE)
_SUFFIX = re.compile(r"(?:jr|sr|jnr|snr|ii|iii|iv)\.?", re.IGNORECASE)
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]|[\p{Han}\p{Hangul}]")
_LETTER = regex.compile(r"\p{L}")
_EDGES = " ,;|"


def name_in(cell: str) -> str:
    """Without a list's numbering and what is private. "Lee, Sam" gives "Sam Lee"."""
    text = " ".join(_PRIVATE.sub(" ", _BULLET.sub("", cell)).split()).strip(_EDGES)
    last, *rest = (part.strip() for part in text.split(","))
    suffixes = [part for part in rest if _SUFFIX.fullmatch(part)]
    firsts = [part for part in rest if part not in suffixes]
    return " ".join([*firsts, last, *suffixes]).strip() if len(firsts) <= 1 else text


def could_be_name(cell: str) -> bool:
    name = name_in(cell)
    is_other = _REMARK.search(name) or _CLASS_OR_ID.fullmatch(name) or is_total(cell)
    return bool(_LETTER.search(name)) and not is_other


def is_wordy(cell: str) -> bool:
    """More than a code such as P1."""
    return could_be_name(cell) and bool(_WORD.search(name_in(cell)))


def looks_like_name(cell: str) -> bool:
    return is_wordy(cell) and not re.search(r"[\d_]", name_in(cell))
