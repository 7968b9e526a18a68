import pytest

from adminsite.groups.models import Member
from adminsite.players.models import Player
from adminsite.rooms import service_commands
from adminsite.rooms.models import Room
from tests.admin.lessons import INVITABLE, Lesson, ask, attempt, befriend, ending, enter, players


@pytest.fixture
def lesson(planning):
    return Lesson(planning)


@pytest.fixture
def friends(planning, lesson):
    ann, bob = (lesson.sign_in(name, **INVITABLE) for name in ("Ann", "Bob"))
    befriend(planning, ann, bob)
    return ann, bob


def test_only_a_groups_own_room_names_the_group_to_an_outsider(planning, lesson):
    Room.objects.create(code="second", group=lesson.group)
    assert attempt(planning, name="Gus", room=lesson.code).answer["group"] == lesson.code
    refusal = attempt(planning, name="Gus", room="second").answer
    assert refusal["code"] == "members_only" and "group" not in refusal
    lesson.sign_in("Ann", room="second")
    lesson.projector(group="second", room="second")


def test_a_member_of_two_groups_is_in_only_the_one_that_they_signed_in_to(planning, lesson):
    club = Lesson(planning, "Club", members=("Dan",))
    club.members["Ann"] = Member.objects.create(
        group=club.group, player=lesson.members["Ann"].player
    )
    in_club = club.sign_in("Ann")
    ann, bob = (lesson.sign_in(name, **INVITABLE) for name in ("Ann", "Bob"))
    befriend(planning, ann, bob)
    ask(planning, bob, "invite", player_id=ann.id)
    ask(planning, ann, "create_room", mode="solo", settings={"countdown_s": 0})
    ask(planning, ann, "start")
    ask(planning, ann, "save_game")
    solo_code, save_id = ann.last("room")["code"], ann.last("start_game")["save_id"]

    nowhere = enter(planning, token=in_club.token, room=None, **INVITABLE)
    assert ask(planning, nowhere, "join_room", room=lesson.code) == "members_only"
    invitation_id = bob.last("invitation")["invitation_id"]
    assert ask(planning, nowhere, "accept", invitation_id=invitation_id) == "no_such_invitation"
    assert ask(planning, nowhere, "get_contacts") == "ok"
    Player.rename_as_host(bob.id, "Bobby")
    service_commands.refresh_name(bob.id, "host")
    planning.wait(1)
    ask(planning, bob, "remove_contact", player_id=ann.id)
    assert ask(planning, nowhere, "load_game", save_id=save_id) == "ok"
    assert not any(secret in str(nowhere.heard) for secret in ("Bob", solo_code))

    lesson.sign_in("Ann")
    assert enter(planning, token=in_club.token).last("room")["code"] == club.code


def test_a_room_that_becomes_a_groups_is_cleared_of_all_but_its_members(planning, lesson):
    room = Room.objects.create(code="hall")
    gus, away = (enter(planning, name=name, room="hall") for name in ("Gus", "Hal"))
    ann, other = (
        lesson.sign_in("Ann", room="hall"),
        Lesson(planning, "5a").sign_in("Bob", room="hall"),
    )
    service_commands.send_and_wait("add_bots", "hall", "host", bots=1)
    away.session.connection_lost()
    Room.objects.filter(pk=room.pk).update(group=lesson.group)
    service_commands.refresh([room], "host")
    planning.wait(1)
    assert (ending(gus), ending(other)) == ("kicked", "kicked")
    assert set(players(planning, ann)) == {"Ann", "Otter"}
    assert "last_room" not in enter(planning, token=gus.token, room=None).info
    assert enter(planning, token=away.token).last("room")["code"] == "main"


def test_a_members_room_is_the_groups_and_is_listed_only_there(planning, lesson):
    ann, bob, gus = lesson.sign_in("Ann"), lesson.sign_in("Bob"), enter(planning, name="Gus")
    for link in (ann, gus):
        ask(planning, link, "create_room", mode="race", settings={"public": True})
    assert Room.objects.get(code=ann.last("room")["code"]).group == lesson.group
    for link, maker in [(bob, ann), (gus, gus)]:
        ask(planning, link, "list_rooms")
        assert [each["code"] for each in link.last("rooms")["rooms"]] == [
            maker.last("room")["code"]
        ]
    assert ask(planning, ann, "add_bot") == "ok"
    assert ask(planning, bob, "join_room", room=ann.last("room")["code"]) == "ok"


def test_a_duel_of_members_is_the_groups(planning, lesson, friends):
    ann, bob = friends
    ask(planning, ann, "invite", player_id=bob.id)
    assert ask(planning, bob, "accept", link=bob.last("invitation")["url"]) == "ok"
    assert Room.objects.get(code=ann.last("room")["code"], hosted=False).group == lesson.group


def test_without_own_rooms_a_member_may_still_play_alone(planning, lesson):
    ann = lesson.sign_in("Ann")
    lesson.change(own_rooms=False)
    assert ann.last("membership_changed")["membership"]["own_rooms"] is False
    assert ask(planning, ann, "create_room", mode="race") == "not_allowed"
    assert ask(planning, ann, "create_room", mode="solo") == "ok"


def test_invitations_that_are_turned_off_cannot_be_sent_or_accepted(planning, lesson, friends):
    ann, bob = friends
    ask(planning, ann, "invite", player_id=bob.id)
    lesson.change(invitations=False)
    assert ask(planning, ann, "invite") == "not_allowed"
    assert ask(planning, bob, "accept", link=bob.last("invitation")["url"]) == "not_allowed"


def test_contacts_that_are_turned_off_are_hidden_and_kept(planning, lesson, friends):
    ann, bob = friends
    lesson.change(contacts=False)
    assert ann.last("contacts") == {"type": "contacts", "contacts": [], "whole": True}
    assert ask(planning, ann, "get_contact_link") == "not_allowed"
    ann.take()
    bob = lesson.sign_in("Bob", room=None)
    assert not any(each["type"] == "contacts" for each in ann.heard + bob.heard)
    lesson.change(contacts=True)
    assert [each["presence"] for each in ann.last("contacts")["contacts"]] == ["online"]


def test_one_who_has_left_the_group_is_no_longer_a_contact(planning, lesson, friends):
    ann, bob = friends
    ask(planning, bob, "invite", player_id=ann.id)
    Member.objects.filter(player=bob.id).update(left_at=planning._now())
    lesson.change()
    assert ann.last("contacts")["contacts"] == []
    assert ask(planning, ann, "accept", link=ann.last("invitation")["url"]) == "invitation_ended"


def test_a_member_and_a_guest_cannot_reach_each_other_even_from_one_room(planning, lesson):
    ann, gus = lesson.sign_in("Ann", room="main"), enter(planning, name="Gus")
    for one, other, code in [(ann, gus, "not_allowed"), (gus, ann, "members_only")]:
        assert ask(planning, one, "add_contact", player_id=other.id) == "not_allowed"
        ask(planning, other, "get_contact_link")
        ask(planning, other, "invite")
        assert ask(planning, one, "add_contact", link=other.last("link")["url"]) == code
        assert ask(planning, one, "accept", link=other.last("invitation")["url"]) == code
