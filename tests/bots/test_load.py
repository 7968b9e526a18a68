"""`sudoku-bots load`, as a process, against the real service."""

import json
import os
import signal
import socket
import sys
import time
from contextlib import contextmanager

import pytest

from bots import cli
from tests.support.service import Service, wait_for

PAUSE_S = 0.5
FULL = 'ninefold_disconnects_total{reason="server_full"}'


def options(service, text):
    return ["load", "--url", service.url("tcp"), "--url", service.url("ws"), *text.split()]


@contextmanager
def loading(service, text):
    arguments = options(service, f"{text} --progress --json")
    with service.spawn("sudoku-bots", *arguments, start_new_session=True) as load:
        try:
            yield load
        finally:
            load.kill()


def measured_share(load, above=0):
    said = (json.loads(line).get("progress", 0) for line in load.stdout)
    return next(share for share in said if share > above)


def final_report(load):
    report = json.loads(load.stdout.readlines()[-1])
    assert load.stderr.read() == ""
    return load.wait(), report


def test_two_processes_on_both_transports_count_what_the_server_counts(own_service):
    arguments = "--rooms 1 --players 6 --rate 10 --seconds 1 --ramp 0.2 --processes 2 --json"
    done = own_service.run("sudoku-bots", *options(own_service, arguments))
    text, _, last_line = done.stdout.rstrip().rpartition("\n")
    report = json.loads(last_line)

    assert (done.returncode, report["processes"], report["lost"], report["errors"]) == (0, 2, 0, 0)
    assert report["moves"] + report["unsent"] == 60
    assert report["moves"] == report["acked"] == own_service.metrics()["ninefold_moves_total"]
    assert report["acked"] == sum(band["ack"] for band in report["bands"])
    assert report["acked"] / 2 < report["seen"] <= report["acked"]
    assert 0 < report["ack_p50_ms"] <= report["ack_p99_ms"] <= report["ack_max_ms"]
    assert f"{report['seen_p99_ms']:,.1f}" in text and "##" in text and report["verdict"] in text
    wait_for(lambda: own_service.log.count("has left: quit") == 6, "their goodbyes")


def test_a_generator_that_is_held_up_counts_from_when_moves_were_due_and_says_so(service):
    with loading(service, "--rooms 1 --players 2 --rate 20 --seconds 100") as load:
        share = measured_share(load)
        os.killpg(load.pid, signal.SIGSTOP)
        time.sleep(PAUSE_S)
        os.killpg(load.pid, signal.SIGCONT)
        measured_share(load, above=share + 2 * PAUSE_S / 100)
        os.killpg(load.pid, signal.SIGINT)
        status, report = final_report(load)

    assert (status, report["stopped"], report["generator_behind"]) == (0, True, True)
    assert "generator itself fell behind" in report["verdict"]
    assert report["ack_max_ms"] >= report["late_max_ms"] > PAUSE_S * 1000 / 2


def test_a_small_server_is_waited_for_and_its_refusals_and_its_death_fail_the_run(make_service):
    service = make_service(SUDOKU_CONNECTIONS=2, SUDOKU_MESSAGES_PER_S=2, SUDOKU_MESSAGE_BURST=20)
    service.start().login("Ada")
    with loading(service, "--rooms 1 --players 2 --rate 50 --seconds 100 --patience 60") as load:
        wait_for(lambda: service.metrics()[FULL], "a login to be turned away")
        service.hang_up()
        measured_share(load, above=0.003)
        wait_for(lambda: service.metrics()['ninefold_refusals_total{code="rate_limited"}'] > 9)
        service.kill()
        status, report = final_report(load)

    refused = report["refusals"]["rate_limited"]
    assert (status, report["drops"], report["errors"]) == (1, {"connection_lost": 2}, refused + 2)
    assert report["turned_away"] and report["lost"]
    assert report["acked"] + refused + report["lost"] == report["moves"] == 10_000
    assert "did not carry" in report["verdict"] and "SUDOKU_MESSAGES_PER_S" in report["verdict"]


def test_an_unreachable_server_is_one_line(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        done = Service(tmp_path / "none").run("sudoku-bots", "load", "--url", url, "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert done.stderr.startswith(f"Cannot reach {url}")


@pytest.mark.parametrize(
    "option",
    [
        *("--rooms=0", "--players=many", "--rate=0", "--rate=nan", "--seconds=1e308"),
        *("--ramp=-1", "--processes=0", "--patience=inf", "--url=http://127.0.0.1"),
    ],
)
def test_a_bad_option_is_named_in_one_line(monkeypatch, capsys, option):
    monkeypatch.setattr(sys, "argv", ["sudoku-bots", "load", option])
    monkeypatch.setattr(cli, "Load", lambda *_: pytest.fail("the option was accepted"))
    with pytest.raises(SystemExit, match="2"):
        cli.main()
    (line,) = capsys.readouterr().err.splitlines()
    name, value = option.split("=")
    assert f"{name}: '{value}' is not" in line
