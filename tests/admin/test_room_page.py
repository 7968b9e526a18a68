"""A room's page: its group, its mode, its guests' names and its list of players."""

import html
import re

import pytest

from adminsite.events.models import Tournament
from adminsite.players.models import Player
from adminsite.rooms.models import Preset, Room
from tests.admin.hosts import new_host
from tests.support.groups import make_group


def page_of(room):
    return f"rooms/room/{room.pk}/change/"


def shown(client, room):
    return html.unescape(client.get(f"/admin/{page_of(room)}").text)


def offered(client, room):
    return set(client.get(f"/admin/{page_of(room)}").context["adminform"].form.fields)


def sign_in(planning, member):
    return planning.login(member.player.name, group=member.group.code, pin=member.pin)


def has_heard(link, name):
    return name in str(link.heard)


def test_a_groups_own_room_stays_the_groups(planning):
    group, _members = make_group()
    room = group.rooms.get()
    assert not {"code", "group", "guest_names", "public"} & offered(planning.client, room)
    planning.post(page_of(room), seats=30, code="open", group="", public="on")
    refusal = planning.client.post(f"/admin/rooms/room/{room.pk}/delete/", {"post": "yes"})
    assert "a group's own room" in html.unescape(refusal.text)
    chosen = {"action": "delete_selected", "_selected_action": room.pk, "post": "yes"}
    assert planning.client.post("/admin/rooms/room/", chosen).status_code == 403
    assert Room.objects.filter(code=group.code, group=group, public=False, seats=30).exists()
    page = shown(planning.client, room)
    assert f"/projector?key={group.projector_key}" in page and f"/g/{group.code}" in page


def test_a_room_joins_a_group_and_leaves_it_without_becoming_every_hosts(planning, main):
    ann = new_host("ann")
    group, _members = make_group(owner=ann.user)
    everyones = Room.objects.create(code="old")
    assert "group" not in offered(ann, everyones) | offered(planning.client, main)
    planning.post(page_of(everyones), seats=5, group=group.pk, public="on")
    planning.wait()
    assert planning.login("Eve", room="old").last("error")["code"] == "members_only"
    ann.post(f"/admin/{page_of(everyones)}", {"seats": 5, "group": ""})
    assert Room.objects.filter(code="old", group=None, owner=ann.user, public=False).exists()


def test_a_room_in_which_a_group_has_played_stays_its(planning):
    group, (ann, *_others) = make_group()
    room = Room.objects.create(code="extra", group=group)
    planning.login("Ann", group=group.code, pin=ann.pin, room="extra")
    for action in ("start", "end"):
        planning.post(f"rooms/room/{room.pk}/{action}/")
        planning.wait(5)
        assert "4b has played here" in planning.post(page_of(room), seats=5, group="")
    group.matches.get().delete()
    assert "4b has played here" in planning.post(page_of(room), seats=5, group="")


def test_the_mode_and_the_rules_change_between_games(planning):
    group, members = make_group()
    room = group.rooms.get()
    for member, team in zip(members, (1, 1, 3), strict=True):
        group.members.filter(pk=member.pk).update(team=team)
    links = [sign_in(planning, each) for each in members]
    form = {"seats": 9, "mode": "teams", "teams_by": "kept", "hints": "on", "ranks": "top3"}
    planning.post(page_of(room), **form, _start="")
    planning.wait(5)
    told = links[0].last("room")
    assert (told["mode"], told["settings"]["hints"], told["settings"]["ranks"]) == (
        "teams",
        True,
        "top3",
    )
    links[2].send("hint")
    planning.wait(1)
    page = shown(planning.client, room)
    assert re.findall(r"Team (\w+)</span>", page) == ["Red", "Red", "Green"]
    assert re.findall(r'<td class="number">(\d)</td>', page) == ["0", "0", "1"]
    assert re.search(r"The puzzle:\s+easy 9x9", page)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"code": "Rehearsal-1"}, "kept for rehearsals"),
        ({"mode": "teams", "teams_by": "kept"}, "Only a group has kept teams"),
        ({"mode": "teams", "teams": 13}, "less than or equal to 12"),
    ],
)
def test_a_room_that_could_not_work_is_refused(planning, fields, why):
    make_group()
    assert why in planning.post("rooms/room/add/", **{"code": "club", "seats": 5} | fields)


