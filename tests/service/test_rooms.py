"""Rooms fail alone, sleep while nobody is connected, and follow the wall clock."""

import pytest

from tests.service.rig import Rig
from twisted_server.games.modes.race import Race


def token_of(link):
    return link.last("connection_info")["token"]


def break_the_rules(rig, monkeypatch):
    write = Race.write

    def fails_halfway(self, match, player_id, move, changes, now):
        verdict = write(self, match, player_id, move, changes, now)
        if move.value == 7:
            raise RuntimeError("a fault in the rules")
        return verdict

    monkeypatch.setattr(Race, "write", fails_halfway)


def refuse_the_entry(rig, monkeypatch):
    rig.store.refuses = lambda entry: ",7]]" in entry.events


@pytest.mark.parametrize("sabotage", [break_the_rules, refuse_the_entry])
def test_an_error_in_one_room_stops_no_other_and_that_room_goes_on(monkeypatch, sabotage):
    rig = Rig()
    (ada, cell), (ben, bens_cell) = rig.playing(), rig.playing()
    ada.send("change_cell", cell=cell, value=3, seq=1)
    rig.wait()
    sabotage(rig, monkeypatch)
    ada.send("change_cell", cell=cell, value=7, seq=2)
    ben.send("change_cell", cell=bens_cell, value=4, seq=1)
    rig.wait()
    assert (ben.last("ack")["result"], ben.ending) == ("ok", None)
    assert (ada.last("ack")["seq"], ada.ending) == (1, "aborted")
    ada.session.connection_lost()
    rig.wait(2)
    back = rig.login(token=token_of(ada))
    snapshot = back.last("snapshot")
    assert (snapshot["grids"][0][cell], snapshot["last_seq"]) == (3, 1)
    back.send("change_cell", cell=cell, value=5, seq=2)
    rig.wait()
    assert back.last("ack")["result"] == "ok"
    assert rig.store.load_room(ada.code).state == rig.store.replay(ada.code)


def test_a_deserted_game_leaves_memory_and_still_ends_on_time():
    rig = Rig()
    ada, _ = rig.playing(duration_s=300)
    ada.session.connection_lost()
    rig.wait(130)
    assert len(rig.core.rooms) == 0
    rig.wait(171)
    (match,) = rig.store.matches
    assert match.result.ended_at - ada.last("start_game")["ends_at"] in range(100)


def test_a_sleeping_game_wakes_for_its_player():
    rig = Rig()
    ada, cell = rig.playing()
    ada.send("change_cell", cell=cell, value=3)
    ada.session.connection_lost()
    rig.wait(130)
    back = rig.login(token=token_of(ada))
    assert back.last("snapshot")["grids"][0][cell] == 3
    assert back.last("clock")["ends_at"] == ada.last("clock")["ends_at"]


@pytest.mark.parametrize("jump_s", [3600, -3600])
def test_setting_the_wall_clock_gives_and_takes_no_time(jump_s):
    rig = Rig()
    ada, _ = rig.playing(duration_s=60)
    before = ada.last("clock")
    rig.wall_ahead_s = jump_s
    rig.wait(1)
    after = ada.last("clock")
    assert after["ends_at"] - before["ends_at"] == jump_s * 1000
    assert 59_000 < after["remaining_ms"] <= 60_000
    rig.wait(57)
    assert (rig.store.matches, ada.ending) == ([], None)
    rig.wait(3)
    assert ada.last("end_game")["reason"] == "time_up"


@pytest.mark.parametrize("jump_s", [3600, -3600])
def test_a_sleeping_game_follows_the_wall_clock_too(jump_s):
    rig = Rig()
    ada, _ = rig.playing(duration_s=600)
    ada.session.connection_lost()
    rig.wait(130)
    rig.wall_ahead_s = jump_s
    rig.wait(70)
    assert 399_000 < rig.login(token=token_of(ada)).last("clock")["remaining_ms"] <= 400_000
