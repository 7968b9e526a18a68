from functools import cache

from adminsite.banks import starter
from twisted_server.puzzles.variants import variant_of


@cache
def _starter():
    return starter.load()


def samples(kind="9x9", count=1, difficulty="easy", variant="classic"):
    suited = [p for p in _starter() if (p.puzzle.kind, p.difficulty) == (kind, difficulty)]
    return [p for p in suited if variant in ("any", variant_of(p.puzzle))][:count]


def as_line(graded):
    return "".join(str(value or ".") for value in graded.puzzle.givens)
