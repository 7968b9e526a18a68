from collections import Counter
from functools import cache

from adminsite.banks import starter
from twisted_server.puzzles.variants import variant_of

_KEPT_WHOLE = {("4x4", "classic", "easy"), ("9x9", "classic", "easy")}

_starter = cache(starter.load)


@cache
def small_starter():
    """Two of most sorts, for tests that each install it anew."""
    kept, seen = [], Counter()
    for graded in _starter():
        sort = graded.puzzle.kind, variant_of(graded.puzzle), graded.difficulty
        seen[sort] += 1
        if seen[sort] <= 2 or sort in _KEPT_WHOLE:
            kept.append(graded)
    return kept


def samples(kind="9x9", count=1, difficulty="easy", variant="classic"):
    suited = [p for p in _starter() if (p.puzzle.kind, p.difficulty) == (kind, difficulty)]
    return [p for p in suited if variant in ("any", variant_of(p.puzzle))][:count]


def as_line(graded):
    return "".join(str(value or ".") for value in graded.puzzle.givens)
