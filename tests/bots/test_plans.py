from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import pytest

from bots.shared_plans import SharedPlans
from bots.skills import SKILLS
from tests.puzzles.rule_samples import ruled_puzzle
from twisted_server.puzzles.rules import RULE_TYPES


@pytest.mark.parametrize("rule_type", RULE_TYPES)
def test_every_skill_plans_its_way_through_every_rule(rule_type):
    graded = ruled_puzzle([rule_type], Random(rule_type), "6x6")
    for skill in SKILLS.values():
        grid = list(graded.puzzle.givens)
        for cell, digit, _effort in skill.plan(graded.puzzle):
            grid[cell] = digit
        assert tuple(grid) == graded.solution


def test_bots_that_ask_together_share_one_plan_and_hold_up_no_other():
    worked_out, may_finish = [], Event()

    def work_out(puzzle):
        worked_out.append(puzzle)
        assert puzzle == "quick" or may_finish.wait(60)
        return [puzzle]

    plans = SharedPlans(work_out)
    with ThreadPoolExecutor(9) as threads:
        slow = [threads.submit(plans.of, "slow") for _ in range(8)]
        assert threads.submit(plans.of, "quick").result() == ("quick",)
        may_finish.set()
    assert [each.result() for each in slow] == [("slow",)] * 8
    assert sorted(worked_out) == ["quick", "slow"]
