"""Whose things are, sharing them, and the places where hosts meet."""

import html
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db.models import Model
from django.utils import timezone

from adminsite.admin.visibility import may_see
from adminsite.banks import stock
from adminsite.banks.jobs import JobRunner
from adminsite.banks.models import Bank, Job
from adminsite.events.models import Schedule, Tournament
from adminsite.history.models import Match
from adminsite.players.models import Player
from adminsite.rooms.models import Command, Preset, Room
from adminsite.stress.models import StressTest
from adminsite.tokens.models import ApiToken
from tests.admin.hosts import belongings, new_host
from tests.support.challenges import delete_challenge
from tests.support.groups import make_group
from tests.support.puzzles import samples

SCHEDULE = {"name": "Club", "repeat": "once", "day": "2100-01-01", "time": "18:00"} | {
    "time_zone": "UTC",
    "min_players": 1,
    "enabled": "on",
}


@pytest.fixture
def ann(planning):
    return new_host("ann")


@pytest.fixture
def bob(planning):
    return new_host("bob")


@pytest.fixture
def own(planning, ann):
    return belongings(planning, ann.user, "zz")


def post(client, path, **fields):
    return html.unescape(client.post(f"/admin/{path}", fields, follow=True).text)


def rows_of(own):
    return {name: row for name, row in vars(own).items() if isinstance(row, Model)}


def seen_by(client, own):
    return {name for name, row in rows_of(own).items() if may_see(client.user, row)}


def test_what_a_host_adds_is_theirs_until_they_share_it(ann, bob, admin_client):
    post(ann, "rooms/room/add/", code="chess", seats=5)
    room = Room.objects.get(code="chess")
    page = f"rooms/room/{room.pk}/change/"
    assert room.owner == ann.user and not may_see(bob.user, room)
    post(ann, page, seats=5, shared_with=bob.user.pk)
    assert "Belongs to" in bob.get(f"/admin/{page}").text
    post(bob, page, seats=6, owner=bob.user.pk, shared_with=[])  # neither is his to say
    post(admin_client, page, seats=7, shared_with=bob.user.pk)  # as a script that knows no owners
    room.refresh_from_db()
    assert (room.seats, room.owner, list(room.shared_with.all())) == (7, ann.user, [bob.user])
    post(ann, page, seats=5)
    assert not may_see(bob.user, room)
    post(admin_client, page, seats=5, owner="")
    assert may_see(bob.user, room)


@pytest.mark.parametrize(
    ("shared", "with_it"),
    [
        (
            "group",
            {
                "member",
                "former",
                "homework",
                "homework_match",
                "group_room",
                "group_match",
                "group_cup",
                "group_schedule",
            },
        ),
        ("room", {"match", "guest", "command"}),
        ("bank", {"puzzle", "job"}),
        *((each, set()) for each in ("preset", "schedule", "cup", "test", "challenge")),
    ],
)
def test_sharing_a_thing_shares_what_is_part_of_it(own, ann, bob, shared, with_it):
    assert (seen_by(ann, own), seen_by(bob, own)) == (set(rows_of(own)), set())
    getattr(own, shared).shared_with.add(bob.user)
    assert seen_by(bob, own) == {shared, *with_it}
    assert may_see(bob.user, own.member.player) == (shared == "group")


def test_a_shared_tournament_brings_its_matches(own, bob):
    own.cup.rounds.update(match=own.match)
    own.cup.shared_with.add(bob.user)
    assert seen_by(bob, own) == {"cup", "match", "guest"}


def test_no_form_takes_the_id_of_another_hosts_row(own, bob, main):
    rounds = {"name": "Cup", "room": main.pk, "time_zone": "UTC", "scoring": "points"}
    rounds |= {"rounds-TOTAL_FORMS": 1, "rounds-INITIAL_FORMS": 0, "rounds-0-break_s": 5}
    make_group("Bob's", owner=bob.user)
    forms = [
        ("rooms/room", {"code": "x", "seats": 5}, {"bank": own.bank, "preset": own.preset}),
        ("rooms/room", {"code": "y", "seats": 5}, {"group": own.group}),
        ("events/schedule", SCHEDULE | {"room": main.pk}, {"room": own.room, "bank": own.bank}),
        ("events/tournament", rounds, {"room": own.group_room, "rounds-0-preset": own.preset}),
    ]
    for page, valid, hers in forms:
        for field, row in hers.items():
            said = post(bob, f"{page}/add/", **valid | {field: row.pk})
            assert "Select a valid choice" in said and "zzbank" not in said, (page, field)
        assert "was added successfully" in post(bob, f"{page}/add/", **valid), page
    assert "Select a valid choice" in post(bob, "banks/puzzle/add/", bank=own.bank.pk)
    cup, her_round = Tournament.objects.get(name="Cup"), own.cup.rounds.get()
    theft = {"rounds-INITIAL_FORMS": 1, "rounds-0-id": her_round.pk, "rounds-0-tournament": cup.pk}
    post(bob, f"events/tournament/{cup.pk}/change/", **rounds | theft)
    assert own.cup.rounds.get().break_s == her_round.break_s
    assert "no player" in post(
        bob, f"rooms/room/{main.pk}/rename/", player_id=own.guest.pk, text="X"
    )


