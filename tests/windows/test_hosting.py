import csv
import http.client
import io
import signal

import pytest

from tests.support.admin import Admin
from tests.support.puzzles import as_line, samples
from tests.support.service import Service, wait_for
from tests.test_hosting import host_a_race
from tests.windows import wine

pytestmark = pytest.mark.windows

SOCKETS_OF_A_BROWSER = 6


class WindowsService(Service):
    def start(self, command=("ninefold",)):
        return super().start(command)

    def stop(self, sig=signal.SIGINT):
        """Wine turns this signal into Ctrl-C."""
        return super().stop(sig)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with WindowsService(tmp_path_factory.mktemp("windows") / "Dane Łukasza", wine.BIN) as service:
        yield service


@pytest.fixture(autouse=True)
def hang_up(service):
    yield
    service.hang_up()


def test_bots_on_both_transports_race_on_an_imported_puzzle(service):
    host_a_race(service)


def test_the_servers_own_bots_play_and_a_csv_keeps_every_letter(service):
    person = service.login("Łukasz", "ws", room=None)
    person.create_room(kind="4x4")
    person.do("add_bot", skill="instant")
    person.do("start")
    assert person.expect("end_game")["standings"][0]["bot"]
    exported = service.spawn("sudoku-manage", "export_matches", "--format", "csv")
    raw = exported.stdout.buffer.read()
    assert (exported.wait(), b"\r" in raw) == (0, False)
    assert "Łukasz" in [row["name"] for row in csv.DictReader(io.StringIO(raw.decode()))]


def test_a_hint_leads_to_a_right_digit(service):
    person = service.login("Ada", room=None)
    person.create_room("solo")
    person.do("start")
    [(cell, value), *_] = person.do("hint")["hint"]["steps"][-1]["placements"]
    assert {"cell": cell, "value": value} in [
        {name: move[name] for name in ("cell", "value")} for move in person.answers()
    ]


def test_the_admin_imports_and_generates_in_the_background(service):
    admin = Admin(service)
    admin.post("banks/job/import/", bank="Łódź", text=as_line(samples(difficulty="medium")[0]))
    wait_for(lambda: "Imported 1 puzzle into Łódź" in admin.get(admin.path))
    assert "2 " in service.manage("generate_puzzles", "--bank", "Łódź", "--count", 2)
    assert len(service.manage("export_puzzles", "--bank", "Łódź", "--format", "lines").split()) == 3


def test_120_browsers_connections_and_1000_players_are_served_at_once(service):
    connections = [
        http.client.HTTPConnection("127.0.0.1", service.http_port, timeout=60)
        for _ in range(120 * SOCKETS_OF_A_BROWSER)
    ]
    try:
        for connection in connections:
            connection.request("GET", "/")
        pages = [connection.getresponse().read() for connection in connections]
        assert all(b"Ninefold" in page for page in pages)
        assert service.metrics()["ninefold_http_connections"] >= len(connections)
    finally:
        for connection in connections:
            connection.close()
    crowd = ["--rooms", 50, "--players", 20, "--rate", 0.1, "--seconds", 5, "--patience", 60]
    load = service.run("sudoku-bots", "load", "--url", service.url("ws"), *crowd, "--processes", 1)
    assert load.returncode == 0, load


def test_a_stopped_stress_test_has_a_report(service):
    admin, moves = Admin(service), service.metrics()["ninefold_moves_total"]
    admin.post("stress/stresstest/add/", rooms=1, players=2, rate=5, seconds=300, transport="tcp")
    report = admin.path
    wait_for(lambda: service.metrics()["ninefold_moves_total"] > moves + 30)
    admin.post(report.replace("change", "stop"))
    wait_for(lambda: "Stopped after" in admin.get(report))


def test_a_port_in_use_gets_one_line(service, tmp_path):
    second = WindowsService(tmp_path / "data", wine.BIN)
    refused = second.run("ninefold", *service.endpoints)
    assert refused.stderr.startswith(f"Port {service.tcp_port} is in use.")


def test_a_backup_is_restored_after_ctrl_c_and_a_game_outlasts_a_kill(service, tmp_path):
    person = service.login("Ada", room=None)
    code = person.create_room()
    person.do("start")
    first, second, *_ = person.answers()
    person.do("change_cell", **first)
    service.manage("backup", backup := tmp_path / "kopia zapasowa.zip")
    person.do("change_cell", **second)
    service.kill()
    person = service.start().login(token=person.token, room=code)
    assert person.grid()[second["cell"]] == second["value"]

    assert service.stop() == 0
    assert person.expect("disconnect")["reason"] == "shutdown"
    service.manage("restore", backup)
    service.manage("verify")
    grid = service.start().login(token=person.token, room=code).grid()
    assert (grid[first["cell"]], grid[second["cell"]]) == (first["value"], 0)
