"""A saved game has one live copy, whichever devices come and go, and however late."""

import pytest

from adminsite.adapter import saves
from adminsite.players.models import SavedGame
from twisted_server.games import stored


def ask(planning, link, type, **fields):
    link.send(type, **fields)
    planning.wait(0.5)


def write(planning, link, count):
    blanks = [cell for cell, value in enumerate(grid(planning, link)) if not value]
    for cell in blanks[:count]:
        link.send("change_cell", cell=cell, value=1)
    planning.wait()


def grid(planning, link):
    ask(planning, link, "get_grid")
    return link.last("snapshot")["grids"][0]


def saved(planning, link):
    ask(planning, link, "list_saves")
    (save,) = link.last("saves")["saves"]
    return save


@pytest.fixture
def phone(planning):
    """In a solo game with two digits."""
    link = planning.login(room=None)
    ask(planning, link, "create_room", mode="solo", settings={"feedback": "none"})
    ask(planning, link, "start")
    write(planning, link, 2)
    link.token, link.code = link.last("connection_info")["token"], link.last("room")["code"]
    return link


@pytest.fixture
def laptop(planning, phone):
    """It has gone on with the phone's game, minutes after the phone lost its network."""
    phone.session.connection_lost()
    planning.wait(125)
    link = planning.login(None, token=phone.token, room=None)
    link.save_id = saved(planning, link)["save_id"]
    ask(planning, link, "load_game", save_id=link.save_id)
    write(planning, link, 10)
    return link


@pytest.mark.parametrize("way_in", ["login", "join_room"])
@pytest.mark.parametrize("laptop_saves", [True, False])
def test_the_old_room_gives_way_to_the_newer_game(planning, phone, laptop, way_in, laptop_saves):
    newest = grid(planning, laptop)
    if laptop_saves:
        ask(planning, laptop, "leave_room")
    back = planning.login(None, token=phone.token, room=phone.code if way_in == "login" else None)
    if way_in == "join_room":
        ask(planning, back, "join_room", room=phone.code)
    ask(planning, back, "note", cell=newest.index(0), add=[1])
    assert (back.last("room")["state"], back.last("error")["code"]) == ("waiting", "not_running")
    ask(planning, back, "load_game", save_id=laptop.save_id)
    assert grid(planning, back) == newest


def test_a_deleted_game_does_not_come_back_through_its_old_room(planning, phone, laptop):
    ask(planning, laptop, "leave_room")
    ask(planning, laptop, "delete_save", save_id=laptop.save_id)
    back = planning.login(None, token=phone.token, room=phone.code)
    assert back.last("room")["state"] == "waiting"
    ask(planning, back, "leave_room")
    assert not SavedGame.objects.exists()


def test_the_old_room_goes_on_if_the_game_has_not(planning, phone):
    before = grid(planning, phone)
    phone.session.connection_lost()
    planning.restart_at(then_s=125)
    assert grid(planning, planning.login(None, token=phone.token, room=phone.code)) == before


def test_the_store_takes_no_save_from_an_earlier_match(planning, phone):
    ask(planning, phone, "leave_room")
    row = SavedGame.objects.get()
    earlier = stored.load_saved_game(row.format, row.position)
    ask(planning, phone, "load_game", save_id=row.pk)
    write(planning, phone, 10)
    ask(planning, phone, "save_game")
    newer = saved(planning, phone)
    saves.write(row.pk, earlier, now=0)
    assert saved(planning, phone) == newer


def test_time_played_since_the_last_save_is_kept(planning, phone):
    ask(planning, phone, "leave_room")
    before = saved(planning, phone)
    ask(planning, phone, "load_game", save_id=before["save_id"])
    planning.wait(30)
    ask(planning, phone, "leave_room")
    assert saved(planning, phone)["played_ms"] >= before["played_ms"] + 30_000


def test_a_game_that_was_only_looked_at_is_not_saved(planning, phone):
    ask(planning, phone, "leave_room", save=False)
    ask(planning, phone, "create_room", mode="solo")
    ask(planning, phone, "start")
    ask(planning, phone, "leave_room")
    assert not SavedGame.objects.exists()


def test_a_damaged_save_is_told_of_and_its_rooms_copy_goes_on(planning, phone):
    before = grid(planning, phone)
    phone.session.connection_lost()
    planning.wait(125)
    SavedGame.objects.update(position=SavedGame.objects.get().position[1:])
    back = planning.login(None, token=phone.token, room=None)
    ask(planning, back, "list_saves")
    assert back.last("saves") == {"type": "saves", "saves": [], "damaged": 1}
    ask(planning, back, "join_room", room=phone.code)
    assert grid(planning, back) == before
