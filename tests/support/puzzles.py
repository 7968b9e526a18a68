from functools import cache

from adminsite.banks import starter


@cache
def _starter():
    return starter.load()


def samples(kind="9x9", count=1, difficulty="easy"):
    suited = [p for p in _starter() if (p.puzzle.kind, p.difficulty) == (kind, difficulty)]
    return suited[:count]


def as_line(graded):
    return "".join(str(value or ".") for value in graded.puzzle.givens)
