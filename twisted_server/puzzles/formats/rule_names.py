"""Finds the names of rules in titles, comments and fields, and leaves ordinary words alone."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

CLASSIC = "classic"


class Name(NamedTuple):
    rule: str  # a key of KNOWN_NAMES, or else the file's own word
    line: int
    is_field: bool = False  # from a column or key that is there to name it, and not from prose


class Wording(Enum):
    """Where a word names a rule."""

    TERM = auto()  # anywhere
    WORD = auto()  # beside "sudoku" or "rules", or with only such words as "easy" and "no. 3"
    NUMERAL = auto()  # beside "sudoku", or quite alone
    QUALIFIER = auto()  # before "sudoku"


class Known(NamedTuple):
    wording: Wording
    pattern: str  # in lower case, with a space for a hyphen
    shown_by: tuple[str, ...] = ()  # the types of rule that make it; none if we cannot play it


_TERM, _WORD, _NUMERAL, _QUALIFIER = Wording

# Longer names come before those that they contain.
KNOWN_NAMES: list[tuple[str, Known]] = [
    (CLASSIC, Known(_WORD, "classics?(?! (sudoku )?rules)")),
    (
        CLASSIC,
        Known(_QUALIFIER, "(standard|normal|regular|ordinary|plain|vanilla)(?! \\w* ?rules)"),
    ),
    ("little killer", Known(_TERM, "little ?killers?(sums?)?", ("little_killer",))),
    ("killer", Known(_TERM, "killer ?(sudokus?|cages?)|sumdoku|samunamupure", ("cage",))),
    ("killer", Known(_WORD, "killers?|cages?", ("cage",))),
    ("x-sums", Known(_TERM, "x ?sums?")),
    ("diagonal", Known(_TERM, "xsudoku|sudokux|diagonalsudoku", ("diagonal",))),
    ("diagonal", Known(_TERM, "(both|two|main|long) (main |long )?diagonals", ("diagonal",))),
    ("anti-diagonal", Known(_WORD, "anti ?diagonal")),
    ("diagonal", Known(_WORD, "diagonal(s|e)?", ("diagonal",))),
    ("diagonal", Known(_NUMERAL, "(?<!\\d )x(?! (wings?|chains?|cycles?|mas))", ("diagonal",))),
    ("windoku", Known(_TERM, "windokus?|hypersudokus?", ("extra_region",))),
    ("windoku", Known(_WORD, "hyper(?! (easy|hard))|nrc", ("extra_region",))),
    ("extra regions", Known(_TERM, "extra ?regions?", ("extra_region",))),
    ("disjoint groups", Known(_TERM, "disjoint ?groups?", ("disjoint_groups",))),
    ("disjoint groups", Known(_WORD, "disjoint|offset", ("disjoint_groups",))),
    ("anti-knight", Known(_TERM, "anti ?knights?|knight'?s? move", ("anti_knight",))),
    ("anti-king", Known(_TERM, "anti ?kings?|king'?s? move", ("anti_king",))),
    (
        "non-consecutive",
        Known(_TERM, "(non|anti) ?consecutive(?! [a-z]*days)", ("non_consecutive",)),
    ),
    ("consecutive", Known(_WORD, "consecutive( pairs)?", ("white_dot",))),
    ("thermo", Known(_TERM, "thermosudoku", ("thermometer",))),
    ("thermo", Known(_WORD, "thermos?|thermometers?", ("thermometer",))),
    ("arrow", Known(_WORD, "arrows?", ("arrow",))),
    ("kropki", Known(_TERM, "kropki", ("white_dot", "black_dot", "negative_ratio"))),
    ("xv", Known(_NUMERAL, "xv", ("xv", "negative_xv"))),
    ("odd-even", Known(_WORD, "odd (and |or )?even|even (and |or )?odd|parity", ("odd", "even"))),
    ("odd-even", Known(_QUALIFIER, "(?<!\\ban )(odd|even)", ("odd", "even"))),
    ("sandwich", Known(_WORD, "sandwich( ?sums?)?", ("sandwich",))),
    ("palindrome", Known(_WORD, "palindromes?", ("palindrome",))),
    ("between line", Known(_WORD, "between ?lines?", ("between",))),
    ("fortress", Known(_WORD, "fortress|min ?max", ("minimum", "maximum", "thermometer"))),
    ("greater-than", Known(_WORD, "greater ?than|inequalit(y|ies)|futoshiki", ("thermometer",))),
    ("quadruple", Known(_WORD, "quadruples?", ("quadruple",))),
    ("clone", Known(_WORD, "clones?", ("clone",))),
    ("renban", Known(_TERM, "renbans?", ("renban",))),
    ("whispers", Known(_TERM, "(german|dutch) whispers?", ("whispers",))),
    ("whispers", Known(_WORD, "whispers", ("whispers",))),
    ("region sum line", Known(_TERM, "region ?sum ?lines?", ("region_sum",))),
    ("zipper", Known(_WORD, "zippers?( ?lines?)?", ("zipper",))),
    ("jigsaw", Known(_WORD, "jigsaws?|irregular|squiggly|nonomino")),
    ("anti-queen", Known(_TERM, "anti ?queens?")),
    ("argyle", Known(_WORD, "argyle")),
    ("asterisk", Known(_WORD, "asterisk")),
    ("centre dot", Known(_WORD, "cent(re|er) ?dot")),
    ("entropic", Known(_WORD, "entrop(ic|y)( ?lines?)?")),
    ("girandola", Known(_TERM, "girandola")),
    ("miracle", Known(_QUALIFIER, "miracle")),
    ("samurai", Known(_QUALIFIER, "samurai")),
    ("skyscraper", Known(_QUALIFIER, "skyscrapers?")),
    ("toroidal", Known(_WORD, "toroidal")),
]

_LONGEST_PROSE = 4000
_ANY_NAME = re.compile(
    r"\b(?:{})\b".format(
        "|".join(f"(?P<n{at}>{known.pattern})" for at, (_rule, known) in enumerate(KNOWN_NAMES))
    )
)
_HAS_WORDS = re.compile(r"[a-wyz]{3}|\bxv?\b", re.IGNORECASE)
_NOT_WORDS = re.compile(
    r"https?:\S+|www\.\S+|[\d.x*_?-]{16,}|(?:\b[\dx]\b[^\w\n]{1,4}){6,}|\d ?x ?\d", re.IGNORECASE
)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_JOINERS = re.compile(r"[\s_/+&*-]+")
_PHRASE = re.compile(r"""([^,;:=()\[\]{}<>|!?".#\t\n]+)(["'\s]*[:=])?""")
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
_OTHER_SUBJECT = re.compile(
    r"(?:\w+ )*(?:difficulty|level|grade|rating|symmetry|authors?|by|setter|players?|user|team"
    r"|source|techniques?|strateg(?:y|ies)|theme|id|stats|statistics)"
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
    if not _HAS_WORDS.search(text):
        return ()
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
    return tuple(Name(rule, line) for rule in dict.fromkeys(rules))


def names_in_field(line: int, text: str, is_strict: bool) -> tuple[Name, ...]:
    """In a strict field, a word that we do not know is a rule that we do not know."""
    words = words_of(_NOT_WORDS.sub(" ", text[:_LONGEST_PROSE]))
    if words.count(" ") > 5:
        return names_in_prose(line, text)
    words = " ".join(re.findall(r"[\w']+", words))
    rules = [*_rules_in(words, is_field=True), *(_unknown_in(words) if is_strict else ())]
    return tuple(Name(rule, line, is_field=True) for rule in dict.fromkeys(rules))


def names_in_key(key: str) -> list[str]:
    """The rules that a key or a column's name stands for, as `isDiagonal` and `cages` do."""
    words = words_of(key[:100])
    rules = [] if _other_words(words) else list(_rules_in(words, is_field=True))
    return [rule for rule in rules if rule != CLASSIC or "classic" in words]


def narrowed(outer: Sequence[Name], inner: Sequence[Name]) -> tuple[Name, ...]:
    """The names that hold for a puzzle, of those around it and those nearer to it."""
    if inner and all(name.rule == CLASSIC for name in inner):
        return tuple(inner)
    if any(name.is_field for name in inner):
        outer = [name for name in outer if name.is_field]
    return (*outer, *inner)


def series_of(caption: str) -> str | None:
    """What "Puzzle 1 (killer)" and "Puzzle 2" have in common. None without a number."""
    words = words_of(caption[:200])
    if not re.search(r"\d", words):
        return None
    return " ".join(re.findall(r"[^\W\d]+", _ANY_NAME.sub(" ", words)))


def _phrases(text: str) -> Iterator[tuple[str, str, str]]:
    """Each phrase, with the label before it and the value after it, where a colon joins them."""
    text = _DASH.sub(",", _NOT_WORDS.sub(",", text[:_LONGEST_PROSE]))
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
    is_bare, is_alone = not _other_words(phrase), not _ANY_NAME.sub("", phrase).strip()
    for found in matches:
        rule, known = KNOWN_NAMES[int(str(found.lastgroup)[1:])]
        before = _ANY_NAME.sub("§", phrase[max(0, found.start() - 40) : found.start()])
        after = _ANY_NAME.sub("§", phrase[found.end() : found.end() + 40])
        qualifies = bool(_THEN_SUDOKU.match(after)) or (is_bare and "sudoku" in found[0])
        is_beside_sudoku = qualifies or bool(_AFTER_SUDOKU.search(before))
        is_meant = {
            _TERM: True,
            _WORD: is_beside_sudoku or is_bare,
            _NUMERAL: is_beside_sudoku
            or (has_numeral and (is_alone or len(matches) > is_bare > 0)),
            _QUALIFIER: qualifies,
        }[known.wording]
        if (is_meant or is_field) and not _DENIAL.search(before):
            yield rule


def _other_words(phrase: str) -> list[str]:
    return [word for word in _ANY_NAME.sub(" ", phrase).split() if not _FILLER.fullmatch(word)]


def _unknown_in(phrase: str) -> list[str]:
    """One letter is likelier a version, as in "variant B"."""
    others = " ".join(word for word in _other_words(phrase) if len(word) > 1)
    return [] if is_off(others) or others in ("default", "basic") else [others[:30]]
