"""Puzzles for the engine's tests, all of our own making."""

from random import Random

from hypothesis import settings
from hypothesis import strategies as st

from adminsite.banks import starter
from twisted_server.puzzles.generator import REACHABLE, full_grid
from twisted_server.puzzles.puzzle import Difficulty, GradedPuzzle, Kind, Puzzle

BANK = starter.load()
GRADES = [(kind, difficulty) for kind, reachable in REACHABLE.items() for difficulty in reachable]

# Seeded generators: a grid takes more random choices than Hypothesis will track one by one.
rngs = st.integers(0, 2**32).map(Random)


def examples(count: int) -> settings:
    return settings(max_examples=count, deadline=None)


def from_bank(kind: Kind, difficulty: Difficulty) -> list[GradedPuzzle]:
    return [each for each in BANK if (each.puzzle.kind, each.difficulty) == (kind, difficulty)]


def solved_grid(kind: Kind, rng: Random) -> Puzzle:
    while not (full := full_grid(kind, rng)):
        pass
    return full


def clue_count(puzzle: Puzzle) -> int:
    return sum(map(bool, puzzle.givens))
