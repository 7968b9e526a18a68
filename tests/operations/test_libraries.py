"""What we assume of libraries and of the programs around us."""

import re
import signal
import socket
import sqlite3
import ssl
import tomllib
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from adminsite.config import databases
from tests.support.service import Service, wait_for
from tests.support.tls import key_and_certificate
from twisted_server.service.runtime.limits import Limits

PROJECT = Path(__file__).parents[2]

# Twisted offers HTTP/2 wherever `h2` can be imported.
AS_IF_WITH_H2 = """
from twisted.web import http
http.H2_ENABLED = True
from twisted_server.foreground import main
main()
"""


def test_tls_offers_only_the_http_that_we_speak(make_service, tmp_path):
    (pem := tmp_path / "localhost.pem").write_bytes(key_and_certificate("localhost"))
    tls = ssl.create_default_context(cafile=pem)
    tls.set_alpn_protocols(["h2", "http/1.1"])
    options = "--tcp", 0, "--http", f"ssl:0:interface=127.0.0.1:privateKey={pem}"
    with make_service().spawn("python", "-c", AS_IF_WITH_H2, *options) as server:
        try:
            greeting = server.stdout.readline() + server.stdout.readline()
            port = int(re.search(r"https://localhost:(\d+)", greeting)[1])
            line = socket.create_connection(("127.0.0.1", port), timeout=30)
            with tls.wrap_socket(line, server_hostname="localhost") as secure:
                assert secure.selected_alpn_protocol() == "http/1.1"
        finally:
            server.kill()


@pytest.mark.parametrize("name", ["Twisted", "autobahn", "txredisapi"])
def test_a_library_whose_private_parts_we_use_is_kept_to_the_release_we_test(name):
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    required = map(
        Requirement, project["dependencies"] + project["optional-dependencies"]["cluster"]
    )
    here = [each for each in required if not each.marker or each.marker.evaluate()]
    (allowed,) = (each.specifier for each in here if each.name == name)
    tested = Version(version(name))
    assert tested in allowed and f"{tested.major}.{tested.minor + 1}" not in allowed


def test_haproxy_waits_longer_than_a_client_may_take_to_log_in():
    settings = (PROJECT / "deploy/haproxy.cfg").read_text()
    timeouts = re.findall(r"timeout (?:client|server|tunnel) (\d+)s", settings)
    assert len(timeouts) == 3 and min(map(int, timeouts)) > Limits().login_timeout_s


def test_a_second_signal_to_stop_is_no_error(own_service):
    own_service.login("Ada")
    file = own_service.folder / "ninefold.sqlite3"
    with closing(sqlite3.connect(file, timeout=30)) as holder:
        holder.execute("BEGIN IMMEDIATE")  # so that the stop takes a while
        own_service.process.terminate()
        wait_for(lambda: "Received SIGTERM" in own_service.log)
        own_service.process.send_signal(signal.SIGTERM)
        wait_for(lambda: own_service.log.count("Received SIGTERM") == 2)
    own_service.process.wait(60)
    own_service.check_log()


def opened_as_django_does(file):
    connection = sqlite3.connect(file, isolation_level=None)
    connection.executescript(databases.sqlite(file)["OPTIONS"]["init_command"])
    return closing(connection)


def test_sqlite_is_asked_for_the_sync_that_macos_needs(tmp_path):
    with opened_as_django_does(tmp_path / "new") as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_only_the_service_checkpoints_and_it_cuts_the_log_back(make_service):
    service = make_service()
    file, log = service.folder / "ninefold.sqlite3", service.folder / "ninefold.sqlite3-wal"
    size = file.stat().st_size
    with opened_as_django_does(file) as other:
        other.execute("CREATE TABLE ballast AS SELECT zeroblob(20000000)")
        assert file.stat().st_size == size and log.stat().st_size > 20_000_000
        service.start()
        wait_for(lambda: log.stat().st_size < 20_000_000 < file.stat().st_size)


def test_the_service_works_through_pgbouncer(postgres_url, pgbouncer, tmp_path):
    with Service(tmp_path / "data", DATABASE_URL=pgbouncer.in_front_of(postgres_url)) as service:
        service.login("Ada")
        service.manage("verify")


@pytest.mark.parametrize(("options", "idle"), [("", "10"), ("-c%20tcp_keepalives_idle%3D99", "99")])
def test_postgresql_is_asked_to_notice_a_vanished_node(postgres_url, tmp_path, options, idle):
    service = Service(tmp_path / "data", DATABASE_URL=f"{postgres_url}?options={options}")
    ask = "print(connection.cursor().execute('SHOW tcp_keepalives_idle').fetchone()[0])"
    said = service.manage("shell", "-v0", "-c", f"from django.db import connection; {ask}")
    assert said.strip() == idle
