"""Players on different nodes, while nothing goes wrong."""

from datetime import UTC, datetime, timedelta

from tests.support.admin import Admin, notices
from tests.support.cluster import query
from tests.support.peer import types
from tests.support.service import wait_for

FEATURES = ["invitations"]


def contact(peer, other, **fields):
    """Waits until the last news of the other has these fields."""

    def latest():
        news = (each for m in peer.heard if m["type"] == "contacts" for each in m["contacts"])
        return [{}, *(each for each in news if each["player_id"] == other.id)][-1]

    wait_for(lambda: fields.items() <= latest().items(), f"a contact with {fields}")


def test_a_race_is_the_same_from_either_node(pair):
    ada, ben = pair.game(kind="4x4")
    assert types(ben.heard[:4]) == ["connection_info", "room", "player_join", "ack"]
    assert pair.owner_of(ada.code) is pair.one
    ben.play(ben.answers())
    assert ada.expect("end_game") == ben.latest("end_game")
    assert ben.latest("end_game")["winner_id"] == ben.id


def test_a_device_on_another_node_is_asked_before_it_takes_over(pair):
    phone, friend = (
        pair.one.login("Ada", room=None, device="phone"),
        pair.two.login("Ben", room=None),
    )
    phone.befriend(friend)
    phone.create_room()
    phone.do("start")
    contact(friend, phone, presence="playing")
    polite = {"token": phone.token, "room": None, "take_over": False}
    assert pair.two.connect().ask("login", device="laptop", **polite) == "in_use"
    pair.two.login(device="phone", **polite)
    assert phone.expect("disconnect")["reason"] == "replaced"


def test_a_saved_game_taken_over_on_another_node_has_its_latest_digits(pair):
    phone = pair.one.login("Ada", room=None)
    phone.create_room("solo")
    save_id = phone.do("start")["start_game"]["save_id"]
    phone.do("save_game")
    phone.play(phone.answers()[:5])
    grid, laptop = phone.grid(), pair.two.connect()
    laptop.send("login", token=phone.token, room=None)
    assert laptop.do("load_game", save_id=save_id)["snapshot"]["grids"] == [grid]


def test_requests_sent_at_once_are_answered_in_order_across_two_moves(pair):
    codes = [node.login("Host", room=None).create_room() for node in pair.nodes]
    ada = pair.two.connect()
    ada.send("login", name="Ada", room=codes[0], seq=1)
    ada.send("get_players", seq=2)
    ada.send("join_room", room="nowhere", seq=3)
    ada.send("join_room", room=codes[1], seq=4)
    ada.send("get_grid", seq=5)
    heard = ada.until("error", seq=5)
    answers = [(m["seq"], m.get("result") or m["code"]) for m in heard if "seq" in m]
    assert answers == [(1, "ok"), (2, "ok"), (3, "no_such_room"), (4, "ok"), (5, "not_running")]
    assert [m["code"] for m in heard if m["type"] == "room"] == codes
    assert types(heard).count("connection_info") == 1


def test_a_join_that_another_node_refuses_changes_nothing_and_one_that_it_takes_quits(pair):
    ada, ben = pair.game()
    host = pair.two.login("Host", room=None)
    code = host.create_room(seats=1)
    assert ada.ask("join_room", room=code) == "room_full"
    assert ada.ask("change_cell", **ada.answers()[0]) == "ok"
    assert ben.players()[ada.id]["connected"]
    assert "player_leave" not in types(ben.heard)
    ada.do("join_room", room=code, spectate=True)
    assert ben.expect("player_leave")["reason"] == "quit"
    assert host.players()[ada.id]["seat"] is None


def test_a_token_is_taken_over_from_any_node_and_into_any_room(pair):
    ada, ben = pair.game()
    again = pair.two.login(token=ada.token)
    assert (ada.expect_closed()[-1]["reason"], again.entry["room"]["code"]) == (
        "replaced",
        ada.code,
    )
    assert "player_leave" not in types(ben.exchange("get_players"))
    roomless = pair.two.login(token=ada.token, room=None)
    assert again.expect_closed()[-1]["reason"] == "replaced"
    assert ben.expect("player_leave")["reason"] == "connection_lost"
    roomless.create_room()
    assert ben.expect("player_leave")["reason"] == "quit"


def test_of_two_logins_at_one_moment_on_two_nodes_one_stays(pair):
    ada = pair.one.login("Ada", room=None)
    twins = [node.connect() for node in pair.nodes]
    for twin in twins:
        twin.send("login", token=ada.token, room=None)
    wait_for(lambda: any("disconnect" in types(twin.heard) for twin in twins))
    (survivor,) = (twin for twin in twins if "disconnect" not in types(twin.heard))
    assert [survivor.ask("get_contacts") for _ in range(3)] == ["ok"] * 3


