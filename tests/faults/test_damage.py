"""The real process meets damaged data."""

import os

import pytest

from adminsite.adapter.file_watch import FileWatch
from adminsite.config import bootstrap, intactness
from adminsite.config.environment import SetupError
from tests.support.damage import harm
from tests.support.service import Service, wait_for
from tests.test_starting import one_line


def test_a_damaged_main_room_opens_again_and_the_operator_is_told(own_service):
    service = own_service
    ada = service.login("Ada")
    service.login("Ben")
    assert service.metrics().get("ninefold_damage_reports", 0) == 0
    service.kill()
    harm(service, "UPDATE store_checkpoint SET state = substr(state, 2)")
    harm(service, "UPDATE store_journalentry SET events = substr(events, 2) WHERE position = 1")
    service.start()
    assert service.login(token=ada.token).entry["room"]["code"] == "main"
    wait_for(lambda: service.metrics()["ninefold_damage_reports"] == 2)
    assert "Room main: the checkpoint is damaged" in service.log


@pytest.mark.parametrize("left", [None, 0, 5000, -1], ids=["gone", "empty", "cut", "one byte cut"])
def test_a_file_that_has_lost_data_is_not_taken_for_a_new_one(make_service, monkeypatch, left):
    service = make_service()
    service.query("PRAGMA wal_checkpoint(TRUNCATE)")
    file = service.folder / "ninefold.sqlite3"
    monkeypatch.setenv("SUDOKU_DATA", str(file.parent))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    intactness.check_file()
    if left is None:
        file.unlink()
    else:
        file.write_bytes(file.read_bytes()[:left])
    with pytest.raises(SetupError, match="sudoku-manage restore"):
        intactness.check_file()


def test_a_first_start_may_follow_a_command_that_made_only_the_key(tmp_path, monkeypatch):
    monkeypatch.setenv("SUDOKU_DATA", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    bootstrap.make_data_folder()
    intactness.check_file()


def test_an_emptied_file_stops_the_games_and_the_next_start(own_service):
    service = own_service
    ada = service.login("Ada")
    os.truncate(service.folder / "ninefold.sqlite3", 0)
    ada.expect("error", code="unavailable")
    assert not service.is_healthy()
    wait_for(lambda: service.metrics()["ninefold_damage_reports"] == 1)
    assert "sudoku-manage restore" in service.log
    service.kill()
    log = (service.folder / "ninefold.sqlite3-wal").read_bytes()
    refusal = one_line(service.run("ninefold", *service.endpoints))
    assert "it is empty. To go back to a backup" in refusal
    assert (service.folder / "ninefold.sqlite3-wal").read_bytes() == log


def test_an_emptied_file_is_noticed_though_a_connection_has_made_it_sound(make_service):
    service = make_service()
    watch = FileWatch(file := service.folder / "ninefold.sqlite3")
    watch.check()
    os.truncate(file, 0)
    service.query("PRAGMA journal_mode=WAL")
    watch.check()
    assert file.stat().st_size and "cut short or removed" in watch.loss


def test_a_postgresql_database_that_was_emptied_is_refused(make_database, tmp_path):
    service = Service(tmp_path / "data", DATABASE_URL=make_database())
    service.manage("export_matches")
    harm(service, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    for command in (["ninefold", *service.endpoints], ["sudoku-manage", "verify"]):
        assert "pg_restore" in one_line(service.run(*command))
