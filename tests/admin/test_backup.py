import json
import os
import shutil
import signal
import sqlite3
import stat
import zipfile
from contextlib import closing

import pytest

from adminsite.upkeep import archive
from adminsite.upkeep.archive import ArchiveError
from adminsite.upkeep.backing_up import back_up
from adminsite.upkeep.restoring import restore
from tests.support.service import Service, wait_for

pytestmark = pytest.mark.sqlite_only

CHECKPOINT = "INSERT INTO store_checkpoint (room_id, position, format, state) VALUES (1, 0, {}, '')"
REPORT = "INSERT INTO store_damage VALUES (1, 'entry', 'main', 7, x'', '2027-01-01', 0)"


@pytest.fixture
def folder(prepared_folder, tmp_path):
    return shutil.copytree(prepared_folder, tmp_path / "data")


def backed_up(folder, name="backup.zip"):
    back_up(folder, "key", folder.with_name(name), lambda share: None)
    return folder.with_name(name)


def test_a_game_that_ran_at_the_backup_goes_on_where_it_is_restored(make_service, tmp_path):
    here, there, file = make_service().start(), make_service(), tmp_path / "backup.zip"
    ada = here.login("Ada", room=None)
    ada.create_room(kind="4x4")
    ada.do("start")
    first, second, *rest = ada.answers()
    ada.play([first])
    here.manage("backup", file)
    ada.play([second])
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    refused = here.run("sudoku-manage", "restore", file)
    assert refused.returncode == 1
    assert refused.stderr == f"Ninefold is running on {here.folder}. Stop it first.\n"

    (there.folder / archive.DATABASE).write_text("damaged")
    (there.folder / archive.SECRET_KEY).write_text("another")
    said = there.manage("restore", file)
    (aside,) = there.folder.glob("replaced-*")
    assert str(aside) in said and (aside / archive.DATABASE).read_text() == "damaged"
    assert len({(each.folder / archive.SECRET_KEY).read_text() for each in (here, there)}) == 1
    ada = there.start().login(token=ada.token)
    (grid,) = ada.entry["snapshot"]["grids"]
    assert (grid[first["cell"]], grid[second["cell"]]) == (first["value"], 0)
    ada.play([second, *rest])
    assert ada.latest("end_game")["winner_id"] == ada.id


