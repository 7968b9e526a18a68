import pytest

from tests.support.peer import types

QUICK = {"kind": "4x4", "countdown_s": 0}
READY = {"room": None, "features": ["invitations"]}


@pytest.fixture
def friends(login):
    ada, ben = login("Ada", **READY), login("Ben", **READY)
    ada.befriend(ben)
    return ada, ben


def invite(sender, receiver=None, **fields):
    fields = {"settings": QUICK, "player_id": receiver and receiver.id} | fields
    return sender.do("invite", **fields)["invitation"]


def playing_solo(peer):
    peer.create_room("solo")
    peer.do("start")
    peer.do("change_cell", **peer.answers()[0])


def save_count(peer):
    return len(peer.do("list_saves")["saves"]["saves"])


def test_a_duel_with_shadows_a_rematch_and_a_running_score(friends, connect):
    ada, ben = friends
    sent = invite(ada, ben, settings=QUICK | {"shadows": "digits"})
    assert ben.expect("invitation") == sent
    assert (sent["state"], sent["settings"]["shadows"], sent["room"]) == ("pending", "digits", None)
    opened = ben.do("accept", invitation_id=sent["invitation_id"])
    assert ada.expect("invitation") == opened["invitation"]
    assert ada.expect("start_game") == opened["start_game"]
    code = opened["invitation"]["room"]
    assert connect().ask("login", name="Cy", room=code, spectate=True) == "room_locked"
    assert ada.ask("kick", player_id=ben.id) == "wrong_mode"

    ben.do("watch", player_ids=[ada.id])
    ada.play(ada.answers())
    assert ben.expect("shadow")["changes"][0]["value"] == ada.answers()[0]["value"]
    assert [each["wins"] for each in ben.expect("room")["duel"]] == [1, 0]
    assert ada.ask("configure", settings={"shadows": "off"}) == "wrong_mode"
    assert [each["ready"] for each in ben.do("start")["room"]["duel"]] == [False, True]
    ada.do("start")
    ben.expect("start_game")
    ada.play(ada.answers())

    again = ada.do("accept", invitation_id=invite(ben, ada)["invitation_id"])["room"]
    assert {each["player_id"]: each["wins"] for each in again["duel"]} == {ada.id: 2, ben.id: 0}


@pytest.mark.parametrize("mode", ["coop", "turns"])
def test_an_invitation_may_be_to_a_shared_grid(friends, mode):
    ada, ben = friends
    room = ben.do("accept", invitation_id=invite(ada, ben, mode=mode)["invitation_id"])["room"]
    assert (room["mode"], room["state"], room["settings"]["seats"]) == (mode, "running", 2)


def test_nothing_closes_before_acceptance_and_then_each_side_saves_as_it_chose(friends):
    ada, ben = friends
    playing_solo(ada), playing_solo(ben)
    ben.do("decline", invitation_id=invite(ada, ben, save=False)["invitation_id"])
    assert ada.expect("invitation")["state"] == "declined"
    invitation_id = invite(ada, ben, save=False)["invitation_id"]
    ben.do("change_cell", **ben.answers()[1])
    ben.do("accept", invitation_id=invitation_id)
    assert (save_count(ada), save_count(ben)) == (0, 1)


def test_a_discard_does_not_reach_a_game_begun_after_inviting(friends):
    ada, ben = friends
    playing_solo(ada)
    invitation_id = invite(ada, ben, save=False)["invitation_id"]
    ada.do("leave_room", save=False)
    playing_solo(ada)
    ben.do("accept", invitation_id=invitation_id)
    assert save_count(ada) == 1


def test_a_discard_does_not_reach_moves_made_after_inviting(friends):
    ada, ben = friends
    playing_solo(ada)
    invitation_id = invite(ada, ben, save=False)["invitation_id"]
    ada.do("change_cell", **ada.answers()[1])
    ben.do("accept", invitation_id=invitation_id)
    assert save_count(ada) == 1


def test_neither_can_end_a_duel_while_the_other_is_there(friends):
    ada, ben = friends
    ben.do("accept", invitation_id=invite(ada, ben)["invitation_id"])
    assert ada.ask("end") == ben.ask("end") == "wrong_mode"
    ada.do("leave_room")
    assert ben.do("end")["end_game"]["reason"] == "stopped"


def test_a_client_without_the_feature_or_the_kind_is_an_immediate_denial(friends, login):
    ada, ben = friends
    for fields, code, cause in [
        ({"features": []}, "cannot_invite", "Ben's client does not take invitations"),
        ({"kinds": ["9x9"]}, "unsupported_kind", "Ben's client cannot show 4x4"),
    ]:
        ben = login(token=ben.token, **READY | fields)
        error = ada.exchange("invite", player_id=ben.id, settings=QUICK)[-1]
        assert (error["code"], cause in error["message"]) == (code, True)
    assert ben.ask("accept", link=invite(ada)["url"]) == "unsupported_kind"
    assert "invitation" not in types(ben.heard)


