"""The rules that a puzzle may have beyond the classic ones, one to a file.

A rule is data. Its class says which digits it allows, as `constraints`; how to explain it; and
which disguises keep it true. No other code asks which rule it is. List a new one in `AnyRule`.
"""

from collections.abc import Iterable
from typing import get_args

from msgspec import json

from twisted_server.puzzles.rules.anti_king import AntiKing
from twisted_server.puzzles.rules.anti_knight import AntiKnight
from twisted_server.puzzles.rules.arrow import Arrow
from twisted_server.puzzles.rules.between import Between
from twisted_server.puzzles.rules.black_dot import BlackDot, NegativeRatio
from twisted_server.puzzles.rules.cage import Cage
from twisted_server.puzzles.rules.clone import Clone
from twisted_server.puzzles.rules.diagonal import Diagonal
from twisted_server.puzzles.rules.disjoint_groups import DisjointGroups
from twisted_server.puzzles.rules.extra_region import ExtraRegion
from twisted_server.puzzles.rules.extremes import Maximum, Minimum
from twisted_server.puzzles.rules.little_killer import LittleKiller
from twisted_server.puzzles.rules.non_consecutive import NonConsecutive
from twisted_server.puzzles.rules.palindrome import Palindrome
from twisted_server.puzzles.rules.parity import Even, Odd
from twisted_server.puzzles.rules.quadruple import Quadruple
from twisted_server.puzzles.rules.region_sum import RegionSum
from twisted_server.puzzles.rules.renban import Renban
from twisted_server.puzzles.rules.restricted import Restricted
from twisted_server.puzzles.rules.rule import Rule
from twisted_server.puzzles.rules.sandwich import Sandwich
from twisted_server.puzzles.rules.thermometer import Thermometer
from twisted_server.puzzles.rules.whispers import Whispers
from twisted_server.puzzles.rules.white_dot import WhiteDot
from twisted_server.puzzles.rules.xv import XV, NegativeXV
from twisted_server.puzzles.rules.zipper import Zipper

__all__ = ["RULES", "RULE_TYPES", "AnyRule", "Rule", "arranged", "stated"]

AnyRule = (
    Diagonal
    | ExtraRegion
    | DisjointGroups
    | AntiKnight
    | AntiKing
    | NonConsecutive
    | Cage
    | Odd
    | Even
    | Restricted
    | Thermometer
    | Arrow
    | WhiteDot
    | BlackDot
    | NegativeRatio
    | XV
    | NegativeXV
    | LittleKiller
    | Sandwich
    | Palindrome
    | Between
    | Minimum
    | Maximum
    | Quadruple
    | Clone
    | Renban
    | Whispers
    | RegionSum
    | Zipper
)
RULES: tuple[type[AnyRule], ...] = get_args(AnyRule)
RULE_TYPES = tuple(str(each.__struct_config__.tag) for each in RULES)


def arranged(rules: Iterable[AnyRule]) -> tuple[AnyRule, ...]:
    """The same rules in one form and order, so that two copies of a puzzle compare equal."""
    unique = {rule.normalised() for rule in rules}
    return tuple(sorted(unique, key=lambda rule: (RULES.index(type(rule)), json.encode(rule))))


def stated(rules: Iterable[Rule], size: int) -> dict[str, Rule]:
    """What each sort of rule means in a puzzle that has these, with an example of the sort."""
    sorts: dict[type[Rule], list[Rule]] = {}
    for rule in rules:
        sorts.setdefault(type(rule), []).append(rule)
    return {sort.sentence_for_all(alike, size): alike[0] for sort, alike in sorts.items()}