def test_a_backup_needs_no_write_lock_and_holds_only_what_was_committed(folder, tmp_path):
    (folder / archive.UPLOADS).mkdir()
    (folder / archive.UPLOADS / "7").write_text("puzzles")
    with closing(sqlite3.connect(folder / archive.DATABASE)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        writer.execute("DELETE FROM auth_group")
        file = backed_up(folder)
    (new := tmp_path / "new").mkdir()
    assert restore(file, new) is None
    assert (new / archive.UPLOADS / "7").read_text() == "puzzles"
    with closing(sqlite3.connect(new / archive.DATABASE)) as restored:
        assert restored.execute("SELECT name FROM auth_group").fetchall() == [("Hosts",)]


def test_a_restored_database_that_is_then_lost_is_not_begun_afresh(folder, tmp_path):
    elsewhere = Service(tmp_path / "elsewhere")
    elsewhere.manage("restore", backed_up(folder))
    (elsewhere.folder / "ninefold.sqlite3").unlink()
    refused = elsewhere.run("sudoku-manage", "export_matches")
    assert (refused.returncode, "restore" in refused.stderr) == (1, True)


def test_a_backup_replaces_only_a_backup(folder):
    assert backed_up(folder) == backed_up(folder)
    folder.with_name("essay.txt").write_text("mine")
    with pytest.raises(ArchiveError, match="exists, and is not a backup"):
        backed_up(folder, "essay.txt")
    with pytest.raises(ArchiveError, match="No such file"):
        back_up(folder, "key", folder / "missing" / "backup.zip", print)
    with pytest.raises(ArchiveError, match="nothing to back up"):
        backed_up(folder / "missing")


def test_a_file_that_cannot_be_restored_changes_nothing(folder, tmp_path):
    def zipped(format, database):
        with zipfile.ZipFile(file := tmp_path / "made.zip", "w") as made:
            made.writestr(archive.MANIFEST, json.dumps({"format": format}))
            made.writestr(archive.SECRET_KEY, "key")
            made.writestr(archive.DATABASE, database)
        return file.read_bytes()

    good = backed_up(folder).read_bytes()
    with closing(sqlite3.connect(folder / archive.DATABASE)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'rooms', '9999_next', 0)")
    before = (folder / archive.DATABASE).read_bytes()
    for content, cause in [
        (b"a letter", "not a Ninefold backup"),
        (good[:-100], "cut short"),
        (good[:5000] + bytes(100) + good[5100:], "is damaged"),
        (zipped(1, "no database"), "is damaged"),
        (zipped(2, ""), "newer version"),
        (zipped(1, before), "newer version"),
    ]:
        (file := tmp_path / "bad.zip").write_bytes(content)
        with pytest.raises(ArchiveError, match=cause):
            restore(file, folder)
    with pytest.raises(ArchiveError, match="No such file"):
        restore(tmp_path / "missing.zip", folder)
    assert (folder / archive.DATABASE).read_bytes() == before
    assert not [*folder.glob("replaced-*"), *folder.glob(".restoring-*")]


def change(folder, sql):
    with closing(sqlite3.connect(folder / archive.DATABASE)) as database, database:
        database.execute(sql)


@pytest.mark.parametrize(
    "harm",
    [CHECKPOINT.format(1), "DELETE FROM banks_bank", REPORT, 0, 5000],
    ids=["a row", "a parent row", "set aside", "emptied", "cut short"],
)
def test_damaged_data_never_replaces_a_good_backup(folder, harm):
    good = backed_up(folder).read_bytes()
    if isinstance(harm, int):
        os.truncate(folder / archive.DATABASE, harm)
    else:
        change(folder, harm)
    with pytest.raises(ArchiveError, match="sudoku-manage restore"):
        backed_up(folder)
    assert folder.with_name("backup.zip").read_bytes() == good


def test_what_was_set_aside_is_backed_up_under_a_new_name_or_once_dismissed(folder):
    change(folder, REPORT)
    backed_up(folder)
    change(folder, "UPDATE store_damage SET dismissed = 1")
    backed_up(folder)


def test_what_a_newer_version_wrote_is_backed_up(folder):
    change(folder, CHECKPOINT.format(99))
    backed_up(folder)
    change(folder, "INSERT INTO django_migrations VALUES (NULL, 'rooms', '9999_next', 0)")
    backed_up(folder)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_backup_that_is_stopped_leaves_no_copy_for_good(make_service, folder, tmp_path, how):
    service = make_service()
    (service.folder / archive.UPLOADS).mkdir()
    os.mkfifo(service.folder / archive.UPLOADS / "7")  # so that it cannot finish
    with service.spawn("sudoku-manage", "backup", tmp_path / "stopped.zip") as stopped:
        try:
            wait_for(lambda: list(tmp_path.glob(".ninefold-*/backup.zip")))
            backed_up(folder)
            assert list(tmp_path.glob(".ninefold-*")), "one that is in use must stay"
        finally:
            stopped.send_signal(how)
    if how == signal.SIGKILL:
        backed_up(folder)
    assert not list(tmp_path.glob(".ninefold-*"))


def test_what_a_killed_restore_left_goes_at_the_next_command_and_nothing_else(make_service):
    service = make_service()
    left, mine = service.folder / ".restoring-a1b2c3d4", service.folder / ".ninefold-personal"
    for each in (left, mine):
        each.mkdir()
        (each / archive.DATABASE).write_text("a copy")
    (mine / "notes.txt").write_text("mine")
    service.manage("export_matches")
    assert (left.exists(), mine.exists()) == (False, True)
