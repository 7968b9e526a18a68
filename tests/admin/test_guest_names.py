import pytest

from adminsite.rooms import guest_names, loading, service_commands
from adminsite.rooms.models import Room
from tests.admin.lessons import ask, enter, players
from twisted_server.wire.names import clean_name
from twisted_server.wire.nicknames import nickname


@pytest.fixture
def set_rule(planning, main):
    def set_rule(rule):
        Room.objects.filter(pk=main.pk).update(guest_names=rule)
        main.refresh_from_db()
        service_commands.refresh([main], "host")
        planning.wait(1)

    return set_rule


@pytest.fixture
def listed(main):
    return lambda: {each.typed: each for each in guest_names.guests_in(loading.load(main))}


@pytest.fixture
def judge(planning, main):
    def judge(guest, approved):
        guest_names.judge(main, guest.player_id, guest.digest, approved)
        service_commands.refresh([main], "host")
        planning.wait(1)

    return judge


def test_nicknames_are_valid_names_and_differ_in_a_full_room():
    names = {clean_name(nickname(7, player_id)) for player_id in range(500, 4500)}
    assert len(names) == 4000


def test_a_guest_has_a_nickname_in_that_room_alone(planning, set_rule, listed):
    set_rule("generated")
    gus = enter(planning, name="Gustav")
    notice = {"type": "room_name", "name": listed()["Gustav"].nickname}
    assert gus.last("room_name") == notice
    assert list(players(planning, gus)) == [notice["name"]]
    planning.restart_at()
    gus = enter(planning, token=gus.token)
    assert (gus.info["name"], gus.last("room_name")) == ("Gustav", notice)
    ask(planning, gus, "create_room", mode="race")
    assert list(players(planning, gus)) == ["Gustav"]


def test_a_change_of_the_rule_reaches_those_who_are_there(planning, set_rule):
    gus = enter(planning, name="Gustav")
    set_rule("approved")
    assert gus.last("room_name")["awaits_approval"]
    assert "Gustav" not in players(planning, gus)
    set_rule("typed")
    assert gus.last("room_name") == {"type": "room_name", "name": "Gustav"}
    assert "Gustav" in players(planning, gus)


def test_only_the_very_name_that_was_approved_is_shown(planning, set_rule, listed, judge):
    set_rule("approved")
    gus, ida = enter(planning, name="Gustav"), enter(planning, name="Ida")
    as_the_host_saw_it = listed()["Gustav"]
    judge(as_the_host_saw_it, True)
    assert "Gustav" in players(planning, ida)
    assert gus.last("room_name") == {"type": "room_name", "name": "Gustav"}

    gus = enter(planning, token=gus.token, name="Rudeword")
    judge(as_the_host_saw_it, True)
    assert gus.last("room_name")["awaits_approval"]
    judge(listed()["Rudeword"], False)
    assert gus.last("room_name") == {"type": "room_name", "name": as_the_host_saw_it.nickname}
    players(planning, ida)
    assert "Rudeword" not in str(ida.heard)


def test_an_unapproved_name_is_in_no_message_to_another(planning, set_rule, plan_cup):
    set_rule("approved")
    gus, ida = enter(planning, name="Rudeword"), enter(planning, name="Ida")
    enter(planning, name="Rudeword on a wall", features=["projector"])
    enter(planning, name="Rudeword the bot", bot=True)
    cup = plan_cup(rounds=2)
    service_commands.send_and_wait("next_round", "main", "host", round_id=cup.rounds.first().pk)
    planning.wait(25)
    assert len(ida.last("end_game")["standings"]) == 3
    assert len(ida.last("agenda")["tournament"]["standings"]) >= 2
    for one, other in [(gus, ida), (ida, gus)]:
        for request in ("add_contact", "block"):
            assert ask(planning, one, request, player_id=other.id) == "not_allowed"
    enter(planning, token=gus.token, name="Rudeword again", room=None)

    planning.restart_at()
    back = enter(planning, token=ida.token)
    planning.wait(2)
    assert ask(planning, back, "get_result", match_id=ida.last("end_game")["match_id"]) == "ok"
    assert back.last("agenda")["tournament"]["standings"]
    assert "Rudeword" not in str(ida.heard + back.heard)
