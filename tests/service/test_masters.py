"""What a room's master can do, and what those whom it concerns are told."""

import pytest

from tests.service.rig import Rig


class Party:
    """Ada's room, with Ben in it."""

    def __init__(self, settings=None, **limits):
        self.rig = Rig(**limits)
        self.ada = self.rig.login("Ada", room=None)
        chosen = {"kind": "4x4", "countdown_s": 0, "public": True} | (settings or {})
        self.ask(self.ada, "create_room", mode="race", settings=chosen)
        self.code = self.ada.last("room")["code"]
        self.ben = self.rig.login("Ben", room=self.code)

    def ask(self, link, type, **fields):
        before = len(link.heard)
        link.send(type, seq=1, **fields)
        self.rig.wait()
        (answer,) = (each for each in link.heard[before:] if each["type"] in ("ack", "error"))
        return answer.get("code", "ok")

    def drop(self, link):
        link.session.connection_lost()
        self.rig.wait()

    def back(self, link, **fields):
        info = link.last("connection_info")
        return self.rig.login(info["name"], token=info["token"], room=self.code, **fields)


def id_of(link):
    return link.last("connection_info")["player_id"]


def types(link):
    return [message["type"] for message in link.heard]


@pytest.mark.parametrize("locked", [False, True])
def test_one_who_is_removed_while_away_is_told_so_on_return(locked):
    party = Party()
    party.drop(party.ben)
    party.ask(party.ada, "kick", player_id=id_of(party.ben))
    party.ask(party.ada, "lock_room", locked=locked)
    party.ada.take()
    back = party.back(party.ben, spectate=False)
    assert types(back) == ["connection_info", "disconnect"]
    assert (back.last("disconnect")["reason"], party.ada.heard) == ("kicked", [])
    assert ("room" in types(party.back(party.ben))) != locked


def test_a_removal_that_went_to_a_dead_connection_is_told_again_to_a_client_that_reconnects():
    party = Party()
    party.ask(party.ada, "kick", player_id=id_of(party.ben))
    assert types(party.back(party.ben, reconnect=True)) == ["connection_info", "disconnect"]
    assert "room" in types(party.back(party.ben))


def test_a_banned_player_is_told_that_they_cannot_come_back():
    party = Party()
    (room,) = (each for each in party.rig.core.rooms if each.code == party.code)
    room.act(lambda rules, now: rules.host.ban(id_of(party.ben), True, now))
    for link in (party.ben, party.ada):
        room.kick(id_of(link))
    party.rig.wait()
    assert party.ben.last("disconnect").get("banned") is True
    assert "banned" not in party.ada.last("disconnect")


def test_a_master_removes_and_locks_during_a_game():
    party = Party()
    party.ask(party.ada, "start")
    assert party.ask(party.ada, "kick", player_id=id_of(party.ben)) == "ok"
    assert party.ask(party.ada, "lock_room", locked=True) == "ok"
    assert party.back(party.ben).last("error")["code"] == "room_locked"


def test_a_master_cannot_start_a_game_that_nobody_would_play():
    party = Party()
    party.ask(party.ada, "take_seat", seat=None)
    party.drop(party.ben)
    assert party.ask(party.ada, "start") == "not_seated"
    party.back(party.ben)
    assert party.ask(party.ada, "start") == "ok"


def test_nor_if_the_last_player_leaves_while_the_puzzles_are_drawn():
    party = Party()
    party.ask(party.ada, "take_seat", seat=None)
    party.ada.send("start")
    party.ben.send("leave_room")
    party.rig.wait()
    assert party.ada.last("room")["state"] == "waiting"
    assert party.ada.last("error")["code"] == "not_seated"


def test_a_projector_keeps_neither_a_room_on_the_list_nor_its_bots_playing():
    party = Party()
    screen = party.rig.login("Screen", room=party.code, features=["projector"])
    party.ask(party.ada, "add_bot")
    for link in (party.ada, party.ben):
        party.ask(link, "leave_room")
    party.ask(screen, "get_players")
    assert [each["name"] for each in screen.last("players")["players"]] == ["Screen"]
    party.ask(screen, "list_rooms")
    assert screen.last("rooms")["rooms"] == []


def test_the_long_waits_can_be_set():
    party = Party({"duration_s": None}, place_kept_s=2, deserted_s=5)
    party.drop(party.ben)
    party.rig.wait(2)
    assert "player_gone" in types(party.ada)
    party.ask(party.ada, "start")
    party.drop(party.ada)
    party.rig.wait(5)
    assert [each.result.reason for each in party.rig.store.matches] == ["stopped"]
