import pytest

from adminsite.players.models import Player
from adminsite.rooms import service_commands
from adminsite.rooms.models import Command


@pytest.fixture
def press(planning, main):
    def press(action, **fields):
        said = planning.post(f"rooms/room/{main.pk}/{action}/", **fields)
        planning.wait()
        return said

    return press


def id_of(link):
    return link.last("connection_info")["player_id"]


def test_a_pause_stops_the_clock_the_moves_and_a_penalty(planning, press):
    ada = planning.login()
    assert press("pause") == "No game is running."
    press("start")
    planning.wait(4)
    cell = ada.last("snapshot")["grids"][0].index(0)
    clue = next(value for value in ada.last("snapshot")["grids"][0][cell // 9 * 9 :] if value)
    ada.send("change_cell", cell=cell, value=clue)
    press("pause"), press("pause")
    paused = ada.last("clock")
    planning.wait(60)
    ada.send("change_cell", cell=cell, value=1)
    token = ada.last("connection_info")["token"]
    planning.wait()
    assert (paused["paused"], ada.last("error")["code"]) == (True, "paused")
    planning.restart_at()
    ada = planning.login(None, token=token)
    assert ada.last("clock")["paused"]
    press("resume")
    clock = ada.last("clock")
    assert (clock["paused"], clock["remaining_ms"]) == (False, paused["remaining_ms"])
    assert 4000 < ada.last("snapshot")["locked_until"] - clock["server_time"] <= 5000


def test_a_form_that_is_sent_twice_acts_once_and_is_logged_once(planning, press):
    ada = planning.login()
    press("start")
    planning.wait(4)
    ends_at = ada.last("clock")["ends_at"]
    for once in ("a", "a", "b"):
        assert press("add_time", seconds=60, press=once) == "Added 60 seconds."
        press("announce", text="Five minutes <left>", press="a")
        press("add_bots", bots=2, skill="casual", press="a")
    assert ada.last("clock")["ends_at"] == ends_at + 120_000
    assert [m["text"] for m in ada.heard if m["type"] == "announcement"] == ["Five minutes <left>"]
    assert planning.page.text.count("casual bot") == 2
    assert Command.objects.filter(issued_by="admin", status="done").count() == 5
    assert press("stop_bots") == "Stopped 2 bots."


def test_rename_remove_ban_and_unban_are_separate(planning, press):
    rude, ben = planning.login("Rude"), planning.login("Ben")
    who, token = {"player_id": id_of(rude)}, rude.last("connection_info")["token"]
    press("rename", text="ben", **who)
    assert (ben.last("player_join")["players"][0]["name"], rude.ending) == ("ben (2)", None)
    press("kick", **who)
    back = planning.login("Rude", token=token)
    assert back.last("connection_info")["name"] == "ben"
    press("ban", **who)
    assert back.last("disconnect")["reason"] == "kicked"
    planning.restart_at()
    assert planning.login(None, token=token).last("error")["code"] == "banned"
    assert "Unban ben" in planning.client.get(planning.page.request["PATH_INFO"]).text
    press("unban", **who)
    assert planning.login(None, token=token).last("room")["code"] == "main"


def test_the_host_locks_the_room(planning, press):
    press("lock")
    assert planning.login().last("error")["code"] == "room_locked"
    press("unlock")
    assert "error" not in [each["type"] for each in planning.login().heard]


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("announce", {"text": " "}, "Message: This field is required"),
        ("rename", {"player_id": 1, "text": "a\x07"}, "control characters"),
        ("rename", {"player_id": 77, "text": "Ann"}, "no player 77"),
        ("ban", {"player_id": 77}, "not in this room"),
        ("add_bots", {"bots": 201, "skill": "casual"}, "may run 200 bots"),
    ],
)
def test_an_action_says_why_it_failed(press, action, fields, cause):
    assert cause in press(action, **fields)


def test_a_command_that_was_not_picked_up_expires_and_never_fires(planning, press):
    ada = planning.login()
    planning.app._commands.stop()
    assert "not running" in press("start")
    planning.app._commands.start()
    planning.wait(5)
    assert (ada.last("room")["state"], Command.objects.get().status) == ("waiting", "expired")


def test_the_pages_show_pings_and_what_is_live(planning, client, main):
    planning.login()
    planning.wait(6)
    assert "0 ms" in client.get(f"/admin/rooms/room/{main.pk}/change/").text
    home = client.get("/admin/").text
    assert "The service is running" in home and "1 in the room" in home
    planning.clock.rightNow += 60
    assert "The service is not running" in client.get("/admin/").text


def test_a_deleted_player_is_cut_off_and_nameless_in_the_running_match(planning, press):
    gone, ben = planning.login("Gone"), planning.login("Ben")
    press("start")
    planning.wait(4)
    (room,) = planning.core.rooms
    cell = gone.last("snapshot")["grids"][0].index(0)
    gone.send("change_cell", cell=cell, value=room.state.match.deal.puzzles[0].solution[cell])
    service_commands.forget(id_of(gone), "admin")
    planning.wait(1)
    press("end")
    assert gone.ending == "closed"
    assert {each["name"] for each in ben.last("end_game")["standings"]} == {"Deleted player", "Ben"}
    assert "Gone" not in str(list(Player.objects.values()))
