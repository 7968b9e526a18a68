"""Starting and stopping the real service, as an operator does."""

import os
import re
import signal
import sqlite3
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest

from tests.support.admin import Admin
from tests.support.service import Service, wait_for
from tests.support.tls import key_and_certificate
from twisted_server.net import addresses
from twisted_server.net.django_pages import ADMIN_THREADS
from twisted_server.net.socket_link import LINGER_S
from twisted_server.tap import Options

TWISTD = ("twistd", "-n", "--pidfile=", "sudoku")


def one_line(done):
    assert done.returncode != 0
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


def test_the_first_start_makes_everything_and_shows_the_password_once(tmp_path):
    service = Service(tmp_path / "new", SUDOKU_ADMIN_PASSWORD="")
    try:
        service.start(["ninefold"])
        password = re.search(r"Password: (\S+)", service.log)[1]
        assert "Starter" in Admin(service, password).get("banks/bank/")
        assert (service.folder / "secret_key").stat().st_mode & 0o077 == 0
        assert service.stop(signal.SIGINT) == 0
        service.start(["ninefold"])
        Admin(service, password)
    finally:
        service.finish()
    assert service.log.count("Password") == 1
    assert (
        service.log.count(f"{service.http}/admin/") == service.log.count(str(service.folder)) == 2
    )


def test_only_the_first_start_at_a_desktop_opens_the_admin(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >>{opened}\n')
    browser.chmod(0o755)
    service = Service(tmp_path / "new", BROWSER=browser, DISPLAY=":0")
    for name in ("SSH_CONNECTION", "SUDOKU_ADMIN_PASSWORD"):
        service.environment.pop(name, None)
    service.pick_http_port()
    for _ in range(2):
        screen, terminal = os.openpty()
        service.process = service.spawn("ninefold", *service.endpoints, stdout=terminal)
        try:
            wait_for(lambda: service.is_healthy() and opened.exists())
        finally:
            service.stop()
            os.close(screen), os.close(terminal)
    assert opened.read_text().split() == [f"http://127.0.0.1:{service.http_port}/admin/"]


def test_a_lost_password_is_replaced_even_after_guesses_have_locked_the_login(own_service):
    with pytest.raises(urllib.error.HTTPError, match="429"):
        for _ in range(20):
            with suppress(AssertionError):
                Admin(own_service, "a guess")
    Admin(own_service, own_service.manage("reset_password").split()[-1])
    refused = own_service.run("sudoku-manage", "reset_password", "teacher")
    assert "no user teacher. There are: admin." in one_line(refused)


def test_select_is_given_no_more_sockets_than_it_can_watch(make_service):
    service = make_service().start(("twistd", "--reactor=select", *TWISTD[1:]))
    wait_for(lambda: "select reactor leaves room" in service.log)
    assert int(re.search(r"room for only ([\d,]+) players", service.log)[1].replace(",", "")) < 1024


def test_the_games_page_does_not_wait_for_the_admin(own_service):
    admins = ThreadPoolExecutor(ADMIN_THREADS + 2)
    logged_in = Admin(own_service)
    with admins, closing(sqlite3.connect(own_service.folder / "ninefold.sqlite3")) as database:
        database.execute("BEGIN IMMEDIATE")  # every change in the admin now waits
        saves = [
            admins.submit(logged_in.post, "banks/bank/add/", name=f"Bank {number}")
            for number in range(ADMIN_THREADS + 2)
        ]
        wait_for(lambda: own_service.metrics()["ninefold_http_connections"] > len(saves))
        assert fetch(own_service, "/r/main")[0] == 200
        assert not any(save.done() for save in saves)
        database.rollback()


def test_it_runs_as_a_daemon(make_service, tmp_path):
    service = make_service()
    done = service.run("twistd", "sudoku", *service.endpoints)
    assert done.returncode == 0
    daemon = psutil.Process(int((tmp_path / "twistd.pid").read_text()))
    try:
        service.read_ports(done.stdout)
        ada = service.login("Ada", "ws")
        service.manage("start_game", "--room", "main")
        ada.expect("countdown")
        assert "Another Ninefold" in one_line(service.run("ninefold", "--tcp", 0, "--http", 0))
    finally:
        daemon.terminate()
    assert ada.expect("disconnect")["reason"] == "shutdown"
    wait_for(lambda: not (tmp_path / "twistd.pid").exists())
    assert "Traceback" not in (tmp_path / "twistd.log").read_text()


def test_a_port_in_use_gets_one_line(service, make_service):
    done = make_service().run(*TWISTD, "--tcp", 0, "--http", service.http_port)
    assert one_line(done).startswith(f"Port {service.http_port} is in use")


@pytest.mark.parametrize(
    ("environment", "arguments", "cause"),
    [
        ({}, ["--tcp", "pigeon:7"], "--tcp pigeon:7"),
        ({}, ["--tcp", "99999"], "--tcp"),
        ({}, ["--colour"], "--colour"),
        ({"SUDOKU_PUBLIC_URL": "example.org"}, [], "SUDOKU_PUBLIC_URL"),
        ({"SUDOKU_PUBLIC_URL": "https://example.org/admin/sudoku"}, [], "begin with /admin"),
        ({"SUDOKU_PUBLIC_URL": "https://example.org/a b"}, [], "path may hold only"),
        ({"SUDOKU_PUBLIC_URL": "https://example.org:99999"}, [], "SUDOKU_PUBLIC_URL"),
        ({"SUDOKU_PUBLIC_URL": "https://example.org:99999"}, [], "Port out of range"),
        ({"SUDOKU_UNSENT_BYTES": "lots"}, [], "SUDOKU_UNSENT_BYTES"),
        ({"SUDOKU_DATA": os.devnull}, [], "data folder"),
        ({"DATABASE_URL": "mysql://me:secret@localhost/db"}, [], "DATABASE_URL"),
    ],
)
def test_a_bad_set_up_gets_one_line(make_service, environment, arguments, cause):
    line = one_line(make_service(**environment).run("ninefold", "--http", 0, *arguments))
    assert cause in line and "secret" not in line


def test_a_damaged_or_newer_database_is_left_as_it_is(make_service):
    service = make_service()
    path = service.folder / "ninefold.sqlite3"
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'rooms', '9999_later', 0)")
    assert "newer version" in one_line(service.run("ninefold", *service.endpoints))
    path.write_bytes(b"not a database" * 100)
    assert "not a database" in one_line(service.run("ninefold", *service.endpoints))
    assert path.read_bytes() == b"not a database" * 100


