"""What people call each rule. A new name is one row."""

from enum import Enum, auto
from typing import NamedTuple

CLASSIC = "classic"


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
_DIGITS, _ARTICLE = "(digits|numbers|cells) (\\w+ )?", "((an?|each|every|the) )?"
_NEVER_CONSECUTIVE = "(cannot|can't|not|never) (be|contain|hold|have) consecutive"

# Longer names come before those that they contain.
KNOWN_NAMES: list[tuple[str, Known]] = [
    (CLASSIC, Known(_WORD, "classics?(?! (sudoku )?rules)")),
    (
        CLASSIC,
        Known(_QUALIFIER, "(standard|normal|regular|ordinary|plain|vanilla)(?! \\w* ?rules)"),
    ),
    ("little killer", Known(_TERM, "little ?killers?(sums?)?", ("little_killer",))),
    ("killer", Known(_TERM, "killer ?(sudokus?|cages?)|sumdoku|samunamupure", ("cage",))),
    ("killer", Known(_TERM, f"{_DIGITS}(with)?in(side)? {_ARTICLE}(\\w+ )?cages?", ("cage",))),
    ("killer", Known(_WORD, "killers?|cages?", ("cage",))),
    ("x-sums", Known(_TERM, "x ?sums?")),
    ("diagonal", Known(_TERM, "xsudoku|sudokux|diagonalsudoku", ("diagonal",))),
    ("diagonal", Known(_TERM, "(both|two|main|long) (main |long )?diagonals", ("diagonal",))),
    (
        "diagonal",
        Known(_TERM, f"(not )?repeat (on|along|in) {_ARTICLE}(\\w+ )?diagonals", ("diagonal",)),
    ),
    ("anti-diagonal", Known(_WORD, "anti ?diagonal")),
    ("diagonal", Known(_WORD, "diagonal(s|e)?", ("diagonal",))),
    ("diagonal", Known(_NUMERAL, "(?<!\\d )x(?! (wings?|chains?|cycles?|mas))", ("diagonal",))),
    ("windoku", Known(_TERM, "windokus?|hypersudokus?", ("extra_region",))),
    ("windoku", Known(_WORD, "hyper(?! (easy|hard))|nrc", ("extra_region",))),
    ("extra regions", Known(_TERM, "extra ?regions?", ("extra_region",))),
    ("disjoint groups", Known(_TERM, "disjoint ?groups?", ("disjoint_groups",))),
    ("disjoint groups", Known(_WORD, "disjoint|offset", ("disjoint_groups",))),
    ("anti-knight", Known(_TERM, "anti ?knights?|knight'?s? move", ("anti_knight",))),
    ("knight", Known(_QUALIFIER, "knights?")),
    ("anti-king", Known(_TERM, "anti ?kings?|king'?s? move", ("anti_king",))),
    (
        "non-consecutive",
        Known(_TERM, "(non|anti) ?consecutive(?! [a-z]*days)", ("non_consecutive",)),
    ),
    ("non-consecutive", Known(_TERM, _NEVER_CONSECUTIVE, ("non_consecutive",))),
    ("consecutive", Known(_WORD, "consecutive( pairs)?", ("white_dot",))),
    ("thermo", Known(_TERM, "thermosudoku|thermometers?", ("thermometer",))),
    ("thermo", Known(_WORD, "thermos?", ("thermometer",))),
    ("arrow", Known(_TERM, f"{_DIGITS}(along|on) {_ARTICLE}arrows?", ("arrow",))),
    ("arrow", Known(_WORD, "arrows?", ("arrow",))),
    (
        "kropki",
        Known(_TERM, "kropki|(white|black) dots?", ("white_dot", "black_dot", "negative_ratio")),
    ),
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
