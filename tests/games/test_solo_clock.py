"""A solo game's clock takes in the time that was played without a connection."""

from tests.games.bench import ADA, Bench
from twisted_server.wire import messages, requests


def advance(bench, played_ms, match_id=1):
    return bench.ask(ADA, requests.AdvanceClock(match_id, played_ms))


def test_it_moves_only_forward_and_outlasts_a_crash():
    bench = Bench(ADA, mode="solo").start()
    advance(bench, 22_000)
    advance(bench, 3000)
    assert bench.last(ADA, messages.Clock).played_ms == 22_000
    bench.crash(5000)
    bench.enter(ADA)
    bench.fill(ADA)
    assert bench.last(ADA, messages.EndGame).standings[0].time_ms == 22_000


def test_it_leaves_time_for_the_moves_that_waited():
    bench = Bench(ADA, mode="solo", duration_s=60).start()
    advance(bench, 90_000)
    bench.wait(4999)
    assert bench.state.phase == "running"
    bench.wait(1)
    assert bench.last(ADA, messages.EndGame).reason == "time_up"


def test_it_is_refused_in_a_pause_for_another_match_and_in_a_race():
    bench = Bench(ADA, mode="solo").start()
    assert advance(bench, 1000, match_id=2) == "not_running"
    bench.ask(ADA, requests.Pause())
    assert advance(bench, 1000) == "paused"
    assert advance(Bench(ADA).start(), 1000) == "wrong_mode"
