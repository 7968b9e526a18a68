"""Who is in a result, who hears of it, and what the host's word does to it."""

import pytest

from tests.games.bench import ADA, BEN, CY, DEE, Bench
from twisted_server.games.room import Room
from twisted_server.games.state import Duel
from twisted_server.wire import messages
from twisted_server.wire.names import DELETED_NAME
from twisted_server.wire.replica import Replica
from twisted_server.wire.requests import End, GetResult, GetStandings


def ranks(result):
    return [(each.player_id, each.rank) for each in result.standings]


def kept_names(bench, reader):
    bench.ask(reader, GetStandings(1))
    return [each.name for each in bench.last(reader, messages.Standings).standings]


def screen_of(bench, player):
    screen = Replica()
    for message in bench.told[player]:
        screen.apply(message)
    return screen


def finished_race(*names):
    """They finish in the order of their ids."""
    bench = Bench(end_on="all")
    for player, name in enumerate(names, 1):
        bench.enter(player, name)
    bench.start()
    for player in range(1, len(names) + 1):
        bench.wait(1000)
        bench.fill(player)
    return bench


def test_a_rename_reaches_a_result_that_is_showing_even_if_its_player_has_left():
    bench = finished_race("Rude", "Ben")
    bench.leave(ADA)
    bench.host("rename", ADA, "Ada")
    assert [each.name for each in screen_of(bench, BEN).results[1].standings] == ["Ada", "Ben"]


def test_a_new_name_at_entry_reaches_it_too():
    bench = finished_race("Rude", "Ben")
    bench.enter(ADA, "Ada")
    assert bench.last(BEN, messages.ResultChanged).standings[0].name == "Ada"


@pytest.mark.parametrize("leavers", [(), (ADA,), (BEN,), (ADA, BEN)], ids=str)
def test_a_rename_drops_or_adds_a_namesakes_number(leavers):
    bench = finished_race("Sam", "Sam", "Cy")
    for player in leavers:
        bench.leave(player)
    bench.host("rename", BEN, "Ben")
    assert kept_names(bench, CY) == ["Sam", "Ben", "Cy"]
    bench.host("rename", ADA, "ben")
    assert kept_names(bench, CY) == ["ben (2)", "Ben", "Cy"]
    listed = {each.name for each in screen_of(bench, CY).players.values()}
    assert listed <= {"ben (2)", "Ben", "Cy"}


def test_numbers_are_put_right_when_a_room_is_loaded_with_other_names():
    bench = finished_race("Sam", "Sam", "Cy", "Dee")
    bench.room = Room("test", bench.rebuilt(), {ADA: "Sam", BEN: "Ben", CY: "Cy", DEE: "Cy"})
    bench.take(bench.room.renumber(bench.now))
    assert kept_names(bench, CY) == ["Sam", "Ben", "Cy", "Cy (2)"]


def test_deleted_players_are_not_numbered():
    bench = finished_race("Ada", "Ben", "Cy")
    for player in (ADA, BEN):
        bench.host("rename", player, DELETED_NAME)
    bench.take(bench.room.renumber(bench.now))
    assert kept_names(bench, CY) == [DELETED_NAME, DELETED_NAME, "Cy"]


def test_a_disqualification_moves_the_others_up_until_it_is_taken_back():
    bench = finished_race("Ada", "Ben", "Cy")
    as_told = bench.last(CY, messages.EndGame)
    bench.host("correct", 1, frozenset([ADA]))
    shown = screen_of(bench, CY).results[1]
    assert (shown.winner_id, ranks(shown)) == (BEN, [(BEN, 1), (CY, 2)])
    assert [each.player_id for each in shown.progress] == [BEN, CY]
    assert kept_names(bench, CY) == ["Ben", "Cy"]
    bench.host("correct", 1, frozenset())
    assert screen_of(bench, CY).results[1] == as_told


def test_whoever_was_away_gets_the_corrected_result_after_a_restart():
    bench = finished_race("Ada", "Ben")
    bench.host("correct", 1, frozenset([ADA]))
    bench.crash(1000)
    bench.enter(BEN, "Ben")
    bench.ask(BEN, GetResult(1))
    for kind in (messages.EndGame, messages.ResultChanged):
        assert (bench.last(BEN, kind).winner_id, ranks(bench.last(BEN, kind))) == (BEN, [(BEN, 1)])


