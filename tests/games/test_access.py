"""Who may enter, sit and lead. The state machine beside this tries their combinations."""

import json

import pytest
from msgspec.structs import replace

from tests.games.bench import ADA, BEN, CY, DEE, Bench
from twisted_server.games import stored
from twisted_server.wire import messages
from twisted_server.wire.errors import Refusal
from twisted_server.wire.requests import Configure, GetPlayers, LockRoom, TakeSeat


def test_one_who_was_removed_from_a_locked_room_may_watch_but_never_leads_it():
    bench = Bench(ADA, BEN, CY)
    bench.leave(CY, "kicked")
    bench.ask(ADA, LockRoom(True))
    bench.enter(CY, spectate=True)
    for player in (ADA, BEN):
        bench.leave(player, "connection_lost")
    assert bench.last(CY, messages.Room).master_id is None
    assert bench.ask(CY, LockRoom(False)) == "not_master"


def test_a_master_who_reloads_has_the_role_back():
    bench = Bench(ADA, BEN, CY, DEE)
    bench.leave(ADA)
    masters = []
    for player in (BEN, CY):
        bench.leave(player, "connection_lost")
        masters.append(bench.last(DEE, messages.Room).master_id)
    for player in (CY, BEN):
        bench.enter(player)
        masters.append(bench.last(DEE, messages.Room).master_id)
    assert masters == [CY, DEE, CY, BEN]


def test_a_master_whose_place_has_run_out_does_not():
    bench = Bench(ADA, BEN, CY)
    bench.leave(ADA)
    bench.leave(BEN, "timeout")
    bench.wait(120_000)
    bench.enter(BEN)
    assert bench.state.master_id == CY


def test_a_lock_lets_a_seated_player_back_however_long_they_were_away():
    bench = Bench(ADA, BEN)
    bench.ask(ADA, LockRoom(True))
    bench.leave(BEN, "timeout")
    bench.wait(3_600_000)
    bench.ask(ADA, LockRoom(True))
    bench.enter(BEN)
    assert bench.state.members[BEN].seat == 1


def test_a_room_that_a_release_stored_locked_keeps_its_players_seats_too():
    bench = Bench(ADA, BEN)
    bench.ask(ADA, LockRoom(True))
    checkpoint = json.loads(stored.dump_state(bench.state))
    del checkpoint["admitted"]
    assert stored.rebuild(stored.FORMAT, json.dumps(checkpoint), []).admitted == {ADA, BEN}


def test_a_list_of_who_may_play_does_not_open_a_game_that_is_closed_to_latecomers():
    bench = Bench(ADA, creator=None, late_join=False).start()
    bench.match.deal = replace(bench.match.deal, admits=frozenset([ADA, BEN]))
    bench.enter(BEN)
    assert bench.state.members[BEN].seat is None


@pytest.mark.parametrize("stands_up", [False, True])
def test_a_countdown_is_cancelled_when_the_last_seat_is_given_up(stands_up):
    bench = Bench(ADA, countdown_s=3)
    bench.enter(BEN, spectate=True)
    bench.start()
    bench.ask(ADA, TakeSeat(None)) if stands_up else bench.leave(ADA)
    bench.wait(3000)
    assert bench.last(BEN, messages.Room).state == "waiting"


def test_a_projector_never_sits_leads_or_counts():
    bench = Bench(ADA)
    bench.ask(ADA, LockRoom(True))
    bench.enter(BEN, spectate=False, projector=True)
    bench.ask(ADA, LockRoom(False))
    assert bench.ask(BEN, TakeSeat(1)) == "wrong_mode"
    bench.ask(ADA, GetPlayers())
    listed = bench.last(ADA, messages.Players)
    assert [(each.seat, each.projector) for each in listed.players] == [(0, False), (None, True)]
    assert listed.total == len(bench.room.page_of_players(0)) == 1
    bench.leave(ADA)
    assert bench.state.master_id is None


def test_a_projector_does_not_keep_a_deserted_game_going():
    bench = Bench(ADA, duration_s=None).start()
    bench.enter(BEN, projector=True)
    bench.leave(ADA, "timeout")
    bench.wait(30 * 60_000)
    assert bench.last(BEN, messages.EndGame).reason == "stopped"


def test_a_projector_cannot_look_into_a_private_room():
    with pytest.raises(Refusal, match="private"):
        Bench(ADA, mode="solo").enter(BEN, projector=True)


@pytest.mark.parametrize("change", [{"seats": 1}, {"sudokus": 11}, {"kind": "5x5"}], ids=str)
def test_a_refused_setting_is_named(change):
    bench = Bench(ADA, BEN)
    assert bench.ask(ADA, Configure(change)) == "bad_message"
    assert [bench.refusal.field] == list(change)
