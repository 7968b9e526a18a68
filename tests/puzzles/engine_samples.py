"""Puzzles for the engine's tests, all of our own making."""

from random import Random

from hypothesis import settings
from hypothesis import strategies as st

from adminsite.banks import starter
from twisted_server.puzzles.generator import full_grid
from twisted_server.puzzles.grades import stocked
from twisted_server.puzzles.puzzle import KINDS, Difficulty, GradedPuzzle, Kind, Puzzle
from twisted_server.puzzles.variants import variant_of

BANK = starter.load()
_VARIANTS = [variant_of(each.puzzle) for each in BANK]
GRADES = [(kind, difficulty) for kind in KINDS for difficulty in stocked(kind)]

# Seeded generators: a grid takes more random choices than Hypothesis will track one by one.
rngs = st.integers(0, 2**32).map(Random)


def examples(count: int) -> settings:
    return settings(max_examples=count, deadline=None)


def from_bank(kind: Kind, difficulty: Difficulty, variant="classic") -> list[GradedPuzzle]:
    return [
        each
        for each, its_variant in zip(BANK, _VARIANTS, strict=True)
        if (each.puzzle.kind, each.difficulty, its_variant) == (kind, difficulty, variant)
    ]


def solved_grid(kind: Kind, rng: Random) -> Puzzle:
    while not (full := full_grid(kind, rng)):
        pass
    return full


def clue_count(puzzle: Puzzle) -> int:
    return sum(map(bool, puzzle.givens))