def test_correcting_a_match_that_is_not_kept_does_nothing():
    bench = finished_race("Ada")
    bench.told.clear()
    bench.host("correct", 7, frozenset([ADA]))
    assert not bench.told


def test_a_duels_wins_follow_its_corrections():
    bench = Bench(end_on="all")
    bench.state.duel = Duel({ADA: 0, BEN: 0})
    for player in (ADA, BEN):
        bench.enter(player)
    bench.start().fill(ADA)
    bench.wait(1)
    bench.fill(BEN)
    bench.host("correct", 1, frozenset([ADA]))
    assert [each.wins for each in bench.last(ADA, messages.Room).duel] == [0, 1]
    bench.host("correct", 1, frozenset([ADA, BEN]))
    assert [each.wins for each in bench.last(ADA, messages.Room).duel] == [0, 0]


def test_in_a_crowd_a_changed_result_is_cut_for_each_reader():
    bench = Bench(*range(1, 211), seats=2000).start()
    bench.fill(ADA)
    bench.host("correct", 1, frozenset([ADA]))
    changed = bench.last(210, messages.ResultChanged)
    assert (len(changed.standings), changed.standings[-1].player_id) == (51, 210)
    assert (changed.total, changed.winner_id) == (209, None)


def test_a_banned_finisher_is_not_ranked_and_pushes_nobody_down():
    bench = Bench(ADA, BEN, CY, DEE, creator=None, end_on="all").start()
    for player in (ADA, BEN):
        bench.wait(1000)
        bench.fill(player)
    bench.ban(ADA)
    bench.wait(1000)
    bench.fill(CY)
    assert bench.last(DEE, messages.PlayerFinished).rank == 2
    assert [each.rank for each in screen_of(bench, DEE).players.values()] == [1, 2, None]
    bench.wait(600_000)
    end = bench.last(DEE, messages.EndGame)
    assert (end.winner_id, ranks(end)) == (BEN, [(BEN, 1), (CY, 2), (DEE, 3)])
    assert [each.player_id for each in bench.results[0].result.placings if each.banned] == [ADA]
    assert bench.rebuilt() == bench.state


@pytest.mark.parametrize("mode", ["race", "coop"])
@pytest.mark.parametrize("feedback", ["instant", "none"])
def test_whoever_quits_without_a_right_digit_is_not_ranked_but_is_owed_the_result(mode, feedback):
    bench = Bench(ADA, BEN, CY, mode=mode, feedback=feedback).start()
    bench.fill(BEN, bench.answers()[:1])
    bench.move(CY, *bench.wrong(1))
    for player in (BEN, CY):
        bench.leave(player)
    bench.ask(ADA, End())
    bench.wait(3_600_000)
    for player in (BEN, CY):
        bench.enter(player)
        assert {each for each, _ in ranks(bench.last(player, messages.EndGame))} == {ADA, BEN}


def test_one_who_is_told_late_gets_the_puzzles_and_their_last_move_that_counted():
    bench = Bench(ADA, BEN, kind="jigsaw").start()
    bench.move(BEN, *bench.answers()[0], seq=7)
    bench.fill(ADA)
    assert bench.last(ADA, messages.EndGame).last_seq is None
    bench.enter(BEN)  # over a new connection, before the old one was seen to be dead
    late = bench.last(BEN, messages.EndGame)
    assert (late.last_seq, late.sudokus) == (7, bench.last(BEN, messages.StartGame).sudokus)


def test_a_bot_keeps_its_mark_when_it_has_left():
    bench = Bench(ADA)
    bench.enter(BEN, bot=True)
    bench.start().fill(BEN, bench.answers()[:1])
    bench.leave(BEN)
    bench.fill(ADA)
    assert [each.bot for each in bench.last(ADA, messages.EndGame).standings] == [False, True]


def test_a_latecomer_is_one_who_had_no_seat_at_the_start():
    bench = Bench(ADA, BEN)
    bench.leave(BEN, "connection_lost")
    bench.start()
    for player in (BEN, CY):
        bench.enter(player)
    bench.fill(ADA)
    assert [each.player_id for each in bench.results[0].result.placings if each.late] == [CY]
