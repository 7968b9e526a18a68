"""For each named variant, a full grid with its marks. Each function may fail, and give None."""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from msgspec.structs import replace

from twisted_server.puzzles.geometry import edges
from twisted_server.puzzles.puzzle import Difficulty, Puzzle
from twisted_server.puzzles.rules import AnyRule, arranged
from twisted_server.puzzles.rules.arrow import Arrow
from twisted_server.puzzles.rules.black_dot import BlackDot, NegativeRatio
from twisted_server.puzzles.rules.cage import Cage
from twisted_server.puzzles.rules.non_consecutive import NonConsecutive
from twisted_server.puzzles.rules.parity import Even, Odd
from twisted_server.puzzles.rules.thermometer import Thermometer
from twisted_server.puzzles.rules.white_dot import WhiteDot
from twisted_server.puzzles.rules.xv import SUMS, XV, NegativeXV
from twisted_server.puzzles.setting.cages import random_cages
from twisted_server.puzzles.setting.filling import random_solution
from twisted_server.puzzles.setting.lines import random_lines
from twisted_server.puzzles.setting.symmetry import mirrors, orbits, quarter_turns
from twisted_server.puzzles.variants import PLAIN_VARIANTS, plain_rules

CAGE_SIZES: dict[Difficulty, tuple[int, ...]] = {
    "easy": (2, 2, 2, 3),
    "medium": (2, 2, 2, 3, 3, 4),
    "hard": (2, 2, 3, 3, 4, 4),
    "expert": (2, 3, 3, 3, 4, 4),
    "extreme": (2, 3, 3, 4, 4, 5),
}
WITHOUT_CLUES = ("killer",)  # by custom, unless they are easy
SHARE_ON_THERMOMETERS = 0.42
SHARE_ON_ARROWS = 0.33  # few grids can be filled with more
SHARE_WITH_PARITY = 0.45


def _killer(solved: Puzzle, difficulty: Difficulty, rng: Random) -> Puzzle | None:
    sizes = [min(each, solved.size - 1) for each in CAGE_SIZES[difficulty]]
    if not (cages := random_cages(solved, sizes, rng)):
        return None
    digit_at = solved.givens.__getitem__
    return _marked(solved, (Cage(tuple(cage), sum(map(digit_at, cage))) for cage in cages))


def _thermo(solved: Puzzle, difficulty: Difficulty, rng: Random) -> Puzzle | None:
    lengths = range(3, max(3, min(6, solved.size - 2)) + 1)
    lines = random_lines(solved.size, lengths, SHARE_ON_THERMOMETERS, rng)
    return _filled_again(solved, map(Thermometer, lines), rng)


def _arrow(solved: Puzzle, difficulty: Difficulty, rng: Random) -> Puzzle | None:
    lengths = (3, 4, 4) if solved.size > 6 else (3,)
    lines = random_lines(solved.size, lengths, SHARE_ON_ARROWS, rng)
    return _filled_again(solved, (Arrow(line, line[:1]) for line in lines), rng)


def _kropki(solved: Puzzle, difficulty: Difficulty, rng: Random) -> Puzzle | None:
    """Every dot is given. Between 1 and 2 either is true, and neither says more."""
    dotted: dict[tuple[int, int], AnyRule] = {}
    for edge in edges(solved.size):
        low, high = sorted(solved.givens[cell] for cell in edge)
        if true := [dot for dot in (WhiteDot(edge), BlackDot(edge)) if dot.allows(low, high)]:
            dotted[edge] = rng.choice(true)
    exempt = tuple(dotted)
    return _marked(solved, [*dotted.values(), NonConsecutive(exempt), NegativeRatio(exempt)])


def _xv(solved: Puzzle, difficulty: Difficulty, rng: Random) -> Puzzle | None:
    sums = {edge: sum(solved.givens[cell] for cell in edge) for edge in edges(solved.size)}
    marked = tuple(edge for edge, total in sums.items() if total in SUMS)
    return _marked(solved, [*(XV(edge, sums[edge]) for edge in marked), NegativeXV(marked)])


def _odd_even(solved: Puzzle, difficulty: Difficulty, rng: Random) -> Puzzle | None:
    groups = orbits(rng.choice((quarter_turns, mirrors))(solved.size))
    chosen = rng.sample(groups, max(2, round(SHARE_WITH_PARITY * len(groups))))
    cells = (cell for group in chosen for cell in group)
    return _marked(solved, ((Odd if solved.givens[cell] % 2 else Even)((cell,)) for cell in cells))


def _plain(variant: str, solved: Puzzle, difficulty: Difficulty, rng: Random) -> Puzzle | None:
    return _filled_again(solved, plain_rules(variant, solved.size), rng)


def _marked(solved: Puzzle, rules: Iterable[AnyRule]) -> Puzzle:
    return replace(solved, rules=arranged(rules))


def _filled_again(solved: Puzzle, rules: Iterable[AnyRule], rng: Random) -> Puzzle | None:
    """For marks that are laid out first, and that the digits must follow."""
    marked = _marked(solved, rules)
    digits = random_solution(marked.regions, marked.rules, rng)
    return replace(marked, givens=digits) if digits else None


MARKINGS: dict[str, Callable[[Puzzle, Difficulty, Random], Puzzle | None]] = {
    "killer": _killer,
    "thermo": _thermo,
    "arrow": _arrow,
    "kropki": _kropki,
    "xv": _xv,
    "odd-even": _odd_even,
    **{variant: partial(_plain, variant) for variant in PLAIN_VARIANTS},
}
