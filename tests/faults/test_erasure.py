"""Erasing a group beside the real service, and then searching the files for its names."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.support.admin import Admin, notices
from tests.support.service import wait_for

ERASED = ["Zebedee Quill", "Ysolde Främling", "Xanthe Oxbow"]
OTHER = "Ulysses Tarn"
# Debian's SQLite zeroes what it deletes, which other builds do not.
KILLED_AFTER_DELETING = """
import os
from django.db import connection
from adminsite.groups.models import Group
from adminsite.upkeep import erasure
if connection.vendor == "sqlite":
    connection.cursor().execute("PRAGMA secure_delete = OFF")
erasure._wait_for_commands = lambda: os._exit(0)
erasure.erase_group(Group.objects.get(), "test")
"""
on_both = pytest.mark.parametrize("database", ["sqlite", "postgresql"])


def import_group(service, name, members):
    file = service.folder.with_name(f"{name}.txt")
    file.write_text("\n".join(members), "utf-8")
    return json.loads(service.manage("import_members", file, "--group", name, "--json"))


def sign_in(service, group):
    return [
        service.login(each["name"], group=group["code"], pin=each["pin"])
        for each in group["members"]
    ]


def start(service, group, pupils):
    service.manage("start_game", "--room", group["code"])
    for pupil in pupils:
        pupil.until("start_game")


def hold_lessons(service):
    """One ended race, one that is running, and a solo game. Gives the group and its pupils."""
    group = import_group(service, "4a", ERASED)
    pupils = first, second, third = sign_in(service, group)
    start(service, group, pupils)
    first.play(first.answers())
    second.play(second.answers()[:3])
    service.manage("end_game", "--room", group["code"])
    third.create_room("solo")
    third.do("start")
    third.play(third.answers()[:2])
    third.do("save_game")
    start(service, group, [first, second])
    second.play(second.answers()[:1])
    return group, pupils


def files_of(service):
    """With PostgreSQL, the files of its tables and indexes too."""
    files = [*service.folder.rglob("*"), service.folder.with_name(service.folder.name + ".log")]
    if url := service.environment.get("DATABASE_URL"):
        with psycopg.connect(url, autocommit=True) as database:
            database.execute("CHECKPOINT")
            (folder,) = database.execute("SHOW data_directory").fetchone()
            ours = "SELECT pg_relation_filepath(oid) FROM pg_class WHERE oid >= 16384"
            files += [Path(folder, path) for (path,) in database.execute(ours) if path]
    return [file for file in files if file.is_file()]


def found_in_files(service, names):
    stored = b"".join(file.read_bytes() for file in files_of(service)).lower()
    words = (word for name in names for word in name.split())
    spellings = {word: (word.encode(), json.dumps(word)[1:-1].encode()) for word in words}
    return {word for word, forms in spellings.items() if any(f.lower() in stored for f in forms)}


def is_finished(service):
    return service.query("SELECT id FROM upkeep_erasure") == []


@on_both
def test_no_name_is_left_and_other_classes_play_on(own_service):
    service = own_service
    others = import_group(service, "4b", [OTHER])
    (other,) = sign_in(service, others)
    start(service, others, [other])
    other.play(other.answers()[:1])
    group, pupils = hold_lessons(service)
    (room_id,) = service.query(f"SELECT id FROM rooms_room WHERE code = '{group['code']}'")[0]
    Admin(service).post(f"rooms/room/{room_id}/announce/", text=f"Well done, {ERASED[0]}")
    pupils[0].until("announcement")
    assert len(found_in_files(service, ERASED)) == 6

    assert "3 members" in service.manage("erase_group", group["code"].lower(), "--yes")

    assert found_in_files(service, ERASED) == set()
    assert found_in_files(service, [OTHER]) == set(OTHER.split())
    for pupil in pupils:
        pupil.until("disconnect")
        assert service.connect().ask("login", token=pupil.token) == "bad_token"
    assert service.matches() == []
    assert len(service.query("SELECT DISTINCT room_id FROM store_journalentry")) == 1
    other.play(other.answers()[1:])
    service.kill()
    service.start()
    assert found_in_files(service, ERASED) == set()
    assert [match["standings"][0]["name"] for match in service.matches()] == [OTHER]
    service.manage("verify")


def test_the_admin_erases_what_a_kill_left_in_the_log(own_service):
    group, _ = hold_lessons(own_service)
    own_service.kill()
    admin = Admin(own_service.start())
    (group_id,) = own_service.query("SELECT id FROM groups_group")[0]
    assert "3 members are erased" in admin.get(f"groups/group/{group_id}/erase/")
    page = admin.post(f"groups/group/{group_id}/erase/")
    assert notices(page) == ["Erased the group and 3 members."]
    assert found_in_files(own_service, ERASED) == set()
    assert own_service.connect().ask("get_group", code=group["code"]) == "no_such_room"


def test_it_needs_no_service(own_service):
    group, _ = hold_lessons(own_service)
    own_service.kill()
    own_service.manage("erase_group", group["code"], "--yes")
    assert found_in_files(own_service, ERASED) == set()
    assert is_finished(own_service)
    own_service.start().manage("verify")


def test_a_reader_in_the_way_is_reported_and_the_service_finishes_later(make_service):
    service = make_service()
    group = import_group(service, "4a", ERASED)
    with closing(sqlite3.connect(service.folder / "ninefold.sqlite3")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players_player").fetchall()
        done = service.run("sudoku-manage", "erase_group", group["code"], "--yes")
        assert done.returncode == 1
        assert "may still hold the names" in done.stderr
        reader.rollback()  # it stays open, or closing it would empty the log
        service.start()
        wait_for(lambda: is_finished(service))
        assert found_in_files(service, ERASED) == set()


@on_both
def test_the_next_start_finishes_an_erasure_that_was_killed(own_service):
    hold_lessons(own_service)
    own_service.kill()
    own_service.manage("shell", "--no-imports", "-c", KILLED_AFTER_DELETING)
    assert not is_finished(own_service)
    assert found_in_files(own_service, ERASED)
    own_service.start()
    wait_for(lambda: is_finished(own_service))
    assert found_in_files(own_service, ERASED) == set()


def test_nothing_is_erased_by_a_slip(make_service):
    service = make_service()
    code = import_group(service, "4a", ERASED)["code"]
    assert "add --yes" in service.run("sudoku-manage", "erase_group", code).stderr
    assert "no group" in service.run("sudoku-manage", "erase_group", "4a", "--yes").stderr
    assert len(service.query("SELECT id FROM groups_member")) == 3