def test_a_shared_room_keeps_the_bank_that_its_owner_chose(own, bob):
    own.room.shared_with.add(bob.user)
    post(bob, f"rooms/room/{own.room.pk}/change/", seats=9, bank=own.bank.pk)
    assert Room.objects.filter(pk=own.room.pk, seats=9, bank=own.bank).exists()


def test_another_hosts_plan_is_in_the_way_without_being_named(own, bob, main):
    classic = Preset.objects.get(name="Classic")
    Schedule.objects.filter(pk=own.schedule.pk).update(preset=classic)
    Room.objects.filter(pk=own.room.pk).update(preset=classic)
    clash = post(
        bob, "events/schedule/add/", **SCHEDULE | {"room": main.pk, "time": own.schedule.time}
    )
    assert "Another host's game has main from" in clash
    refusal = post(bob, f"rooms/preset/{classic.pk}/delete/", post="yes")
    assert "another host has planned" in refusal
    Schedule.objects.update(preset=None)
    question = html.unescape(bob.get(f"/admin/rooms/preset/{classic.pk}/delete/").text)
    assert "Another host's room uses it too" in question
    saved = post(bob, f"rooms/room/{main.pk}/change/", seats=5)
    for name in ("zzdaily", "zzroom", "zzcup"):
        assert name not in clash + refusal + question + saved


def test_a_code_that_passes_to_another_host_brings_no_history(own, ann, bob):
    post(ann, f"rooms/room/{own.room.pk}/delete/", post="yes")
    post(bob, "rooms/room/add/", code="zzroom", seats=5)
    page = bob.get(f"/admin/rooms/room/{Room.objects.get(code='zzroom').pk}/change/")
    assert "last match" not in page.text
    assert not may_see(bob.user, own.match) and not may_see(bob.user, own.command)
    assert may_see(ann.user, own.match) and may_see(ann.user, own.command)


def test_a_guest_of_two_hosts_shows_each_their_own_part(own, ann, bob):
    post(ann, f"rooms/room/{own.room.pk}/end/")
    Match.objects.filter(pk=own.match.pk).update(owner=bob.user, room="bobs")
    for path in ("", f"{own.guest.pk}/change/"):
        page = bob.get(f"/admin/players/player/{path}").text
        assert "zzguest" in page and "zzroom" not in page
    assert "their 1 match" in page


def test_a_member_of_two_hosts_groups_is_deleted_only_by_an_admin(own, ann, bob):
    group, _members = make_group("Chess", owner=bob.user)
    group.members.create(player=own.member.player)
    page = f"players/player/{own.member.player_id}"
    assert "zzgroup" not in bob.get(f"/admin/{page}/change/").text
    chosen = {"action": "delete_selected", "_selected_action": own.member.player_id}
    assert "Only an admin" in post(bob, f"{page}/delete/", post="yes")
    assert "Only an admin" in post(bob, "players/player/", post="yes", **chosen)
    assert Player.objects.filter(name="zzkim").exists()


def test_two_hosts_can_each_have_a_bank_and_a_preset_of_one_name(ann, bob, admin_client):
    for host in (ann, bob):
        assert "was added" in post(host, "banks/bank/add/", name="Year 4")
        assert "with this name already" in post(host, "banks/bank/add/", name="YEAR 4")
        assert "with this name already" in post(host, "banks/bank/add/", name="Starter")
        form = host.get("/admin/rooms/preset/add/").context["adminform"].form
        preset = {each.name: each.value() for each in form if each.value()} | {"name": "Short"}
        assert "was added" in post(host, "rooms/preset/add/", **preset)
        assert "with this name already" in post(host, "rooms/preset/add/", **preset)
    assert "Short (9x9, 10:00) (bob)" in admin_client.get("/admin/rooms/room/add/").text
    assert 'shared_by">bob<' in admin_client.get("/admin/banks/bank/").text


def test_an_import_goes_into_the_importers_bank_of_that_name(ann, bob, monkeypatch):
    monkeypatch.setattr("adminsite.banks.jobs.launch", lambda job: JobRunner(job).run())
    monkeypatch.setattr("adminsite.banks.jobs.heartbeat", lambda beat: nullcontext())
    hers = Bank.objects.create(name="Year 4", owner=ann.user)
    line = "".join(map(str, samples()[0].puzzle.givens))
    post(bob, "banks/job/import/", bank="Year 4", text=line)
    his = Bank.objects.get(owner=bob.user)
    assert (his.name, his.puzzles.count(), hers.puzzles.count()) == ("Year 4", 1, 0)
    hers.shared_with.add(bob.user)
    assert "bank=Year%204%20%28ann%29" in bob.get(f"/admin/banks/bank/{hers.pk}/change/").text
    post(bob, "banks/job/import/", bank="Year 4 (ann)", text=line)
    assert hers.puzzles.count() == 1 and Job.objects.count() == 2


