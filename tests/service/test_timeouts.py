import pytest

from tests.service.rig import Rig
from twisted_server.service.runtime.limits import BadLimit, Limits


def test_a_connection_has_30_seconds_to_log_in():
    rig = Rig()
    link = rig.connect()
    link.send("login", name="")
    rig.wait(29.9)
    assert link.ending is None
    rig.wait(0.4)
    assert (link.last("disconnect")["reason"], link.ending) == ("timeout", "closed")


def test_keep_alives_come_every_5_seconds_and_an_id_may_wait_for_10():
    rig = Rig()
    ben, ada = rig.login("Ben"), rig.login()
    ada.echo = False
    rig.wait(14.5)
    ada.send("keep_alive", id=2)
    ada.send("keep_alive", id=99)
    assert [each["id"] for each in ada.heard if each["type"] == "keep_alive"] == [1, 2]
    assert ada.ending is None
    rig.wait(0.5)
    assert ada.last("disconnect")["reason"] == ben.last("player_leave")["reason"] == "timeout"


def test_the_round_trip_is_the_ping():
    rig = Rig()
    ada = rig.login()
    ada.echo = False
    rig.wait(6)
    sent = ada.last("keep_alive")
    ping_ms = rig.core.runtime.clock.now() - sent["server_time"]
    ada.send("keep_alive", id=sent["id"])
    ada.send("get_players")
    rig.wait()
    assert ada.last("players")["players"][0]["ping_ms"] == ping_ms > 1000


def test_keep_alives_do_not_wait_for_a_commit():
    rig = Rig()
    ada = rig.login()
    rig.database.delay_s = lambda: 100
    rig.wait(2)
    ada.take()
    ada.send("get_players")
    ada.echo = False
    rig.wait(4)
    assert [each["type"] for each in ada.heard] == ["keep_alive"]


def test_output_that_awaits_a_commit_counts_as_unsent():
    rig = Rig(unsent_bytes=10_000)
    ada, _ = rig.playing()
    ada.take()
    for _ in range(40):
        ada.send("get_grid")
    rig.wait()
    assert (ada.ending, ada.heard) == ("aborted", [])


def test_limits_come_from_the_environment():
    chosen = {"SUDOKU_MESSAGE_BYTES": "100", "SUDOKU_LOGIN_TIMEOUT_S": "0.5"}
    assert Limits.from_environment(chosen) == Limits(message_bytes=100, login_timeout_s=0.5)


@pytest.mark.parametrize("text", ["soon", "0", "-1", "nan", "inf"])
def test_a_bad_limit_is_named(text):
    with pytest.raises(BadLimit, match="SUDOKU_LOGIN_TIMEOUT_S must be a number above 0"):
        Limits.from_environment({"SUDOKU_LOGIN_TIMEOUT_S": text})
