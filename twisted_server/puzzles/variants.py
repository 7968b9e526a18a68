"""The variants that have a name, which a room can ask for and the generator can make."""

from collections.abc import Callable
from math import isqrt
from typing import Literal, get_args

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.geometry import diagonals
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.rules import AnyRule, arranged
from twisted_server.puzzles.rules.anti_knight import AntiKnight
from twisted_server.puzzles.rules.diagonal import Diagonal
from twisted_server.puzzles.rules.extra_region import ExtraRegion
from twisted_server.puzzles.rules.non_consecutive import NonConsecutive
from twisted_server.translation import gettext as _

Variant = Literal[
    "classic",
    "any",
    "diagonal",
    "windoku",
    "killer",
    "thermo",
    "arrow",
    "kropki",
    "xv",
    "odd-even",
    "anti-knight",
    "non-consecutive",
]
VARIANTS: tuple[Variant, ...] = get_args(Variant)
NAMED_VARIANTS = VARIANTS[2:]
MIXED = "mixed"  # of a puzzle that is none of them, and so is dealt only for `any`

RULE_TYPES_OF: dict[str, tuple[str, ...]] = {
    "classic": (),
    "diagonal": ("diagonal",),
    "windoku": ("extra_region",),
    "killer": ("cage",),
    "thermo": ("thermometer",),
    "arrow": ("arrow",),
    "kropki": ("white_dot", "black_dot", "non_consecutive", "negative_ratio"),
    "xv": ("xv", "negative_xv"),
    "odd-even": ("odd", "even"),
    "anti-knight": ("anti_knight",),
    "non-consecutive": ("non_consecutive",),
}


def _windows(size: int) -> list[AnyRule]:
    """Squares as large as a box, a cell apart from each other and from the edge."""
    side = isqrt(size)
    if side * side != size:
        return []
    square = [row * size + column for row in range(side) for column in range(side)]
    starts = range(1, size - side, side + 1)
    corners = [row * size + column for row in starts for column in starts]
    return [ExtraRegion(tuple(corner + cell for cell in square)) for corner in corners]


# These have the same rules on every grid of a size.
PLAIN_VARIANTS: dict[str, Callable[[int], list[AnyRule]]] = {
    "diagonal": lambda size: list(map(Diagonal, diagonals(size))),
    "windoku": _windows,
    "anti-knight": lambda size: [AntiKnight()],
    "non-consecutive": lambda size: [NonConsecutive()],
}


def plain_rules(variant: str, size: int) -> tuple[AnyRule, ...]:
    """The rules of a grid that is only said to be of this variant. Raises `InvalidPuzzle`."""
    if variant in ("classic", "any"):
        return ()
    parts = {"variant": variant, "size": size}
    if variant not in PLAIN_VARIANTS:
        problem = _("it is said to be %(variant)s sudoku, but lacks the marks that this needs")
        raise InvalidPuzzle(problem % parts)
    if rules := PLAIN_VARIANTS[variant](size):
        return arranged(rules)
    raise InvalidPuzzle(_("a %(size)dx%(size)d grid cannot be %(variant)s sudoku") % parts)


def variant_of(puzzle: Puzzle) -> str:
    if not puzzle.rules:
        return "classic"
    for variant, rules_for in PLAIN_VARIANTS.items():
        if puzzle.rules == arranged(rules_for(puzzle.size)):
            return variant
    types = {rule.type for rule in puzzle.rules}
    marked = (variant for variant in NAMED_VARIANTS if variant not in PLAIN_VARIANTS)
    return next((variant for variant in marked if types <= set(RULE_TYPES_OF[variant])), MIXED)
