"""The service still has in memory what the database has just lost."""

import pytest
from django.db import connection

from adminsite.groups.models import Member
from adminsite.history.models import Match, Standing
from adminsite.players.models import Player, SavedGame, Token
from adminsite.rooms import service_commands
from adminsite.rooms.models import Room
from adminsite.store.models import JournalEntry
from tests.admin.lessons import Lesson, ask, ending, enter, players
from twisted_server.wire.names import DELETED_NAME


@pytest.fixture
def lesson(planning):
    return Lesson(planning, members=("Annabel", "Bertrand"))


def delete_rows(lesson):
    player_ids = [member.player_id for member in lesson.members.values()]
    lesson.group.rooms.all().delete()
    lesson.group.delete()
    Player.objects.filter(pk__in=player_ids).delete()


def tell_service(lesson):
    lesson.change()
    for member in lesson.members.values():
        service_commands.send_and_wait("forget", "", "host", player_id=member.player_id)


def test_a_groups_running_games_and_saves_are_not_written_back(planning, lesson):
    ann, bert = map(lesson.sign_in, lesson.members)
    ask(planning, bert, "create_room", mode="solo", settings={"countdown_s": 0})
    ask(planning, bert, "start")
    lesson.command("start")
    delete_rows(lesson)
    JournalEntry.objects.all().delete()

    ask(planning, bert, "save_game")
    assert ask(planning, bert, "create_room", mode="race") == "members_only"
    assert ask(planning, bert, "join_room", room="main") == "ok"
    tell_service(lesson)
    assert (ending(ann), ending(bert)) == ("signed_out", "signed_out")
    assert [room.code for room in planning.core.rooms] == ["main"]
    assert not JournalEntry.objects.filter(room_id=lesson.room.pk).exists()
    assert not any(each.objects.exists() for each in (Player, Token, Match, SavedGame, Member))
    connection.check_constraints()
    assert planning.app.is_healthy()


def test_a_game_among_guests_ends_without_the_erased_name(planning, lesson):
    lesson.sign_in("Annabel", room="main")
    gus = enter(planning, name="Gus")
    service_commands.send_and_wait("start", "main", "host")
    planning.wait(4)
    delete_rows(lesson)

    service_commands.send_and_wait("end", "main", "host")
    assert set(Standing.objects.values_list("name", flat=True)) == {"Gus", DELETED_NAME}
    assert set(Player.objects.values_list("name", flat=True)) == {"Gus", DELETED_NAME}
    connection.check_constraints()
    tell_service(lesson)
    assert list(players(planning, gus)) == ["Gus"]
    assert "Annabel" not in str(gus.last("result_changed"))


def test_a_room_that_outlasts_its_group_loses_nothing(planning, lesson):
    Room.objects.create(code="hall", group=lesson.group)
    lesson.sign_in("Annabel", room="hall")
    service_commands.send_and_wait("start", "hall", "host")
    planning.wait(4)
    Room.objects.filter(code="hall").update(group=None)
    delete_rows(lesson)

    service_commands.send_and_wait("end", "hall", "host")
    assert list(Standing.objects.values_list("name", "match__group")) == [(DELETED_NAME, None)]
    connection.check_constraints()
    tell_service(lesson)
    assert list(players(planning, enter(planning, name="Gus", room="hall"))) == ["Gus"]


def test_the_service_hears_of_it_however_long_the_database_was_locked(planning, lesson):
    ann = lesson.sign_in("Annabel")
    delete_rows(lesson)
    service_commands.refresh_group(lesson.code, "host")
    planning.database.away = True
    planning.wait(8)
    planning.database.away = False
    planning.wait(2)
    assert ending(ann) == "signed_out"
