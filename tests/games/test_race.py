import pytest

from tests.games.bench import ADA, BEN, CY, DEE, Bench
from twisted_server.games.access import Newcomer
from twisted_server.wire import messages
from twisted_server.wire.requests import End, GetGrid, MalformedMove


def table(bench, player=ADA):
    standings = bench.last(player, messages.EndGame).standings
    return [(each.player_id, each.rank, each.time_ms) for each in standings]


def test_no_puzzle_leaves_before_the_countdown_ends():
    bench = Bench(ADA, countdown_s=3).start()
    assert bench.last(ADA, messages.Countdown).starts_at == bench.now + 3000
    bench.wait(2999)
    bench.enter(BEN)
    assert bench.ask(BEN, GetGrid()) == bench.move(BEN, 0, 1) == "not_running"
    assert not bench.all(ADA, messages.StartGame) + bench.all(BEN, messages.StartGame)
    bench.wait(1)
    assert bench.last(BEN, messages.StartGame).started_at == bench.now


def test_end_cancels_a_countdown_without_a_result():
    bench = Bench(ADA, countdown_s=3).start()
    assert [bench.ask(ADA, End()), bench.ask(ADA, End())] == ["ok", "not_running"]
    bench.wait(10_000)
    assert bench.last(ADA, messages.Room).state == "waiting"
    assert not bench.all(ADA, messages.EndGame) + bench.all(ADA, messages.StartGame)


def test_the_penalty_grows_to_six_times_and_ends_on_the_millisecond():
    bench = Bench(ADA, penalty_s=2).start()
    for times in (1, 2, 3, 4, 5, 6, 6):
        assert bench.move(ADA, *bench.wrong()) == "wrong"
        assert bench.verdict.locked_until == bench.now + 2000 * times
        bench.wait(2000 * times - 1)
        assert bench.move(ADA, *bench.answers()[0]) == "locked_out"
        assert bench.refusal.retry_at == bench.now + 1
        bench.wait(1)
    assert bench.match.board_of(ADA).grids == bench.match.board.grids


def test_a_right_digit_is_final():
    bench = Bench(ADA).start()
    cell, value = bench.answers()[0]
    asked = [bench.move(ADA, cell, each) for each in (value, 0, value % 4 + 1)]
    assert asked == ["ok", "cell_settled", "cell_settled"]


def test_without_feedback_only_a_full_and_wrong_sudoku_is_called_wrong():
    bench = Bench(ADA, feedback="none").start()
    first, *middle, last = bench.answers()
    bench.fill(ADA, [bench.wrong(), (first[0], 0), bench.wrong(), *middle])
    assert bench.move(ADA, *last) == "wrong"
    assert bench.last(ADA, messages.UpdatePlayerScore).scores == [(ADA, 0)]
    assert bench.move(ADA, *first) == "locked_out"
    bench.wait(5000)
    bench.fill(ADA, [first])
    assert bench.last(ADA, messages.EndGame).standings[0].mistakes == 1


@pytest.mark.parametrize("mode", ["race", "coop"])
def test_correcting_a_full_grid_costs_no_more_mistakes_and_gives_no_digit_away(mode):
    bench = Bench(ADA, mode=mode, feedback="none").start()
    first, second, third, *middle, last = bench.answers()
    bench.fill(ADA, [bench.wrong(0), bench.wrong(1), bench.wrong(2), *middle])
    assert bench.move(ADA, *last) == "wrong"
    bench.wait(5000)
    bench.crash(100)
    bench.enter(ADA)
    bench.fill(ADA, [first, (second[0], 0), second, bench.wrong(2), third])
    assert bench.last(ADA, messages.EndGame).standings[0].mistakes == 1


def test_a_wrong_digit_is_no_progress_in_the_standings():
    bench = Bench(ADA, feedback="none").start()
    blanks = len(bench.answers())
    bench.fill(ADA, [bench.wrong(), bench.answers()[1]])
    assert bench.last(ADA, messages.UpdatePlayerScore).scores == [(ADA, blanks - 2)]
    bench.ask(ADA, End())
    assert bench.last(ADA, messages.EndGame).standings[0].cells_left == blanks - 1


def test_a_move_is_checked_in_the_protocols_order():
    bench = Bench(ADA)
    bench.enter(BEN, spectate=True)
    assert bench.ask(BEN, MalformedMove("bad")) == "not_running"
    bench.start()
    given = next(c for c, value in enumerate(bench.match.board.grids[0]) if value)
    cell, value = bench.answers()[0]
    assert bench.move(BEN, cell, value, match_id=99) == "not_running"
    assert bench.ask(BEN, MalformedMove("bad")) == "not_seated"
    bench.move(ADA, cell, value, seq=4)
    bench.move(ADA, *bench.wrong(1), seq=5)
    assert bench.move(ADA, given, 5, seq=5) == "bad_message"
    assert bench.move(ADA, given, 1, seq=5) == "duplicate"
    assert bench.move(ADA, given, 1, seq=6) == "locked_out"
    bench.wait(5000)
    assert bench.move(ADA, given, 1, expect=0) == "given_cell"
    assert bench.move(ADA, cell, 1, expect=0) == "out_of_sync"
    assert bench.move(ADA, cell, 1, expect=value) == "cell_settled"


def test_several_sudokus_are_solved_in_any_order():
    bench = Bench(ADA, sudokus=3).start()
    bench.fill(ADA, sudoku=2)
    bench.fill(ADA, sudoku=0)
    assert bench.last(ADA, messages.UpdatePlayerScore).scores == [(ADA, len(bench.answers(1)))]
    bench.fill(ADA, sudoku=1)
    end = bench.last(ADA, messages.EndGame)
    assert (end.reason, end.winner_id, len(end.solutions)) == ("solved", ADA, 3)


