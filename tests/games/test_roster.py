import pytest
from msgspec.structs import replace

from tests.games.bench import ADA, BEN, CY, DEE, Bench
from twisted_server.games.access import Newcomer
from twisted_server.wire import messages
from twisted_server.wire.errors import Refusal
from twisted_server.wire.requests import Configure, End, LockRoom, TakeSeat


def seats(bench):
    return {player: member.seat for player, member in bench.state.members.items()}


def names(bench):
    return [player.name for player in bench.room.page_of_players(0)]


def test_a_newcomer_takes_the_lowest_free_seat_and_a_spectator_none():
    bench = Bench(ADA, BEN, CY)
    bench.leave(BEN)
    bench.enter(DEE)
    bench.enter(BEN, spectate=True)
    assert seats(bench) == {ADA: 0, CY: 2, DEE: 1, BEN: None}


def test_a_full_room_still_admits_spectators():
    bench = Bench(ADA, seats=1)
    with pytest.raises(Refusal, match="All 1 seats"):
        bench.enter(BEN)
    bench.enter(BEN, spectate=True)
    assert seats(bench) == {ADA: 0, BEN: None}


def test_changing_seats():
    bench = Bench(ADA, BEN, seats=3)
    asked = [bench.ask(BEN, TakeSeat(seat)) for seat in (0, 3, -1, 1, 2, None)]
    assert asked == ["seat_taken", "bad_message", "bad_message", "ok", "ok", "ok"]
    assert [join.players[0].seat for join in bench.all(ADA, messages.PlayerJoin)[-2:]] == [2, None]


def test_a_player_keeps_their_seat_in_a_game_and_a_spectator_may_sit_down():
    bench = Bench(ADA)
    bench.enter(BEN, spectate=True)
    bench.start()
    assert bench.ask(ADA, TakeSeat(None)) == "already_running"
    assert bench.move(BEN, *bench.answers()[0]) == "not_seated"
    assert bench.ask(BEN, TakeSeat(5)) == "ok"
    assert bench.move(BEN, *bench.answers()[0]) == "ok"


def test_a_locked_game_seats_no_newcomer_but_takes_its_own_players_back():
    bench = Bench(ADA, BEN, late_join=False).start()
    bench.enter(CY)
    bench.leave(BEN)
    bench.enter(BEN)
    assert seats(bench) == {ADA: 0, CY: None, BEN: 1}
    assert bench.ask(CY, TakeSeat(4)) == "already_running"


@pytest.mark.parametrize(
    ("meanwhile", "seat"),
    [
        (lambda bench: None, 1),
        (lambda bench: (bench.crash(1000), bench.enter(ADA), bench.enter(CY)), 1),
        (lambda bench: (bench.leave(CY, "timeout"), bench.enter(CY, spectate=False)), 1),
        (lambda bench: bench.enter(CY, spectate=True), None),
        (lambda bench: bench.ask(CY, TakeSeat(None)), None),
        (lambda bench: bench.host("lock", True), 1),
    ],
)
def test_a_latecomer_who_came_to_play_is_seated_at_the_games_end(meanwhile, seat):
    bench = Bench(ADA, late_join=False).start()
    bench.enter(BEN, spectate=True)
    bench.enter(CY)
    meanwhile(bench)
    bench.enter(BEN)
    bench.take(bench.room.stop(bench.now))
    assert seats(bench) == {ADA: 0, BEN: None, CY: seat}
    assert not bench.state.members[CY].plays_next


def test_latecomers_get_the_last_seats_in_the_order_that_they_came():
    bench = Bench(ADA, late_join=False, seats=2).start()
    bench.enter(CY)
    bench.enter(BEN)
    bench.take(bench.room.stop(bench.now))
    assert seats(bench) == {ADA: 0, CY: 1, BEN: None}


def test_lifting_a_ban_gives_back_the_seat_that_a_lock_keeps():
    bench = Bench(ADA, BEN)
    bench.host("lock", True)
    bench.ban(BEN)
    bench.host("ban", BEN, False)
    bench.enter(BEN)
    assert seats(bench) == {ADA: 0, BEN: 1}


def test_between_games_a_lost_players_seat_is_kept_for_two_minutes():
    bench = Bench(ADA, BEN)
    bench.leave(BEN, "timeout")
    bench.wait(119_999)
    assert seats(bench) == {ADA: 0, BEN: 1}
    bench.wait(1)
    assert seats(bench) == {ADA: 0}
    assert bench.last(ADA, messages.PlayerGone).player_id == BEN


def test_in_a_game_a_lost_players_seat_is_kept_until_its_end():
    bench = Bench(ADA, BEN).start()
    bench.leave(BEN, "connection_lost")
    bench.wait(599_999)
    assert BEN in seats(bench)
    bench.wait(1)
    assert BEN not in seats(bench)


def test_a_spectator_returns_as_a_spectator():
    bench = Bench(ADA)
    bench.enter(BEN, spectate=True)
    bench.leave(BEN, "connection_lost")
    bench.enter(BEN)
    assert seats(bench)[BEN] is None