def test_oneself_a_stranger_and_crossed_invitations_each_have_one_outcome(friends, login):
    ada, ben = friends
    stranger = login("Cy", room=None)
    assert ada.ask("invite", player_id=ada.id) == "yourself"
    assert ada.ask("invite", player_id=stranger.id) == "not_a_contact"
    assert ada.ask("invite", player_id=ben.id, mode="solo") == "bad_message"
    key = {"invitation_id": invite(ada, ben)["invitation_id"]}
    assert (
        ada.ask("invite", player_id=ben.id)
        == ben.ask("invite", player_id=ada.id)
        == "already_invited"
    )
    assert ada.ask("accept", **key) == ada.ask("decline", **key) == "yourself"
    for request in ("accept", "decline", "cancel_invitation"):
        assert stranger.ask(request, **key) == "no_such_invitation"
    assert ben.ask("cancel_invitation", **key) == "no_such_invitation"
    ada.do("cancel_invitation", **key)
    error = ben.exchange("accept", **key)[-1]
    assert (error["code"], "cancelled" in error["message"]) == ("invitation_ended", True)


def test_a_link_is_read_and_declined_without_a_login_and_works_once(friends, connect, login):
    ada, _ = friends
    first, second = invite(ada), invite(ada)
    visitor = connect()
    assert visitor.do("open_link", link=first["url"])["invitation"] == first
    assert visitor.ask("open_link", link=first["url"][:-1]) == "bad_link"
    assert visitor.ask("accept", link=first["url"]) == "not_logged_in"
    assert visitor.ask("decline", invitation_id=first["invitation_id"]) == "not_logged_in"
    visitor.do("decline", link=first["url"])
    assert ada.expect("invitation")["state"] == "declined"
    assert "start_game" in visitor.login("New", room=None).do("accept", link=second["url"])
    assert login("Late", room=None).ask("accept", link=second["url"]) == "invitation_ended"
    assert connect().do("open_link", link=second["url"])["invitation"]["room"] is None


def test_a_sender_who_is_away_or_in_another_match_joins_when_they_choose(friends):
    ada, ben = friends
    url = invite(ada)["url"]
    ada.create_room()
    ada.do("start")
    assert ben.do("accept", link=url)["room"]["state"] == "waiting"
    code = ada.expect("invitation")["room"]
    ada.do("change_cell", **ada.answers()[0])
    assert ada.do("join_room", room=code)["start_game"] == ben.expect("start_game")


def test_a_block_cancels_an_invitation_and_there_are_ten_at_most(friends):
    ada, ben = friends
    invite(ada, ben)
    ben.do("block", player_id=ada.id)
    assert ada.expect("invitation")["state"] == "cancelled"
    assert [ada.ask("invite") for _ in range(11)] == ["ok"] * 10 + ["too_many"]
    url = invite(ben)["url"]
    assert ada.exchange("accept", link=url)[-1]["message"] == "This invitation has been cancelled."
    assert ada.do("open_link", link=url + "?from=chat")["invitation"]["state"] == "cancelled"


def test_invitations_and_device_links_expire(make_service):
    service = make_service(SUDOKU_INVITATION_S=1, SUDOKU_DEVICE_LINK_S=0.1).start()
    ada, ben = service.login("Ada", **READY), service.login("Ben", "ws", **READY)
    ada.befriend(ben)
    device = ada.do("link_device")["link"]["url"]
    url = invite(ada, ben)["url"]
    assert ada.expect("invitation", state="expired") == ben.expect("invitation", state="expired")
    assert ben.ask("accept", link=url) == "invitation_ended"
    assert service.connect().ask("login", link=device) == "bad_link"


def test_contacts_saves_and_pending_invitations_survive_kill_9(own_service):
    service = own_service
    ada, ben = service.login("Ada", **READY), service.login("Ben", **READY)
    ada.befriend(ben)
    playing_solo(ada)
    ben.do("disconnect")
    sent = invite(ada, ben)
    service.kill()
    service.start()
    ben = service.login(token=ben.token, **READY)
    assert ben.entry["invitation"] == sent
    assert ben.entry["contacts"]["contacts"][0]["presence"] == "offline"
    ben.do("accept", invitation_id=sent["invitation_id"])
    ada = service.login(token=ada.token, features=["invitations"])
    assert (ada.entry["room"]["mode"], ada.entry["invitation"]["state"]) == ("solo", "open")
    assert "start_game" in ada.do("join_room", room=ada.entry["invitation"]["room"])
    assert save_count(ada) == 1


def test_a_bot_is_a_contact_to_try_it_all_with(service):
    arguments = ["play", "--invitations", "--skill", "instant", "--games", 2]
    bot = service.spawn("sudoku-bots", *arguments, "--url", service.url("tcp"))
    try:
        ada = service.login("Ada", **READY)
        ada.do("add_contact", link=bot.stdout.readline().split()[-1])
        (otter,) = ada.expect("contacts")["contacts"]
        ada.do("invite", player_id=otter["player_id"], settings=QUICK)
        ada.expect("end_game")
        ada.do("start")
        assert ada.expect("end_game")["winner_id"] == otter["player_id"]
        assert bot.wait(60) == 0
    finally:
        bot.kill()
        bot.communicate()