def fetch(service, path, **headers):
    try:
        request = urllib.request.Request(service.http + path, headers=headers)
        with urllib.request.urlopen(request, timeout=30) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


def test_static_files_are_served_with_debug_off(service):
    assert fetch(service, "/static/admin/css/base.css")[0] == 200
    status, page = fetch(service, "/nothing")
    assert (status, "DEBUG" in page) == (404, False)


def test_the_public_url_decides_which_host_is_served(make_service, service):
    status, page = fetch(service, "/admin/login/", Host="sudoku.example.org")
    assert (status, "SUDOKU_PUBLIC_URL" in page) == (400, True)
    public = make_service(SUDOKU_PUBLIC_URL="https://sudoku.example.org/")
    public.pick_http_port()
    public.start()
    assert "https://sudoku.example.org/admin/" in public.log
    assert fetch(public, "/admin/login/", Host="sudoku.example.org")[0] == 200


def test_a_body_that_is_too_large_is_refused_before_it_is_sent(service):
    assert fetch(service, "/admin/login/", **{"Content-Length": str(2**30)})[0] == 413


def test_players_need_no_threads(service):
    before = psutil.Process(service.process.pid).num_threads()
    for number in range(30):
        service.login("Ada", "ws" if number % 2 else "tcp", room=None)
    assert psutil.Process(service.process.pid).num_threads() == before


@pytest.mark.parametrize(
    ("arguments", "endpoint"),
    [
        ([], "tcp:4000:interface=127.0.0.1"),
        (["--lan"], "tcp:4000"),
        (["--tcp", "4100"], "tcp:4100:interface=127.0.0.1"),
        (["--lan", "--tcp", "unix:game.sock"], "unix:game.sock"),
    ],
)
def test_only_lan_opens_a_port_to_the_network(arguments, endpoint):
    options = Options()
    options.parseOptions(arguments)
    assert options.endpoint("tcp", 4000) == endpoint


def test_the_address_to_share_is_a_real_private_one(monkeypatch):
    from ifaddr import IP, Adapter

    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "en1": "169.254.1.1", "wl0": "192.168.1.7"}
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert list(addresses.lan_addresses()) == ["192.168.1.7", "172.17.0.1"]


def test_on_windows_a_virtual_adapter_is_known_by_its_description(monkeypatch):
    from ifaddr import IP, Adapter

    found = {
        "Hyper-V Virtual Ethernet Adapter": "172.28.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "TAP-Windows Adapter V9": "10.8.0.2",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.7",
    }
    adapters = [Adapter("{4D36E972}", name, [IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert next(iter(addresses.lan_addresses())) == "192.168.1.7"


def test_tls_serves_both_transports_and_ends_cleanly(make_service, tmp_path):
    pem = tmp_path / "localhost.pem"
    pem.write_bytes(key_and_certificate("localhost"))
    service = make_service()
    endpoint = f"ssl:0:interface=127.0.0.1:privateKey={pem}"
    server = service.spawn("ninefold", "--tcp", endpoint, "--http", endpoint)
    try:
        greeting = "".join(server.stdout.readline() for _ in range(5))
        port = re.search(r"https://localhost:(\d+)", greeting)[1]
        urls = [
            "--url",
            f"wss://localhost:{port}/ws",
            "--url",
            re.search(r"tls://\S+", greeting)[0],
        ]
        assert "certificate" in one_line(service.run("sudoku-bots", "play", *urls[:2]))
        service.environment["SSL_CERT_FILE"] = str(pem)
        assert service.run("sudoku-bots", "sync", "--seconds", 1, *urls).returncode == 0
        time.sleep(LINGER_S + 0.5)
    finally:
        server.terminate()
    assert "Traceback" not in server.communicate(timeout=60)[1]