def test_presence_an_invitation_and_its_duel(pair):
    ada = pair.one.login("Ada", room=None, features=FEATURES)
    ben = pair.two.login("Ben", "ws", room=None, features=FEATURES, kinds=["4x4"])
    ada.befriend(ben)
    contact(ada, ben, presence="online", kinds=["4x4"])
    ada.create_room("solo")
    ada.do("start")
    ada.play(ada.answers()[:1])
    contact(ben, ada, presence="playing")

    assert ada.ask("invite", player_id=ben.id) == "unsupported_kind"
    ada.do("invite", player_id=ben.id, settings={"kind": "4x4", "countdown_s": 0})
    ben.do("accept", invitation_id=ben.expect("invitation")["invitation_id"])
    assert ada.expect("start_game")["match_id"] == ben.expect("start_game")["match_id"]
    assert ada.latest("invitation")["state"] == "open"
    assert len(ada.do("list_saves")["saves"]["saves"]) == 1
    ben.close()
    contact(ada, ben, presence="offline")


def test_the_list_of_rooms_holds_those_of_every_node(pair):
    hosts = [node.login("Host", room=None) for node in pair.nodes]
    codes = {host.create_room(public=True) for host in hosts}

    def listed(peer):
        return {room["code"] for room in peer.do("list_rooms")["rooms"]["rooms"]}

    wait_for(lambda: all(listed(host) == codes for host in hosts))
    hosts[0].do("leave_room")
    wait_for(lambda: len(listed(hosts[1])) == 1)


def test_a_masters_kick_and_bots_reach_across(pair):
    ada, ben = pair.game(kind="4x4")
    ada.do("end")
    ada.do("leave_room")
    ben.expect("room", master_id=ben.id)
    cy = pair.one.login("Cy", room=ada.code)
    ben.do("kick", player_id=cy.id)
    assert cy.expect_closed()[-1]["reason"] == "kicked"
    ben.do("add_bot", skill="instant")
    ben.do("start")
    assert ben.expect("end_game")["reason"] == "solved"


def test_the_admin_of_either_node_commands_any_room_and_player(pair):
    ada, ben = pair.one.login("Ada", room="main"), pair.two.login("Ben", room=None)
    for node in pair.nodes:
        node.manage("start_game", "--room", "main")
        ada.expect("countdown")
        assert "Ended" in node.manage("end_game", "--room", "main")
    page = Admin(pair.one).post(f"players/player/{ben.id}/delete/", post="yes")
    assert notices(page)
    assert ben.expect_closed()[-1]["reason"] == "kicked"


def test_a_schedule_starts_once(pair):
    admin = Admin(pair.two)
    admin.post("rooms/room/add/", code="club", mode="race", seats=10)
    ada = pair.one.login("Ada", room="club")
    ((room_id,),) = query(pair.database_url, "SELECT id FROM rooms_room WHERE code = 'club'")
    soon = datetime.now(UTC) + timedelta(seconds=3)
    when = {"repeat": "once", "day": soon.date(), "time": f"{soon:%H:%M:%S}", "time_zone": "UTC"}
    admin.post(
        "events/schedule/add/", name="Club", room=room_id, enabled="on", min_players=0, **when
    )
    match_id = ada.expect("start_game")["match_id"]
    pair.two.manage("end_game", "--room", "club")
    assert query(pair.database_url, "SELECT match_id FROM events_run") == [(match_id,)]
    assert types(ada.heard).count("countdown") == 1


def test_a_clients_rules_and_a_rooms_variant_are_known_on_the_other_node(pair):
    ada = pair.one.login("Ada", room=None, features=FEATURES, rules=["cage", "arrow"])
    ben = pair.two.login("Ben", room=None, features=FEATURES, rules=["cage"])
    ada.befriend(ben)
    contact(ada, ben, rules=["cage"])
    assert ada.ask("invite", player_id=ben.id, settings={"variant": "arrow"}) == "unsupported_kind"
    code = ada.create_room(variant="killer", public=True)

    def listed():
        rooms = ben.do("list_rooms")["rooms"]["rooms"]
        return [each["variant"] for each in rooms if each["code"] == code]

    assert wait_for(listed) == ["killer"]
    assert pair.two.login("Old", room=None).ask("join_room", room=code) == "unsupported_kind"
    ben.do("join_room", room=code)
    ada.do("start")
    assert ben.expect("start_game")["sudokus"][0]["variant"] == "killer"
