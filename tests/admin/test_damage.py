"""Damaged rows are set aside and reported, and their room goes on with all that is left."""

import json
import re

import pytest
from django.db import connection
from django.db.models import F, Value
from django.db.models.functions import Replace
from django.utils import timezone

from adminsite.adapter.django_store import DjangoStore
from adminsite.players import models as players
from adminsite.rooms.models import Room
from adminsite.store import journal, saved_games
from adminsite.store.models import Activity, Checkpoint, Damage, JournalEntry
from adminsite.upkeep.player_deletion import delete_player
from tests.admin.journalled import Journalled, cut, saved_game
from tests.games.bench import ADA, BEN
from twisted_server.games import stored
from twisted_server.games.state import Duel


@pytest.fixture
def game(main):
    """Ada has made three moves, each in an entry of its own, after a checkpoint."""
    game = Journalled(main, ADA, BEN).start().store(checkpoint=True)
    game.fill(ADA, game.answers()[:3])
    return game.store()


def entry(back):
    return JournalEntry.objects.order_by("-position")[back]


def filled(state, game):
    (grid,) = state.match.board_of(ADA).grids
    return [grid[cell] == value for cell, value in game.answers()[:3]]


def kinds():
    return [each.kind for each in Damage.objects.all()]


@pytest.mark.sqlite_only
def test_no_cut_of_one_character_changes_anything_unnoticed(game):
    row, text = entry(0), Checkpoint.objects.get().state
    for at in range(len(row.events)):
        with pytest.raises(stored.Damaged):
            stored.load_events(row.format, cut(row.events, at), row.position, row.checksum)
    whole, name = stored.load_state(stored.FORMAT, text), text.rindex('"checksum"')
    for at in range(len(text)):
        try:
            assert stored.load_state(stored.FORMAT, cut(text, at)) == whole and at > name
        except stored.Damaged:
            continue


@pytest.mark.parametrize("harm", ["cut", "digit", "missing", "emptied", "old"])
def test_a_lost_entry_costs_only_its_own_move(game, harm):
    row = entry(1)
    rows = JournalEntry.objects.filter(pk=row.pk)
    text = {"digit": cut(row.events, 12), "emptied": "[]"}.get(harm, cut(row.events, 0))
    rows.update(events=text, checksum=None if harm in ("old", "emptied") else row.checksum)
    if harm == "missing":
        rows.delete()
    for _again in range(2):
        loaded = DjangoStore().load_room("main")
        assert (filled(loaded.state, game), loaded.position) == ([True, False, True], game.position)
    report = Damage.objects.get()
    assert (report.owner, report.number) == ("main", row.position)
    assert report.remains == (b"" if harm == "missing" else text.encode())


@pytest.mark.sqlite_only
def test_bytes_that_are_no_text_are_damage_and_not_an_outage(game):
    with connection.cursor() as cursor:
        cursor.execute("UPDATE store_checkpoint SET state = CAST(x'7bff' AS TEXT)")
        cursor.execute(
            "UPDATE store_journalentry SET events = CAST(x'ff' AS TEXT) WHERE id = %s",
            [entry(0).pk],
        )
    assert ADA in DjangoStore().load_room("main").state.members
    assert [each.remains for each in Damage.objects.order_by("pk")] == [b"\xff", b"{\xff"]


@pytest.mark.parametrize("harm", ["cut", "missing", "summary"])
def test_a_checkpoint_or_a_summary_is_rebuilt_whole(game, harm):
    if harm == "cut":
        Checkpoint.objects.update(state=cut(Checkpoint.objects.get().state, 40))
    else:
        (Checkpoint if harm == "missing" else Activity).objects.all().delete()
    for _again in range(2):
        state = DjangoStore().load_room("main").state
        assert (state.match, state.members) == (game.match, game.state.members)
    assert kinds() == ["summary" if harm == "summary" else "checkpoint"]


@pytest.mark.sqlite_only
def test_a_checkpoint_without_a_checksum_is_blamed_if_the_journal_does_not_fit_it(game):
    state = json.loads(Checkpoint.objects.get().state)
    del state["checksum"], state["match"]["entrants"][str(ADA)]
    Checkpoint.objects.update(state=json.dumps(state))
    assert DjangoStore().load_room("main").state.match == game.match
    assert kinds() == ["checkpoint"]


@pytest.mark.parametrize("is_duel", [False, True])
@pytest.mark.sqlite_only
def test_a_players_room_is_set_up_again_as_it_was(is_duel):
    room = Room.objects.create(code="OURS", mode="race", hosted=False)
    game = Journalled(room, penalty_s=7)
    game.state.duel = Duel({ADA: 0, BEN: 0}) if is_duel else None
    game.enter(ADA), game.enter(BEN)
    game.start().store(checkpoint=True)
    Checkpoint.objects.update(state="")
    assert DjangoStore().load_room("ours").state == game.state


