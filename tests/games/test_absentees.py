"""A race that waits for all does not wait long for those who have lost their connection."""

import pytest

from tests.games.bench import ADA, BEN, CY, Bench
from twisted_server.wire import messages


@pytest.fixture
def race():
    """Ada has finished, and Ben, the only one left, has just lost his connection."""
    bench = Bench(ADA, BEN, end_on="all").start()
    bench.fill(ADA)
    bench.leave(BEN, "timeout")
    return bench


def assert_ends_in(bench, ms):
    bench.wait(ms - 1)
    assert bench.state.phase == "running"
    bench.wait(1)
    end = bench.last(ADA, messages.EndGame)
    assert (end.reason, end.winner_id) == ("solved", ADA)


def test_it_ends_after_a_minute_and_says_when(race):
    closes_at = race.now + 60_000
    assert_ends_in(race, 60_000)
    assert race.last(ADA, messages.Clock).closes_at == closes_at


def test_the_minute_begins_when_the_last_who_is_there_finishes():
    bench = Bench(ADA, BEN, end_on="all").start()
    bench.leave(BEN, "timeout")
    bench.wait(200_000)
    bench.fill(ADA)
    assert_ends_in(bench, 60_000)


@pytest.mark.parametrize("player", [BEN, CY])
def test_a_return_or_a_new_player_lets_it_go_on(race, player):
    race.wait(59_000)
    race.enter(player)
    race.wait(100_000)
    assert (race.state.phase, race.last(ADA, messages.Clock).closes_at) == ("running", None)


def test_a_spectator_does_not_start_the_minute_afresh(race):
    race.wait(20_000)
    race.enter(CY, spectate=True)
    assert_ends_in(race, 40_000)


def test_a_pause_and_a_restart_take_nothing_from_the_minute(race):
    race.wait(10_000)
    race.host("pause")
    race.wait(100_000)
    race.host("resume")
    race.crash(100_000)
    race.enter(ADA)
    assert race.last(ADA, messages.Clock).closes_at == race.now + 50_000
    assert_ends_in(race, 50_000)
