"""Variants in players' own rooms, and the clients that cannot show them."""

import pytest

from tests.support.peer import ABLE, types
from twisted_server.puzzles.grades import stocked
from twisted_server.puzzles.variants import NAMED_VARIANTS, RULE_TYPES_OF

KILLER = {"variant": "killer", "countdown_s": 0}
CAGES = {"rules": ["cage"]}
INVITABLE = {"room": None, "features": ["invitations"]}


def refusal(peer, type, **fields):
    *before, answer = peer.exchange(type, **fields)
    assert before == []
    return answer["code"], answer["message"]


def rule_types(peer):
    sudokus = peer.latest("start_game")["sudokus"]
    return {rule["type"] for sudoku in sudokus for rule in sudoku.get("rules", ())}


def test_a_killer_needs_only_cages_and_is_raced_to_its_end(login):
    ada = login("Ada", room=None, rules=["cage", "from the future"])
    code = ada.create_room(**KILLER, public=True)
    ben = login("Ben", room=code, **CAGES)
    started = ada.do("start")
    assert started["room"]["terms"]["variant"] == "killer"
    (sudoku,) = ben.expect("start_game")["sudokus"]
    assert (sudoku["variant"], rule_types(ben)) == ("killer", {"cage"})
    assert not sudoku.keys() & {"title", "author", "text"}
    listed = login("Cy", room=None).do("list_rooms")["rooms"]["rooms"]
    assert [each["variant"] for each in listed if each["code"] == code] == ["killer"]
    ben.play(ben.answers())
    ended = ada.expect("end_game")
    assert (ended["winner_id"], ended["sudokus"]) == (ben.id, [sudoku])


def test_a_classic_game_is_classic_for_a_client_that_knows_every_rule(service):
    ada = service.login("Ada", room=None, **ABLE)
    ada.create_room(sudokus=10)
    started = ada.do("start")
    assert started["room"]["settings"]["variant"] == "classic"
    for sudoku in started["start_game"]["sudokus"]:
        assert sudoku.keys() == {"kind", "size", "givens", "regions", "difficulty"}


@pytest.mark.sqlite_only
@pytest.mark.parametrize("variant", NAMED_VARIANTS)
def test_each_variant_has_ten_sudokus_and_hints_with_just_its_own_rules(service, variant):
    ada = service.login("Ada", room=None, rules=RULE_TYPES_OF[variant])
    ada.create_room("solo", variant=variant, sudokus=10)
    sudokus = ada.do("start")["start_game"]["sudokus"]
    assert [each["variant"] for each in sudokus] == [variant] * 10
    assert rule_types(ada) <= set(RULE_TYPES_OF[variant])
    cell, value = ada.do("hint")["hint"]["steps"][-1]["placements"][0]
    assert ada.ask("change_cell", cell=cell, value=value) == "ok"


@pytest.mark.parametrize(
    ("settings", "lacking"),
    [(KILLER, "cage"), ({"variant": "any"}, "thermometer"), ({"kind": "8x8"}, "8x8")],
)
def test_no_request_leads_a_client_to_what_it_lacks(service, settings, lacking):
    code = service.login("Ada", room=None, **ABLE).create_room(**settings)
    old = service.login("Old", **INVITABLE)
    own = old.create_room()
    old.players()
    for peer, type, fields in [
        (old, "create_room", {"mode": "race", "settings": settings}),
        (old, "configure", {"settings": settings}),
        (old, "invite", {"settings": settings}),
        (old, "join_room", {"room": code}),
        (old, "join_room", {"room": code, "spectate": True}),
        (service.connect(), "login", {"name": "Old", "room": code}),
    ]:
        error, message = refusal(peer, type, **fields)
        assert error == "unsupported_kind" and lacking in message, type
    assert old.do("start")["room"]["code"] == own


def test_a_refusal_names_only_the_rules_that_are_lacking(service):
    ada = service.login("Ada", room=None, rules=["odd"])
    _, message = refusal(ada, "create_room", mode="race", settings={"variant": "odd-even"})
    assert message == "This game has rules of type even, which your client cannot show."


@pytest.mark.parametrize("settings", [KILLER, {"kind": "12x12"}])
def test_a_change_of_settings_takes_out_a_client_before_it_hears_of_them(service, settings):
    ada = service.login("Ada", room=None, **ABLE)
    old = service.login("Old", room=ada.create_room())
    old.players()
    ada.do("configure", settings=settings)
    (told,) = old.until("error")
    assert told["code"] == "unsupported_kind"
    assert list(ada.players()) == [ada.id]
    assert old.ask("get_players") == "not_in_room"


def test_a_running_game_of_any_variant_needs_only_the_rules_that_it_has(service):
    ada = service.login("Ada", room=None, **ABLE)
    code = ada.create_room(variant="any")
    ada.do("start")
    ben = service.login("Ben", room=code, rules=list(rule_types(ada)))
    ben.players()
    ada.do("end")
    assert types(ben.until("error")) == ["end_game", "error"]


