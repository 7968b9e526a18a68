"""Finds the names of rules in titles, comments and fields, and leaves ordinary words alone."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from twisted_server.puzzles.formats.reading.known_names import CLASSIC, KNOWN_NAMES, Wording


class Name(NamedTuple):
    rule: str  # a key of KNOWN_NAMES, or else the file's own word
    line: int
    is_field: bool = False  # from a column or key that is there to name it, and not from prose


_LONGEST_PROSE = 4000
_ANY_NAME = re.compile(
    r"\b(?:{})\b".format(
        "|".join(f"(?P<n{at}>{known.pattern})" for at, (_rule, known) in enumerate(KNOWN_NAMES))
    )
)
_HAS_WORDS = re.compile(r"[a-wyz]{3}|\bxv?\b", re.IGNORECASE)
_ADDRESS_OR_GRID = re.compile(r"https?:\S+|www\.\S+|[\d.x*_?-]{16,}", re.IGNORECASE)
_CELLS_OR_SIZE = re.compile(r"(?:\b[\dx]\b[^\w\n]{1,4}){6,}|\d ?x ?\d", re.IGNORECASE)
_DIGIT_RUN = re.compile(r"[1-9]\d*")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_JOINERS = re.compile(r"[\s_/+&*-]+")
_PHRASE = re.compile(r"""([^,;:=()\[\]{}<>|!?".#\t\n]+)(["'\s]*[:=])?""")
_ABOUT = re.compile(r" (?:by|for|from|of the (?:day|week|month))\b.*")
_KEY_FILLER = re.compile(r" (?:cells|paths|lines|maps?|sums|lists?|marks|clues|data|ids|pairs)\b")
_NO_RULE = re.compile(r"standard|normal|regular|usual|original|default|basic|apply|only|.")
_DASH = re.compile(r" -+ ")
_FILLER = re.compile(
    r"\w*\d\w*|sudokus?|puzzles?|grids?|games?|variants?|rules?|constraints?|and|with|is|has|use"
    r"|no|nr|number|sheet|page|part|set|round|week|day|vol|volume|book|section|collection|pack"
    r"|daily|weekly|very|easy|simple|medium|moderate|hard|tough|expert|extreme|level|mini|[cd]"
)
_THEN_SUDOKU = re.compile(r"(?: (?:§|and))* (?:sudokus?|rules?|constraints?|variants?)\b")
_AFTER_SUDOKU = re.compile(r"\bsudokus? (?:(?:§|and) )*$")
_DENIAL = re.compile(r"\b(?:no|not|non|without|never) (?:(?:a|an|the|any|§|or) )*$")
_OFF = re.compile(r"(?:false|no|off|none|null|0|n|n a|)")
_NAMES_RULES = re.compile(r"(?:\w+ )?(?:variants?|variation|rules?|ruleset|constraints?)")
_NAMES_KIND = re.compile(r"(?:\w+ )?(?:type|kind|mode|category)")
_FIELD = re.compile(
    r"\W*+(?:(?:variants?|rules?|constraints?|type|kind)\W*[:=]|[\w -]++[:=] ?(?:true|yes)\b)",
    re.IGNORECASE,
)
_OTHER_SUBJECT = re.compile(
    r"(?:\w+ )*(?:difficulty|level|grade|rating|symmetry|authors?|by|setter|players?|user|team"
    r"|source|techniques?|strateg(?:y|ies)|theme|id|stats|statistics|scores|times)"
)


def words_of(text: str) -> str:
    """In lower case and parted by single spaces, however a key or a title joins them."""
    return _JOINERS.sub(" ", _CAMEL_HUMP.sub(" ", text)).lower().strip(" '")


def is_off(value: str) -> bool:
    return bool(_OFF.fullmatch(words_of(value)))


def labels_rules(label: str) -> bool:
    """Whether a field of this name holds nothing but rules."""
    return bool(_NAMES_RULES.fullmatch(label))


def labels_kind(label: str) -> bool:
    """Whether a field of this name may hold a rule, but as well any other word."""
    return bool(_NAMES_KIND.fullmatch(label))


def labels_other_subject(label: str) -> bool:
    """Whether "killer" or "diagonal" would mean something else in a field of this name."""
    return bool(_OTHER_SUBJECT.fullmatch(label))


def names_in_prose(line: int, text: str) -> tuple[Name, ...]:
    words = _without_cells(text) if _HAS_WORDS.search(text) else ""
    return tuple(Name(rule, line) for rule in _rules_in_prose(_DIGIT_RUN.sub("1", words)))


def names_in_field(line: int, text: str, is_strict: bool) -> tuple[Name, ...]:
    """In a strict field, a word that we do not know is a rule that we do not know."""
    words = words_of(_without_cells(text).replace(",", " "))
    if words.count(" ") > 5:
        return names_in_prose(line, text)
    words = " ".join(re.findall(r"[\w']+", words))
    rules = [*_rules_in(words, is_field=True), *(_unknown_in(words) if is_strict else ())]
    return tuple(Name(rule, line, is_field=True) for rule in dict.fromkeys(rules))


def names_in_key(key: str) -> tuple[str, ...]:
    """The rules that a key or a column's name stands for, as `isDiagonal` and `cages` do."""
    return _rules_in_key(key[:100])


@lru_cache(maxsize=256)
def _rules_in_key(key: str) -> tuple[str, ...]:
    words = words_of(key)
    if not _ANY_NAME.fullmatch(words):
        words = _KEY_FILLER.sub("", words)
    rules = [] if _other_words(words) else list(_rules_in(words, is_field=True))
    return tuple(rule for rule in rules if rule != CLASSIC or "classic" in words)


def narrowed(outer: Sequence[Name], inner: Sequence[Name]) -> tuple[Name, ...]:
    """The names that hold for a puzzle, of those around it and those nearer to it."""
    if inner and all(name.rule == CLASSIC for name in inner):
        return tuple(inner)
    if any(name.is_field for name in inner):
        outer = [name for name in outer if name.is_field]
    return (*outer, *inner)


def is_labelled(text: str) -> bool:
    """Whether it is a field, as "Variant: X" is, which may stand under its puzzle."""
    return bool(_FIELD.match(text))


def series_of(caption: str) -> str | None:
    """What "Puzzle 1 (killer)" and "Puzzle 2" have in common. None without a number."""
    words = words_of(caption[:200])
    if not re.search(r"\d", words):
        return None
    return " ".join(re.findall(r"[^\W\d]+", _ANY_NAME.sub(" ", words)))


@lru_cache(maxsize=256)  # captions repeat, but for their numbers
def _rules_in_prose(text: str) -> tuple[str, ...]:
    has_numeral = "X" in text
    rules: list[str] = []
    for label, phrase, value in _phrases(text):
        if labels_other_subject(label) or "symmetr" in phrase or (value and is_off(value)):
            continue
        if labels_rules(label) or labels_kind(label):
            rules += _rules_in(phrase, is_field=True)
        else:
            rules += _rules_in(phrase, has_numeral=has_numeral)
        if label.endswith("variant") and not _ANY_NAME.search(phrase):
            rules += _unknown_in(phrase)
    return tuple(dict.fromkeys(rules))


def _without_cells(text: str) -> str:
    """Among cells, an X is a blank."""
    return _CELLS_OR_SIZE.sub(",", _ADDRESS_OR_GRID.sub(",", text[:_LONGEST_PROSE]))


def _phrases(text: str) -> Iterator[tuple[str, str, str]]:
    """Each phrase, with the label before it and the value after it, where a colon joins them."""
    text = _DASH.sub(",", text)
    parts = [(words_of(found[1]), bool(found[2])) for found in _PHRASE.finditer(text)]
    parts = [part for part in parts if part[0]]
    for at, (phrase, has_colon) in enumerate(parts):
        label = parts[at - 1][0] if at and parts[at - 1][1] else ""
        value = parts[at + 1][0] if has_colon and at + 1 < len(parts) else ""
        yield label[-40:], phrase, value


def _rules_in(phrase: str, is_field: bool = False, has_numeral: bool = False) -> Iterator[str]:
    matches = list(_ANY_NAME.finditer(phrase))
    if not matches:
        return
    head = _ABOUT.sub("", phrase)  # "Thermo" of "Thermo by Ann"
    is_head_bare, is_alone = not _other_words(head), not _ANY_NAME.sub("", phrase).strip()
    for found in matches:
        is_bare = is_head_bare and found.start() < len(head)
        rule, known = KNOWN_NAMES[int(str(found.lastgroup)[1:])]
        before = _ANY_NAME.sub("§", phrase[max(0, found.start() - 40) : found.start()])
        after = _ANY_NAME.sub("§", phrase[found.end() : found.end() + 40])
        qualifies = bool(_THEN_SUDOKU.match(after))
        is_beside_sudoku = qualifies or bool(_AFTER_SUDOKU.search(before))
        is_no_number = is_alone or (is_bare and (len(matches) > 1 or after.startswith(" puzzles")))
        is_meant = {
            Wording.TERM: True,
            Wording.WORD: is_beside_sudoku or is_bare,
            Wording.NUMERAL: is_beside_sudoku or (has_numeral and is_no_number),
            Wording.QUALIFIER: qualifies,
        }[known.wording]
        if (is_meant or is_field) and not _DENIAL.search(before):
            yield rule


def _other_words(phrase: str) -> list[str]:
    return [word for word in _ANY_NAME.sub(" ", phrase).split() if not _FILLER.fullmatch(word)]


def _unknown_in(phrase: str) -> list[str]:
    """A name has a word or two. One letter is likelier a version, as in "variant B"."""
    others = [word for word in _other_words(phrase) if not _NO_RULE.fullmatch(word)]
    is_name = len(others) <= 3 and not {"the", "each", "every"} & {*others}
    return [" ".join(others)[:30]] if is_name and not is_off(" ".join(others)) else []
