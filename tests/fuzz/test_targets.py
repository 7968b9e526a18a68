"""Keeps the fuzzer's targets working between its runs."""

import random

import pytest

from tests.fuzz import targets
from tests.fuzz.mutation import mutated


@pytest.mark.parametrize("name", targets.NAMES)
def test_a_target_passes_its_seeds(name):
    target = targets.load(name)
    seeds = list(target.seeds())
    assert seeds
    for seed in seeds:
        target.check(seed)
    if hasattr(target, "VALUE"):
        chance = random.Random(0)
        assert len({mutated(seeds[0], target, chance, bytes) for _ in range(20)}) > 1
