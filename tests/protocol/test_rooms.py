import pytest

from tests.support.peer import types


def test_a_code_works_in_any_letter_case(room_of, login):
    (ada,) = room_of("Ada")
    assert login("Ben", room=ada.code.lower()).entry["room"]["code"] == ada.code


@pytest.mark.parametrize(
    "settings",
    [
        {"kind": "5x5"},
        {"sudokus": 11},
        {"duration_s": 0},
        {"seats": 2001},
        {"late_join": 1},
        {"penalty_s": True},
        {"countdown_s": None},
    ],
)
def test_a_bad_setting_is_named_and_the_player_stays_where_they_were(room_of, settings):
    (ada,) = room_of("Ada")
    (error,) = ada.exchange("create_room", mode="race", settings=settings)
    assert error["code"] == "bad_message"
    assert next(iter(settings)) in error["message"]
    assert ada.id in ada.players()


def test_entering_a_room_quits_the_last_one_unless_it_is_refused(room_of):
    ada, ben = room_of("Ada", "Ben")
    (cy,) = room_of("Cy", seats=1)
    assert ben.ask("join_room", room=cy.code) == "room_full"
    assert ben.id in ada.players()
    ben.do("join_room", room=cy.code, spectate=True)
    assert ada.expect("player_leave")["reason"] == "quit"
    assert cy.players()[ben.id]["seat"] is None
    ben.do("leave_room")
    assert ben.ask("leave_room") == ben.ask("change_cell", cell=0, value=1) == "not_in_room"


def test_a_seat_change_reaches_the_player_before_its_ack(room_of):
    ada, ben = room_of("Ada", "Ben")
    assert ben.do("take_seat", seat=7)["player_join"]["players"][0]["seat"] == 7
    assert ada.expect("player_join")["players"][0]["seat"] == 7
    assert ada.ask("take_seat", seat=7) == "seat_taken"
    assert ada.ask("take_seat") == "bad_message"


def test_the_game_goes_on_without_its_creator_who_is_master_again_on_return(game_of, login):
    ada, ben = game_of("Ada", "Ben")
    assert ben.ask("end") == "not_master"
    ada.close()
    assert ben.expect("player_leave")["reason"] == "connection_lost"
    assert ben.expect("room")["master_id"] == ben.id
    ben.do("change_cell", **ben.answers()[0])
    ada = login(token=ada.token)
    assert ben.expect("room")["master_id"] == ada.entry["room"]["master_id"] == ada.id
    assert ada.do("end")["end_game"]["reason"] == "stopped"


def test_the_master_can_remove_a_player_who_may_return(room_of, login):
    ada, ben = room_of("Ada", "Ben")
    assert ben.ask("kick", player_id=ada.id) == "not_master"
    assert ada.ask("kick", player_id=0) == "no_such_player"
    assert ada.do("kick", player_id=ben.id)["player_leave"]["reason"] == "kicked"
    assert ben.expect_closed()[-1]["reason"] == "kicked"
    assert login(token=ben.token).entry["room"]["code"] == ada.code


def test_both_transports_meet_in_one_room(service):
    ada = service.login("Ada", "tcp", room=None)
    ben = service.login("Ben", "ws", room=ada.create_room())
    assert ada.players() == ben.players()


def test_a_client_that_cannot_show_the_kind_is_told_which(room_of, login):
    (ada,) = room_of("Ada", kind="jigsaw")
    ben = login("Ben", room=None, kinds=["9x9", "hexagon"])
    (error,) = ben.exchange("join_room", room=ada.code)
    assert (error["code"], "jigsaw" in error["message"]) == ("unsupported_kind", True)
    assert ben.ask("create_room", mode="race", settings={"kind": "6x6"}) == "unsupported_kind"
    assert "room" not in types(ben.heard)


def test_the_list_shows_public_rooms_that_can_be_entered(room_of, login):
    (listed,), (locked,), (private,) = (room_of("Ada", public=each) for each in (True, True, False))
    locked.do("lock_room", locked=True)
    ben = login("Ben", room=None)
    rooms = {room["code"]: room for room in ben.do("list_rooms")["rooms"]["rooms"]}
    assert {listed.code, locked.code, private.code} & set(rooms) == {listed.code}
    assert (rooms[listed.code]["kind"], rooms[listed.code]["players"]) == ("4x4", 1)
    assert ben.ask("join_room", room=locked.code) == "room_locked"