def test_a_variant_that_the_starter_bank_lacks_is_refused_with_the_cause(service):
    assert not stocked("16x16", "killer")
    ada, settings = service.login("Ada", room=None, **ABLE), KILLER | {"kind": "16x16"}
    ada.create_room()
    for type in ("create_room", "configure", "invite"):
        answer = ada.exchange(type, mode="race", settings=settings)[-1]
        assert (answer["code"], answer["field"]) == ("no_puzzles", "variant")
        assert "no 16x16 killer puzzles" in answer["message"] and "9x9" in answer["message"]
    answer = ada.exchange("configure", settings={"variant": "mixed"})[-1]
    assert (answer["code"], answer["field"]) == ("bad_message", "variant")


def test_a_freeform_room_needs_nothing_and_shows_no_new_kind(service):
    code = service.login("Ada", room=None).create_room("freeform", kind="8x8", variant="killer")
    assert service.login("Old", room=code).entry["room"]["settings"]["kind"] == "9x9"


def test_a_killer_duel_and_its_rematch(service):
    ada, ben = (service.login(name, **INVITABLE, **CAGES) for name in ("Ada", "Ben"))
    ada.befriend(ben)
    assert ada.latest("contacts")["contacts"][0]["rules"] == ["cage"]
    sent = ada.do("invite", player_id=ben.id, settings=KILLER)["invitation"]
    assert ben.expect("invitation")["settings"]["variant"] == "killer"
    ben.do("accept", invitation_id=sent["invitation_id"])
    ben.play(ben.answers())
    ada.expect("end_game")
    ada.do("start")
    assert ben.do("start")["start_game"]["sudokus"][0]["variant"] == "killer"


def test_neither_side_of_an_invitation_is_brought_to_a_rule_that_it_lacks(service):
    ada, old = service.login("Ada", **INVITABLE, **CAGES), service.login("Old", **INVITABLE)
    ada.befriend(old)
    assert refusal(ada, "invite", player_id=old.id, settings=KILLER) == (
        "unsupported_kind",
        "Old's client cannot show rules of type cage.",
    )
    link = ada.do("invite", settings=KILLER)["invitation"]["url"]
    assert old.ask("accept", link=link) == "unsupported_kind"
    ada_elsewhere = service.login(token=ada.token, **INVITABLE)
    duel = service.login("Ben", room=None, **CAGES).do("accept", link=link)["room"]
    assert duel["state"] == "waiting"
    assert ada_elsewhere.ask("join_room", room=duel["code"]) == "unsupported_kind"
    assert "room" not in types(ada_elsewhere.heard)


def test_an_invitation_of_a_new_kind_waits_for_a_client_that_can_read_it(service):
    ada, ben = (service.login(name, **INVITABLE, **ABLE) for name in ("Ada", "Ben"))
    ada.befriend(ben)
    sent = ada.do("invite", player_id=ben.id, settings={"kind": "8x8"})["invitation"]
    old = service.login(token=ben.token, **INVITABLE)
    assert old.ask("open_link", link=sent["url"]) == "unsupported_kind"
    ada.do("cancel_invitation", invitation_id=sent["invitation_id"])
    old.do("get_contacts")
    assert "invitation" not in types(old.heard)
    assert "invitation" in service.login(token=ben.token, **INVITABLE, **ABLE).entry


def test_a_saved_killer_is_loaded_only_by_a_client_with_cages(service):
    ada = service.login("Ada", room=None, **CAGES)
    ada.create_room("solo", **KILLER)
    started = ada.do("start")["start_game"]
    ada.play(ada.answers()[:3])
    grid, save_id = ada.grid(), started["save_id"]
    for _place in ("its room is kept", "it is only stored"):
        old = service.login(token=ada.token, room=None)
        (listed,) = old.do("list_saves")["saves"]["saves"]
        assert listed["variant"] == "killer"
        assert refusal(old, "load_game", save_id=save_id)[0] == "unsupported_kind"
        ada = service.login(token=ada.token, room=None, **CAGES)
        loaded = ada.do("load_game", save_id=save_id)
        assert (loaded["start_game"]["sudokus"], ada.grid()) == (started["sudokus"], grid)
        ada.do("leave_room")


def test_a_killer_goes_on_after_a_kill_and_still_keeps_other_clients_out(own_service):
    ada = own_service.login("Ada", room=None, **CAGES)
    ada.create_room(**KILLER)
    sudokus, answers = ada.do("start")["start_game"]["sudokus"], ada.answers()
    ada.play(answers[:10])
    own_service.kill()
    own_service.start()
    assert own_service.connect().ask("login", token=ada.token) == "unsupported_kind"
    ada = own_service.login(token=ada.token, **CAGES)
    assert ada.entry["start_game"]["sudokus"] == sudokus
    ada.play(answers[10:])
    assert ada.latest("end_game")["winner_id"] == ada.id
    assert [match["variant"] for match in own_service.matches()] == ["killer"]
    own_service.manage("verify")


@pytest.mark.sqlite_only
@pytest.mark.parametrize("settings", [KILLER, {"kind": "12x12"}])
def test_the_servers_own_bots_play_variants_and_new_kinds(service, settings):
    host = service.login("Host", room=None, **ABLE)
    host.create_room()
    host.do("take_seat", seat=None)
    host.do("add_bot", skill="instant")
    host.do("configure", settings=settings)
    host.do("start")
    assert host.expect("end_game")["reason"] == "solved"