def test_the_longest_present_person_follows_the_master_and_the_creator_regains_it():
    bench = Bench(ADA)
    bench.enter(BEN, bot=True)
    bench.enter(CY)
    bench.enter(DEE)
    bench.leave(CY, "timeout")
    bench.enter(CY)
    masters = []
    for leaver in (ADA, DEE, CY):
        bench.leave(leaver)
        masters.append(bench.last(BEN, messages.Room).master_id)
    bench.enter(ADA)
    assert [*masters, bench.last(BEN, messages.Room).master_id] == [DEE, CY, BEN, ADA]


def test_the_next_to_enter_an_empty_room_is_its_master():
    bench = Bench(ADA)
    bench.leave(ADA)
    bench.enter(BEN)
    assert bench.last(BEN, messages.Room).master_id == BEN


def test_a_restart_changes_no_master_unless_they_stay_away():
    bench = Bench(ADA, BEN, duration_s=None).start()
    bench.crash(5000)
    bench.enter(BEN)
    assert bench.last(BEN, messages.Room).master_id == ADA
    bench.wait(120_000)
    assert bench.last(BEN, messages.Room).master_id == BEN
    assert ADA in seats(bench)


def test_the_admins_rooms_have_no_master():
    bench = Bench(ADA, creator=None).start()
    assert bench.state.master_id is None
    assert bench.ask(ADA, End()) == "not_master"


def test_names_that_look_alike_are_told_apart():
    bench = Bench()
    typed = ["Sam", "sam", "Sam (3)", "S\u200bam", "Zoë", "Zoe\u0308"]
    for player, name in enumerate(typed, 1):
        bench.enter(player, name)
    assert names(bench) == ["Sam", "sam (2)", "Sam (3)", "S\u200bam (4)", "Zoë", "Zoe\u0308 (2)"]


def test_a_name_stays_taken_while_its_player_is_in_the_standings():
    bench = Bench()
    bench.enter(ADA, "Sam")
    bench.start().fill(ADA, bench.answers()[:1])
    bench.leave(ADA)
    bench.enter(BEN, "Sam")
    bench.wait(600_000)
    assert {each.name for each in bench.last(BEN, messages.EndGame).standings} == {"Sam", "Sam (2)"}


def test_arrivals_are_gathered_and_nobody_hears_of_one_twice():
    bench = Bench(ADA)
    for player in (BEN, CY, DEE):
        bench.take(bench.room.enter(Newcomer(player, f"P{player}"), bench.now))
    bench.collect()

    def joins(player):
        return [
            [p.player_id for p in join.players] for join in bench.all(player, messages.PlayerJoin)
        ]

    assert joins(ADA) == [[ADA], [BEN, CY, DEE]]
    assert joins(CY) == [[ADA, BEN, CY], [DEE]]
    assert joins(DEE) == [[ADA, BEN, CY, DEE]]


def test_a_locked_room_seats_no_stranger_and_lets_its_players_back():
    bench = Bench(ADA, BEN).start()
    assert [bench.ask(each, LockRoom(True)) for each in (BEN, ADA)] == ["not_master", "ok"]
    assert bench.last(BEN, messages.Room).locked
    bench.leave(BEN)
    bench.enter(BEN)
    with pytest.raises(Refusal, match="locked"):
        bench.enter(CY)
    bench.enter(CY, spectate=True)
    bench.enter(CY, spectate=False)
    assert (seats(bench)[CY], bench.ask(CY, TakeSeat(5))) == (None, "room_locked")
    bench.ask(ADA, LockRoom(False))
    assert bench.ask(CY, TakeSeat(5)) == "ok"


def test_the_master_changes_settings_between_games():
    bench = Bench(ADA, BEN, penalty_s=9)
    assert bench.ask(BEN, Configure({"sudokus": 2})) == "not_master"
    assert bench.ask(ADA, Configure({"seats": 1})) == "bad_message"
    assert bench.ask(ADA, Configure({"sudokus": 2})) == "ok"
    settings = bench.last(BEN, messages.Room).settings
    assert (settings.sudokus, settings.penalty_s) == (2, 9)
    assert bench.start().ask(ADA, Configure({"sudokus": 3})) == "already_running"


def test_fewer_seats_unseat_nobody_and_a_freed_one_can_be_taken():
    bench = Bench(ADA, BEN, CY, creator=None)
    bench.take(bench.room.host.configure(replace(bench.state.settings, seats=2), bench.now))
    bench.leave(BEN, "kicked")
    bench.enter(BEN)
    assert seats(bench) == {ADA: 0, BEN: 1, CY: 2}


def test_a_lock_keeps_out_a_player_who_was_removed():
    bench = Bench(ADA, BEN).start()
    bench.leave(BEN, "kicked")
    bench.ask(ADA, LockRoom(True))
    with pytest.raises(Refusal, match="locked"):
        bench.enter(BEN)
    bench.enter(BEN, spectate=True)
    assert bench.ask(BEN, TakeSeat(1)) == "room_locked"