def test_a_command_finds_a_hosts_bank_and_asks_which_of_two(ann, bob):
    stock.add_puzzles(Bank(name="Year 4", owner=ann.user), samples())
    assert stock.find_bank("year 4").owner == ann.user
    Bank.objects.create(name="Year 4", owner=bob.user)
    with pytest.raises(CommandError, match=r'"Year 4 \(ann\)", "Year 4 \(bob\)"'):
        call_command("export_puzzles", bank="Year 4")
    assert stock.find_bank("Year 4 (bob)").owner == bob.user
    everyones = Bank.objects.create(name="Year 4")
    assert stock.find_bank("Year 4") == everyones


@pytest.mark.parametrize("from_the_list", [False, True])
def test_a_deleted_hosts_things_go_to_the_admin(
    own, ann, bob, admin_client, admin_user, from_the_list
):
    own.bank.shared_with.add(bob.user)
    Bank.objects.create(name="ZZbank", owner=admin_user)
    path, fields = f"auth/user/{ann.user.pk}/delete/", {}
    if from_the_list:
        path, fields = "auth/user/", {"action": "delete_selected", "_selected_action": ann.user.pk}
    assert "All that is theirs goes to admin" in post(admin_client, path, **fields)
    post(admin_client, path, post="yes", **fields)
    assert not User.objects.filter(username="ann").exists()
    assert not ApiToken.objects.filter(pk=vars(own).pop("token").pk).exists()
    for row in rows_of(own).values():
        row.refresh_from_db()
    assert (own.bank.name, own.group.owner, own.match.owner) == (
        "zzbank, ann",
        admin_user,
        admin_user,
    )
    assert seen_by(bob, own) == {"bank", "puzzle", "job"}
    assert seen_by(new_host("ann"), own) == set()


def test_the_last_admin_cannot_leave_their_things_to_nobody(admin_client, admin_user):
    Bank.objects.create(name="Mine", owner=admin_user)
    assert "Add another admin" in post(
        admin_client, f"auth/user/{admin_user.pk}/delete/", post="yes"
    )


def test_another_hosts_stress_test_is_in_the_way_without_being_shown(ann, bob):
    StressTest.objects.create(owner=ann.user, summary="zzverdict", heard_at=timezone.now())
    said = html.unescape(bob.get("/admin/stress/stresstest/add/", follow=True).text)
    assert "Another host's test is under way" in said and "zzverdict" not in said


def test_the_calendar_of_a_groups_room_names_nothing(own, client):
    Schedule.objects.update(day="2027-04-01")
    calendar = client.get(f"/r/{own.group.code}/calendar.ics").text
    assert "SUMMARY:Sudoku" in calendar and "zzlesson" not in calendar


def test_the_logs_name_players_by_number(own, ann, planning):
    said = post(ann, f"rooms/room/{own.room.pk}/rename/", player_id=own.guest.pk, text="Quentin")
    assert "now called Quentin" in said
    assert Command.objects.get(action="rename").arguments == {"player_id": own.guest.pk}
    assert "Quentin" not in str(list(Command.objects.values()))
    page = admin.site.get_model_admin(Player)
    page.log_change(SimpleNamespace(user=ann.user), own.member.player, "")
    assert LogEntry.objects.latest("pk").object_repr == f"Player #{own.member.player_id}"


def test_matches_are_filtered_by_group_and_deleted_after_a_question(own, ann):
    listed = ann.get("/admin/history/match/", {"group": own.group.pk}).context["cl"].result_list
    assert list(listed) == [own.homework_match, own.group_match]
    one = f"history/match/{own.match.pk}/delete/"
    own.cup.rounds.update(match=own.match)
    assert "is a round of a tournament" in post(ann, one, post="yes")
    own.cup.delete()
    assert "Yes, delete" in ann.get(f"/admin/{one}").text
    assert "Deleted 1 match." in post(ann, one, post="yes")
    delete_challenge(own.homework, "ann")
    everything = {"action": "delete_selected", "select_across": 1, "_selected_action": 0}
    question = ann.post("/admin/history/match/", everything | {"index": 0})
    post(ann, f"rooms/room/{own.room.pk}/end/")
    fields = dict(question.context["fields"])
    assert "Deleted 1 match." in post(ann, "history/match/", **fields)
    assert Match.objects.get().room == own.room.code