def test_the_others_rank_by_cells_then_mistakes_and_ties_share_a_rank():
    bench = Bench(ADA, BEN, CY, DEE, 5).start()
    for player in (BEN, CY, DEE):
        bench.fill(player, bench.answers()[:2])
    bench.move(BEN, *bench.wrong(3))
    bench.wait(1234)
    bench.fill(ADA)
    assert table(bench) == [
        (ADA, 1, 1234),
        (CY, 2, None),
        (DEE, 2, None),
        (BEN, 4, None),
        (5, 5, None),
    ]


def test_a_race_for_all_waits_for_the_disconnected_but_not_for_quitters():
    bench = Bench(ADA, BEN, CY, end_on="all").start()
    bench.fill(ADA)
    assert bench.move(ADA, *bench.answers()[0]) == "cell_settled"
    bench.leave(BEN, "timeout")
    bench.leave(CY)
    assert bench.state.phase == "running"
    bench.enter(BEN)
    bench.leave(BEN)
    assert bench.last(ADA, messages.EndGame).reason == "solved"


def test_a_dead_heat_has_no_winner():
    bench = Bench(ADA, BEN, end_on="all").start()
    bench.wait(500)
    bench.fill(ADA)
    bench.fill(BEN)
    assert [each.rank for each in bench.all(ADA, messages.PlayerFinished)] == [1, 1]
    assert bench.last(ADA, messages.EndGame).winner_id is None


@pytest.mark.parametrize(
    ("finishes", "stopped", "expected"),
    [(False, False, None), (True, False, ADA), (True, True, ADA), (False, True, None)],
)
def test_who_wins_a_race_that_is_cut_short(finishes, stopped, expected):
    bench = Bench(ADA, BEN, end_on="all", duration_s=10).start()
    bench.fill(ADA, None if finishes else bench.answers()[:1])
    if stopped:
        bench.ask(ADA, End())
    bench.wait(10_000)
    end = bench.last(ADA, messages.EndGame)
    assert (end.reason, end.winner_id) == ("stopped" if stopped else "time_up", expected)


def test_downtime_is_charged_to_neither_the_clock_nor_the_penalty():
    bench = Bench(ADA, duration_s=60).start()
    started = bench.last(ADA, messages.StartGame)
    bench.wait(10_000)
    bench.move(ADA, *bench.wrong())
    bench.wait(1000)
    bench.crash(down_ms=3_600_000)
    bench.enter(ADA)
    assert bench.last(ADA, messages.StartGame).started_at == started.started_at
    assert bench.last(ADA, messages.Clock).remaining_ms == 49_000
    assert bench.last(ADA, messages.Snapshot).locked_until == bench.now + 4000
    bench.wait(4000)
    bench.fill(ADA)
    assert table(bench) == [(ADA, 1, 15_000)]


def test_a_countdown_goes_on_after_a_restart():
    bench = Bench(ADA, countdown_s=10).start()
    bench.wait(4000)
    bench.crash(down_ms=60_000)
    bench.enter(ADA)
    assert bench.last(ADA, messages.Countdown).starts_at == bench.now + 6000


def test_one_who_returns_gets_the_end_that_they_missed_once_even_in_the_next_game():
    bench = Bench(ADA, BEN).start()
    bench.leave(BEN, "timeout")
    bench.fill(ADA)
    bench.start().fill(ADA)
    bench.start()
    bench.enter(BEN)
    assert [type(each) for each in bench.told[BEN][-4:-2]] == [messages.EndGame, messages.StartGame]
    bench.enter(BEN)
    assert [end.match_id for end in bench.all(BEN, messages.EndGame)] == [1]


@pytest.mark.parametrize(("noticed_after_ms", "times_told"), [(15_000, 2), (20_000, 1)])
def test_an_end_sent_down_a_line_that_may_have_been_dead_is_sent_again(
    noticed_after_ms, times_told
):
    bench = Bench(ADA, BEN).start()
    bench.fill(ADA)
    bench.wait(noticed_after_ms)
    bench.leave(BEN, "timeout")
    bench.wait(3_600_000)
    bench.enter(BEN)
    assert len(bench.all(BEN, messages.EndGame)) == times_told


def test_the_journal_holds_no_names():
    bench = Bench()
    bench.enter(ADA, "Unmistakable")
    bench.start().fill(ADA)
    assert bench.last(ADA, messages.EndGame).standings[0].name == "Unmistakable"
    assert "Unmistakable" not in str(bench._journal) + str(bench.rebuilt())


def test_a_solo_game_waits_for_its_player_however_long_and_lets_its_room_rest():
    bench = Bench(ADA, mode="solo", duration_s=60).start()
    bench.wait(10_000)
    bench.fill(ADA, bench.answers()[:1])
    bench.crash(down_ms=5000)
    bench.wait(10**9)
    assert bench.room.is_idle
    assert bench.saves[1].progress.played_ms == 10_000
    bench.enter(ADA)
    clock = bench.last(ADA, messages.Clock)
    assert (clock.paused, clock.remaining_ms, clock.ends_at) == (False, 50_000, bench.now + 50_000)


@pytest.mark.parametrize(("creator", "phase"), [(ADA, "waiting"), (None, "running")])
def test_a_players_untimed_game_stops_half_an_hour_after_all_have_gone(creator, phase):
    bench = Bench(ADA, creator=creator, duration_s=None).start()
    bench.take(bench.room.enter(Newcomer(BEN, "Otter", bot=True, skill="casual"), bench.now))
    for _ in range(2):
        bench.enter(ADA)
        bench.leave(ADA, "connection_lost")
        bench.wait(30 * 60_000 - 1)
        assert bench.state.phase == "running"
    bench.wait(1)
    assert bench.state.phase == phase
