"""Which rows an erasure takes, and which it leaves."""

import pytest
from django.utils import timezone

from adminsite.events.models import Schedule, Tournament
from adminsite.events.rehearsal import new_rehearsal
from adminsite.groups.models import Group, Member
from adminsite.history.models import Match
from adminsite.history.timeline import read_timeline
from adminsite.players.models import Player
from adminsite.rooms.models import Room
from adminsite.store.models import JournalEntry
from adminsite.upkeep import scrubbing
from adminsite.upkeep.erasure import erase_group
from tests.admin.played import Played
from tests.support.groups import make_group


@pytest.fixture(autouse=True)
def no_files(monkeypatch):
    """These tests run in a transaction, in which nothing can be vacuumed."""
    monkeypatch.setattr(scrubbing, "rewrite_files", lambda: True)
    monkeypatch.setattr(scrubbing, "empty_log", lambda: True)


def names():
    return set(Player.objects.values_list("name", flat=True)) - {"Deleted player"}


def test_only_those_who_are_in_another_group_now_stay():
    group, (_ann, bob, cem, dan) = make_group("4a", ["Ann", "Bob", "Cem", "Dan"])
    other, _ = make_group("4b", ["Eve"])
    Member.objects.create(group=other, player=bob.player)
    Member.objects.create(group=other, player=cem.player, left_at=timezone.now())
    Member.objects.filter(pk=dan.pk).update(left_at=timezone.now())

    assert erase_group(group, "admin").erased == 3

    assert names() == {str(member) for member in Member.objects.all()} == {"Bob", "Eve"}
    assert list(Group.objects.all()) == [other]
    assert set(Room.objects.values_list("code", flat=True)) == {"main", other.code}


def test_its_plans_go_too(main):
    group, _ = make_group()
    for room in (main, group.rooms.get()):
        new_rehearsal(Tournament.objects.create(name=room.code, room=room), None)
        now = timezone.now()
        Schedule.objects.create(name=room.code, room=room, day=now.date(), time=now.time())
    erase_group(group, "admin")
    assert [
        plan.name for plan in (*Tournament.objects.order_by("pk"), *Schedule.objects.all())
    ] == [
        "main",
        "Rehearsal of main",
        "main",
    ]


def test_a_borrowed_room_keeps_the_matches_of_others(admin_user):
    game, matches = Played(["Guest"]), []
    for _ in range(2):
        game.start().fill(1)
        matches.append(game.store())
    earlier, ours = matches
    group, _ = make_group(members=(), owner=admin_user)
    room = Room.objects.create(pk=ours.journal_room_id + 900, code="club", group=group)
    Match.objects.filter(pk=ours.pk).update(group=group)
    for rows, column in ((Match, "journal_room_id"), (JournalEntry, "room_id")):
        rows.objects.update(**{column: room.pk})

    erase_group(group, "admin")

    room.refresh_from_db()
    assert (room.group, room.owner) == (None, admin_user)
    assert Match.objects.get() == earlier
    assert read_timeline(Match.objects.get(), 1).is_complete
    ours.journal_room_id = room.pk
    assert read_timeline(ours, 1) is None
