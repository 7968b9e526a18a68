import pytest
from django.db import DEFAULT_DB_ALIAS
from django.db.models import F
from django.db.models.functions import Substr

from adminsite.banks.models import Puzzle
from adminsite.history.models import PlayedPuzzle
from adminsite.players.models import SavedGame
from adminsite.store.models import Checkpoint, Damage, JournalEntry
from adminsite.upkeep.examining import Examination
from tests.admin.journalled import Journalled, saved_game
from tests.admin.played import race
from tests.games.bench import ADA, BEN
from tests.releases.sets import DATA, all_sets, unpack_data
from tests.support.damage import harm
from tests.support.service import Service


def examined():
    return Examination(DEFAULT_DB_ALIAS)


def cut_short(row, column):
    type(row).objects.filter(pk=row.pk).update(**{column: Substr(column, 2)})


def test_each_kind_of_damage_is_found_and_can_be_set_aside(main):
    match = race(["Ada", "Ben"])  # in a room that has been deleted since
    JournalEntry.objects.update(room_id=900)
    type(match).objects.update(journal_room_id=900)
    Journalled(main, ADA, BEN).start().store(checkpoint=True)
    save = saved_game(1)
    assert examined().damage == []

    JournalEntry.objects.filter(room_id=main.pk).earliest("position").delete()
    JournalEntry.objects.filter(room_id=900).latest("position").delete()
    cut_short(Checkpoint.objects.get(), "state")
    cut_short(save, "position")
    cut_short(Puzzle.objects.last(), "givens")
    cut_short(PlayedPuzzle.objects.get(), "solution")
    found = examined()
    expected = [
        *(("entry", "main"), ("checkpoint", "main"), ("entry", "#900"), ("saved_game", "1")),
        *(("puzzle", "Starter"), ("played_puzzle", str(match.pk))),
    ]
    assert [(each.kind, each.owner) for each in found.damage] == expected
    assert not Damage.objects.exists()

    for finding in found.findings * 2:
        finding.set_aside()
    found = examined()
    assert found.damage == []
    assert [(each.kind, each.owner) for each in found.open_reports] == expected


@pytest.mark.sqlite_only
def test_a_newer_format_is_counted_apart(main):
    Journalled(main, ADA).store()
    saved_game(1)
    for model in (JournalEntry, SavedGame):
        model.objects.update(format=F("format") + 1)
    found = examined()
    assert (found.damage, found.newer) == ([], 2)


def test_it_runs_beside_a_game_and_says_what_to_do(own_service):
    service = own_service
    ada = service.login("Ada", room=None)
    code = ada.create_room(kind="4x4")
    ada.do("start")
    first, *rest = ada.answers()
    ada.play([first])
    assert service.manage("verify").endswith("No damage was found.\n")

    first_entry = "SELECT min(id) FROM store_journalentry"
    harm(service, f"DELETE FROM store_journalentry WHERE id = ({first_entry})")
    done = service.run("sudoku-manage", "verify")
    assert done.returncode == 1 and f"Room {code}: the journal entry" in done.stdout
    assert "restore" in done.stderr and "verify --repair" in done.stderr

    assert "Set aside already" in service.manage("verify", "--repair")
    ada.play(rest)
    assert ada.latest("end_game")["winner_id"] == ada.id


@pytest.mark.parametrize("release", all_sets(), ids=lambda folder: folder.name)
@pytest.mark.sqlite_only
def test_a_releases_data_is_found_whole_and_left_as_it_is(release, tmp_path):
    unpack_data(release / DATA, folder := tmp_path / "data")
    before = (folder / "ninefold.sqlite3").read_bytes()
    assert Service(folder).manage("verify").endswith("No damage was found.\n")
    assert (folder / "ninefold.sqlite3").read_bytes() == before
