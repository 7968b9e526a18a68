"""Starting on PostgreSQL, and what the operator is told when that cannot be done."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import psycopg
import pytest

from adminsite.config import environment
from adminsite.config.environment import SetupError
from tests.support.admin import Admin
from tests.support.service import Service, wait_for
from tests.test_starting import one_line

GOOD = "postgresql://me:secret@127.0.0.1/games"


@pytest.mark.parametrize(
    ("database_url", "redis_url", "cause"),
    [
        ("sqlite:///secret", "", "DATABASE_URL must look like"),
        ("postgres://me:secret@127.0.0.1", "", "DATABASE_URL must look like"),
        ("postgres://me:secret@127.0.0.1:port/games", "", "DATABASE_URL must look like"),
        ("postgres://me:12/secret@127.0.0.1/games", "", "percent-encoded"),
        ("postgres://me:secret@[::1/games", "", "DATABASE_URL must look like"),
        ("", "redis://:secret@127.0.0.1", "several nodes need PostgreSQL"),
        (GOOD, "http://:secret@127.0.0.1", "REDIS_URL must look like"),
        (GOOD, "redis://127.0.0.1/secret", "REDIS_URL must look like"),
        (GOOD, "unix://", "REDIS_URL must look like"),
    ],
)
def test_a_bad_url_is_not_repeated(monkeypatch, database_url, redis_url, cause):
    monkeypatch.setenv("DATABASE_URL", database_url)
    monkeypatch.setenv("REDIS_URL", redis_url)
    with pytest.raises(SetupError, match=cause) as refusal:
        environment.database_url(), environment.redis_url()
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("module", ["psycopg", "dj_database_url", "txredisapi", "redis"])
def test_a_missing_client_names_the_extra(monkeypatch, module):
    monkeypatch.setenv("DATABASE_URL", GOOD)
    monkeypatch.setenv("REDIS_URL", "unix:///run/redis.sock")
    assert environment.redis_url()
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(SetupError, match=rf"{module} is not installed.*\[cluster\]"):
        environment.redis_url()


def test_a_database_that_cannot_be_used_gets_one_line(postgres, tmp_path):
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as server:
        server.execute("CREATE DATABASE latin ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for url, cause in [
            (f"postgres://me:secret@127.0.0.1:{deaf.getsockname()[1]}/games", "refused"),
            (postgres.url("latin").replace(postgres.password, "secret"), "password authentication"),
            (postgres.url("absent"), "does not exist"),
            (postgres.url("latin"), "must be UTF8"),
        ]:
            service = Service(tmp_path / "data", DATABASE_URL=url)
            line = one_line(service.run("ninefold", *service.endpoints))
            assert cause in line and "on PostgreSQL at 127.0.0.1" in line
            assert "secret" not in line and postgres.password not in line


def test_processes_that_start_together_migrate_and_furnish_once(make_database, tmp_path):
    url = make_database(empty=True)
    nodes = [Service(tmp_path / folder, DATABASE_URL=url) for folder in ("one", "one", "two")]
    start = "from adminsite import installation as i; i.prepare(); print(i.create_first_admin())"
    for node in nodes:
        del node.environment["SUDOKU_ADMIN_PASSWORD"]
    with ThreadPoolExecutor() as pool:
        said = list(pool.map(lambda node: node.run("python", "-c", start).stdout.strip(), nodes))
    assert all(said) and said.count("None") == 2
    for table in ("banks_bank", "rooms_room", "auth_user"):
        assert nodes[0].query(f"SELECT count(*) FROM {table}") == [(1,)]
    assert not list(tmp_path.glob("*/*.sqlite3"))


def test_the_admin_outlasts_a_restart_and_keeps_no_connection(make_service, postgres):
    service = make_service(database="postgresql").start()
    ours = (
        "SELECT pid FROM pg_stat_activity "
        "WHERE datname = current_database() AND application_name = 'ninefold'"
    )
    without_admin = len(service.query(ours))
    admin = Admin(service)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(admin.get, ["rooms/room/"] * 12))
    wait_for(lambda: len(service.query(ours)) <= without_admin, "the admin's connections to end")
    postgres.stop()
    try:
        with pytest.raises(HTTPError, match="503"):
            admin.get("rooms/room/")
    finally:
        postgres.start()
    assert "Starter" in admin.get("banks/bank/")


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
def test_a_stale_sqlite_file_is_neither_backed_up_nor_restored(
    make_service, tmp_path, command, tool
):
    service, file = make_service(DATABASE_URL=GOOD), tmp_path / "backup.zip"
    assert tool in one_line(service.run("sudoku-manage", command, file))
    assert not file.exists()
