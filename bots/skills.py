"""How a bot solves: in which order, how fast, and how carefully. A new style is one small class."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bots.shared_plans import SharedPlans
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.solver import solve
from twisted_server.puzzles.steps import steps


class Placement(NamedTuple):
    cell: int
    digit: int
    effort: float  # of the steps that lead to it; the easiest single costs 1


class Skill:
    """Takes the step solver's steps, and longer over the harder ones."""

    seconds_per_effort: float
    mistake_rate: float
    longest_think_s = 60.0

    def plan(self, puzzle: Puzzle) -> list[Placement]:
        """This can take seconds, so it is called off the reactor."""
        return list(_HUMAN_PLANS.of(puzzle))

    def think_s(self, effort: float, rng: Random) -> float:
        seconds = self.seconds_per_effort * effort * rng.lognormvariate(0, 0.45)
        return min(seconds, self.longest_think_s)

    def makes_mistake(self, rng: Random) -> bool:
        return rng.random() < self.mistake_rate


class Beginner(Skill):
    seconds_per_effort = 8.0
    mistake_rate = 0.06


class Casual(Skill):
    seconds_per_effort = 3.5
    mistake_rate = 0.03


class Expert(Skill):
    seconds_per_effort = 1.2
    mistake_rate = 0.01
    longest_think_s = 20.0


class Instant(Skill):
    """As fast as the server answers."""

    seconds_per_effort = 0.0
    mistake_rate = 0.0

    def plan(self, puzzle: Puzzle) -> list[Placement]:
        return list(_INSTANT_PLANS.of(puzzle))


SKILLS: dict[str, Skill] = {
    "beginner": Beginner(),
    "casual": Casual(),
    "expert": Expert(),
    "instant": Instant(),
}


def _in_human_order(puzzle: Puzzle) -> Iterator[Placement]:
    effort = 0.0
    for step in steps(puzzle):
        effort += step.effort
        for cell, digit in step.placements:
            yield Placement(cell, digit, effort or 1)
            effort = 0


def _in_reading_order(puzzle: Puzzle) -> Iterator[Placement]:
    for cell, digit in enumerate(solve(puzzle)):
        if not puzzle.givens[cell]:
            yield Placement(cell, digit, 0)


_HUMAN_PLANS = SharedPlans(_in_human_order)
_INSTANT_PLANS = SharedPlans(_in_reading_order)