@pytest.mark.parametrize("mode", ["race", "turns"])
@pytest.mark.parametrize("with_checkpoint", [True, False])
@pytest.mark.sqlite_only
def test_whichever_entry_is_lost_the_room_can_be_played_in(mode, with_checkpoint):
    room = Room.objects.create(code="OURS", mode=mode, hosted=False)
    game = Journalled(room, ADA, BEN, 3).start()
    for cell, value in game.answers()[:2]:
        game.move(ADA, cell, value), game.move(BEN, cell, value)
    game.leave(ADA), game.leave(3, "connection_lost"), game.enter(4)
    game.store()
    rows, checkpoint = list(JournalEntry.objects.order_by("position")), Checkpoint.objects.get()
    for lost in rows:
        lost_rows = JournalEntry.objects.filter(pk=lost.pk)
        lost_rows.update(events="?")
        if not with_checkpoint:
            Checkpoint.objects.update(state="?")
        after = Journalled.going_on(DjangoStore().load_room("ours"), game.now)
        after.enter(BEN), after.enter(5)
        after.wait(3_600_000)
        assert after.match is None
        after.start().wait(3_600_000)
        assert after.results
        lost.save(), checkpoint.save()


@pytest.mark.sqlite_only
def test_a_game_whose_end_is_lost_is_not_played_a_second_time(game):
    game.fill(ADA, game.answers()[3:])
    game.store(checkpoint=True)
    Checkpoint.objects.update(state="?")
    entry(0).delete()
    assert DjangoStore().load_room("main").state.match is None


def test_what_a_newer_version_wrote_is_not_damage(game):
    row, novelty = entry(0), '[["novelty",1]]'
    checksum = stored.entry_checksum(row.position, novelty)
    for change in ({"format": F("format") + 1}, {"events": novelty, "checksum": checksum}):
        JournalEntry.objects.filter(pk=row.pk).update(**change)
        with pytest.raises(stored.NewerFormat):
            DjangoStore().load_room("main")
        row.save()
    assert kinds() == []


def test_a_replay_stops_at_a_loss_and_reports_it(game):
    first, lost, last = (entry(back).position for back in (2, 1, 0))
    assert len(list(journal.intact_events(game.room_id, first, last))) == last - entry(3).position
    entry(1).delete()
    assert len(list(journal.intact_events(game.room_id, first, last))) == 1
    assert Damage.objects.get().number == lost


def test_a_damaged_saved_game_is_set_aside_until_its_player_is_deleted():
    now = timezone.now()
    ada = players.Player.objects.create(pk=ADA, name="Ada", first_seen=now, last_seen=now)
    good, bad = saved_game(1), saved_game(2, lambda text: cut(text, text.rindex("0,")))
    assert [row for row, _game in saved_games.readable(players.SavedGame.objects.all())] == [good]
    assert list(players.SavedGame.objects.all()) == [good]
    assert Damage.objects.get().remains == bad.position.encode()
    delete_player(ada, "admin")
    assert Damage.objects.get().remains == b""


def test_the_host_is_told_until_the_report_is_dismissed(game, main, admin_client, caplog):
    assert "Damaged data" not in admin_client.get("/admin/").text
    Checkpoint.objects.update(state="?")
    assert "P1" in admin_client.get(f"/admin/rooms/room/{main.pk}/change/").text
    said = "Room main: the checkpoint is damaged"
    assert said in caplog.text and said in admin_client.get("/admin/").text
    assert DjangoStore().count_damage() == 1
    reports = "/admin/upkeep/damagereport/"
    chosen = re.findall(r'name="_selected_action" value="(\d+)"', admin_client.get(reports).text)
    admin_client.post(reports, {"action": "dismiss", "_selected_action": chosen})
    assert said not in admin_client.get("/admin/").text
    assert DjangoStore().count_damage() == 0


@pytest.mark.parametrize("row", ["entry", "checkpoint"])
@pytest.mark.sqlite_only
def test_impossible_settings_in_a_row_without_a_checksum_are_damage(main, row):
    Journalled(main, ADA, turn_s=30).start().store(checkpoint=row == "checkpoint")
    impossible = Value('"turn_s":30'), Value('"turn_s":0')
    if row == "entry":
        JournalEntry.objects.update(events=Replace("events", *impossible), checksum=None)
    else:
        state = Replace(Replace("state", *impossible), Value("checksum"), Value("unread"))
        Checkpoint.objects.update(state=state)
    assert DjangoStore().load_room("main").state.settings_in_force.turn_s == 30
    assert kinds() == [row]


@pytest.mark.sqlite_only
def test_a_room_opens_though_it_holds_a_player_who_does_not_exist(main):
    game = Journalled(main, ADA, 99).store()
    after = Journalled.going_on(DjangoStore().load_room("main"), game.now)
    after.enter(BEN)
    assert BEN in after.state.members