def test_a_room_with_a_tournament_keeps_to_races(planning, plan_cup, main):
    plan_cup()
    assert "its rounds are races" in planning.post(page_of(main), seats=5, mode="teams")


def test_a_member_is_not_renamed_from_a_room_or_as_a_player(planning):
    group, (ann, *_others) = make_group()
    room = group.rooms.get()
    sign_in(planning, ann)
    assert "Rename Ann" not in shown(planning.client, room)
    said = planning.post(f"rooms/room/{room.pk}/rename/", player_id=ann.player_id, text="Bob")
    assert "on their group" in said
    as_player = planning.client.post(
        f"/admin/players/player/{ann.player_id}/rename/", {"name": "Bob"}
    )
    assert as_player.status_code == 404
    assert Player.objects.get(pk=ann.player_id).name == "Ann"


def test_the_others_read_a_guests_name_once_the_host_approves_it(planning, main):
    def digest(button, name):
        found = rf'name="{button}" value="(\w+)" aria-label="\w+ {name}"'
        return re.search(found, shown(planning.client, main))[1]

    def judge(**fields):
        planning.post(f"rooms/room/{main.pk}/names/", **fields)
        planning.wait(1)
        return planning.page.text

    planning.post(page_of(main), seats=9, guest_names="approved")
    planning.wait(1)
    ada, _ben, _rude, _cem = map(planning.login, ("Ada", "Benno", "Rudeword", "Cemal"))
    assert "4 names wait for your approval" in shown(planning.client, main)
    judge(refuse=digest("refuse", "Rudeword"))
    assert not has_heard(ada, "Benno")
    judge(approve=digest("approve", "Benno"))
    assert has_heard(ada, "Benno") and not has_heard(ada, "Cemal")
    waiting = re.findall(r'name="waiting" value="(\w+)"', shown(planning.client, main))
    assert "Approved 2 names" in judge(waiting=waiting)
    assert has_heard(ada, "Cemal") and not has_heard(ada, "Rudeword")

    read_earlier, rude = digest("approve", "Rudeword"), Player.objects.get(name="Rudeword")
    planning.post(f"rooms/room/{main.pk}/rename/", player_id=rude.pk, text="Polite")
    assert "has changed their name" in judge(approve=read_earlier)
    assert has_heard(ada, "Polite") and not has_heard(ada, "Rudeword")


def test_a_groups_tournament_is_rehearsed_in_a_room_of_the_hosts_own(planning):
    ann, bob = new_host("ann"), new_host("bob")
    group, _members = make_group(owner=ann.user)
    cup = Tournament.objects.create(name="Final", room=group.rooms.get())
    cup.rounds.create(preset=Preset.objects.get(name="Blitz"))
    page = ann.post(f"/admin/events/tournament/{cup.pk}/rehearse/", follow=True).text
    assert "Started the round" in page
    room = Tournament.objects.get(is_rehearsal=True).room
    assert (room.group, room.owner) == (None, ann.user) and room.code != f"rehearsal-{cup.pk}"
    assert planning.login("Host", room=room.code).last("room")["code"] == room.code
    assert "Final" not in bob.get("/admin/events/tournament/").text


def test_the_first_page_leads_to_a_hosts_groups_or_to_making_one(planning):
    ann = new_host("ann")
    assert "/admin/groups/group/add/" in ann.get("/admin/", headers={"Live": "1"}).text
    group, _members = make_group(owner=ann.user)
    page = ann.get("/admin/").text
    assert f"/admin/groups/group/{group.pk}/change/" in page and "3 members" in page
