"""The arithmetic of `sudoku-bots load`, without a server."""

from random import Random

import pytest

from bots.load.histogram import Histogram
from bots.load.plan import Plan, share_out
from bots.load.report import make_report
from bots.load.score_timer import ScoreTimer
from bots.load.tally import Tally
from bots.load.timetable import Timetable


def plan(rooms=1, players=2):
    return Plan(["tcp", "ws"], rooms, players, rate=1, seconds=1, ramp=0, patience=10, seed="s")


def times(*all_ms):
    histogram = Histogram()
    for ms in all_ms:
        histogram.add(ms)
    return histogram


@pytest.mark.parametrize("percent", [50, 90, 99, 100])
def test_a_percentile_of_two_processes_is_close_and_never_flatters(percent):
    both = times(*range(1, 301))
    both.merge(times(*range(301, 1001)))
    assert percent * 10 <= both.percentile(percent) <= percent * 10 * 1.024


def test_each_player_keeps_an_even_pace():
    timetable = Timetable(players=5, rate=4, rng=Random(1))
    moves = [timetable.move(number) for number in range(timetable.count_before(3))]
    assert moves == sorted(moves) and len(moves) == 60
    hers = [due for due, player in moves if player == 2]
    assert hers == pytest.approx([hers[0] + lap / 4 for lap in range(12)])


@pytest.mark.parametrize(
    ("rooms", "players", "asked", "used"), [(7, 3, 2, 2), (1, 9, 4, 4), (1, 3, 4, 1), (2, 1, 4, 2)]
)
def test_every_seat_goes_to_one_process(rooms, players, asked, used):
    shares = share_out(plan(rooms, players), asked)
    seat_ranges = [seats for share in shares for seats in share]
    seats = sorted((room, first + n) for room, first, size in seat_ranges for n in range(size))
    assert seats == [(room, seat) for room in range(rooms) for seat in range(players)]
    assert len(shares) == used


def test_a_score_shows_the_moves_gathered_before_it_and_no_later_one():
    score_timer = ScoreTimer(plan(), seen := Histogram())
    for cells_left, due in ((40, 1), (39, 2), (38, 3)):
        score_timer.expect(cells_left, due)
    score_timer.see(39, now=4)
    assert seen == times(3000, 2000)


@pytest.mark.parametrize(
    ("tally", "said", "behind"),
    [
        (Tally(ack=times(30), late=times(15)), "The server kept up", False),
        (Tally(ack=times(900), late=times(40)), "slow enough for players to notice", False),
        (Tally(ack=times(900), late=times(800)), "800 ms late", True),
        (Tally(ack=times(30), cpu_share=0.97), "97% of a core", True),
        (Tally(ack=times(30), unsent=7), "never sent 7", True),
        (Tally(ack=times(30), moves=3, lost=2), "no answer: 2 of 3", False),
        (Tally(), "nothing was measured", False),
    ],
)
def test_the_verdict_blames_the_right_side(tally, said, behind):
    report = make_report(plan(), tally, processes=1, stopped=False)
    assert said in report["verdict"]
    assert report["generator_behind"] == ("fell behind" in report["verdict"]) == behind
