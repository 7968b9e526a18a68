"""Stress tests from the admin. Only the last test here starts a process."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission, User
from django.utils import timezone

from adminsite.stress import running
from adminsite.stress.models import INTERRUPTED, StressTest
from adminsite.stress.target import own_urls
from tests.support.admin import Admin
from tests.support.service import wait_for

TESTS = "/admin/stress/stresstest/"
SMALL = {"rooms": 2, "players": 3, "rate": 5, "seconds": 1, "transport": "both"}
RECORDS = ["rooms_room", "players_player", "players_token", "history_match", "history_standing"]


@pytest.fixture(autouse=True)
def launched(monkeypatch):
    monkeypatch.setenv("SUDOKU_OWN_TCP_URL", "tcp://127.0.0.1:1")
    monkeypatch.setenv("SUDOKU_OWN_WS_URL", "ws://[::1]:1/ws")
    started = []
    monkeypatch.setattr(running, "start_command", lambda name, test: started.append(test))
    return started


def start(client, **changes):
    return client.post(f"{TESTS}add/", SMALL | changes, follow=True)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rooms": 0}, "greater than or equal to 1"),
        ({"rooms": 251}, "less than or equal to 250"),
        ({"seconds": 301}, "less than or equal to 300"),
        ({"rate": 21}, "less than or equal to 20"),
        ({"rate": "nan"}, "Enter a number"),
        ({"rooms": 3, "players": 667, "rate": 1}, "That is 2,001 players"),
        ({"rooms": 1, "players": 1001}, "That is 5,005 moves a second"),
        ({"transport": "udp"}, "Select a valid choice"),
    ],
)
@pytest.mark.sqlite_only
def test_a_test_out_of_bounds_is_refused_at_its_form(admin_client, launched, changes, cause):
    assert cause in start(admin_client, **changes).text
    assert not launched and not StressTest.objects.exists()


def test_a_test_goes_to_loopback_or_nowhere(admin_client, launched, monkeypatch):
    monkeypatch.setenv("SUDOKU_OWN_WS_URL", "ws://192.0.2.7/ws")
    assert own_urls() == {"tcp": ["tcp://127.0.0.1:1"]}
    assert "Select a valid choice" in start(admin_client, transport="ws").text
    monkeypatch.delenv("SUDOKU_OWN_TCP_URL")
    assert "No test can start from here" in start(admin_client, transport="tcp").text
    assert not launched


def test_one_runs_at_a_time_until_its_process_falls_silent(admin_client, launched):
    start(admin_client, rooms=250, players=8, rate=2.5, seconds=300)
    assert "only one runs at a time" in start(admin_client).text
    (first,) = launched
    StressTest.objects.update(heard_at=timezone.now() - timedelta(minutes=1))
    assert INTERRUPTED in admin_client.get(f"{TESTS}{first.pk}/change/").text
    start(admin_client)
    assert [test.status for test in StressTest.objects.order_by("pk")] == ["failed", "running"]
    assert len(launched) == 2


def test_a_reader_sees_a_report_as_text_but_can_neither_start_nor_stop(client, launched):
    test = StressTest.objects.create(summary="<i>refused")
    report, stop = f"{TESTS}{test.pk}/change/", f"{TESTS}{test.pk}/stop/"
    client.force_login(reader := User.objects.create(username="reader", is_staff=True))
    assert client.get(report).status_code == 403

    reader.user_permissions.add(Permission.objects.get(codename="view_stresstest"))
    for page in (client.get(report).text, client.get(TESTS).text):
        assert "&lt;i&gt;refused" in page and stop not in page
    assert start(client).status_code == client.post(stop).status_code == 403
    assert not launched and not StressTest.objects.get().stop_asked


def records(service):
    return {table: service.query(f"SELECT * FROM {table}") for table in RECORDS}


def test_a_stopped_test_reports_the_servers_count_and_clears_only_its_own_away(own_service):
    admin = Admin(own_service)
    own_service.login("Ada", bot=True)
    wait_for(lambda: records(own_service)["players_player"], "Ada's row")
    admin.post("stress/stresstest/add/", **SMALL | {"seconds": 300})
    report = admin.path
    wait_for(lambda: own_service.metrics()["ninefold_moves_total"], "the first move")
    during = records(own_service)
    assert (len(during["rooms_room"]), len(during["players_player"])) == (3, 7)

    admin.post(report.replace("change", "stop"))
    page = wait_for(lambda: "Run another" in (page := admin.get(report)) and page, "the report")
    moves = own_service.metrics()["ninefold_moves_total"]
    assert f'Moves</th><td class="number">{moves:,.0f}<' in page
    assert "Stopped after" in page and "Seen by another player" in page and "<progress" in page
    assert "still there" not in page

    after = records(own_service)
    assert ["main" in row for row in after["rooms_room"]] == [True]
    assert ["Ada" in row for row in after["players_player"]] == [True]
    assert len(after["players_token"]) == 1
    assert after["history_match"] == after["history_standing"] == []
