"""The real process is killed, stopped or kept from its database."""

import signal
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from tests.support.service import wait_for


def acknowledged(peer):
    return [each["seq"] for each in peer.heard if each["type"] == "ack" and each["seq"] > 1000]


def test_kill_9_with_moves_in_flight_loses_none_that_was_acknowledged(own_service):
    service = own_service
    peers = []
    for _ in range(2):
        master = service.login("Ada", "tcp", room=None)
        code = master.create_room(kind="16x16", sudokus=10)
        peers += [master, service.login("Ben", "ws", room=code)]
        master.do("start")
        peers[-1].expect("clock")
    plans = [dict(enumerate((m for s in range(10) for m in p.answers(s)), 1001)) for p in peers]

    def keep_moving(peer, plan, killed):
        first = peer.entry.get("snapshot", {}).get("last_seq") or 1000
        for seq in range(first + 1, first + 300):
            peer.send("change_cell", seq=seq, **plan[seq])
            if killed.wait(0.002):
                return

    in_flight = 0
    for moves_before_the_kill in (20, 45, 70):
        killed = threading.Event()
        threads = [
            threading.Thread(target=keep_moving, args=(*each, killed))
            for each in zip(peers, plans, strict=True)
        ]
        for thread in threads:
            thread.start()
        wait_for(lambda: all(len(acknowledged(p)) >= moves_before_the_kill for p in peers))  # noqa: B023
        service.kill()
        in_flight += sum(thread.is_alive() for thread in threads)
        killed.set()
        for peer in peers:
            peer.expect_closed()
        service.start()
        returned = [service.login(token=peer.token) for peer in peers]
        for before, after, plan in zip(peers, returned, plans, strict=True):
            snapshot = after.entry["snapshot"]
            assert snapshot["last_seq"] >= max(acknowledged(before))
            for seq, move in plan.items():
                held = snapshot["grids"][move["sudoku"]][move["cell"]]
                assert held == (move["value"] if seq <= snapshot["last_seq"] else 0)
        peers = returned
    assert in_flight


@pytest.mark.parametrize("sig", [signal.SIGKILL, signal.SIGTERM])
def test_a_game_goes_on_after_a_restart_and_the_downtime_is_given_back(own_service, sig):
    service = own_service
    ada = service.login("Ada", room=None)
    ben = service.login("Ben", "ws", room=ada.create_room(kind="4x4"))
    start = ada.do("start")["start_game"]
    service.stop(sig)
    for peer in (ada, ben):
        said = [each["reason"] for each in peer.expect_closed() if "reason" in each]
        assert said == (["shutdown"] if sig == signal.SIGTERM else [])
    time.sleep(2)
    service.start()

    ben, ada = service.login(token=ben.token), service.login(token=ada.token)
    assert ben.entry["room"]["master_id"] == ada.id
    again = ben.entry["start_game"]
    assert (again["match_id"], again["started_at"]) == (start["match_id"], start["started_at"])
    given_back = again["ends_at"] - start["ends_at"]
    assert given_back >= 2000
    ben.play(ben.answers())
    (match,) = service.matches()
    assert match["standings"] == ada.expect("end_game")["standings"]
    assert match["standings"][0]["time_ms"] == match["ended_at"] - match["started_at"] - given_back


def test_a_locked_database_holds_a_game_up_and_loses_nothing(own_service):
    ada = own_service.login("Ada", room=None)
    ada.create_room()
    ada.do("start")
    move = ada.answers()[0]
    with closing(sqlite3.connect(own_service.folder / "ninefold.sqlite3")) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        ada.send("change_cell", seq=100, **move)
        assert ada.receive()["code"] == "unavailable"
        assert not own_service.is_healthy()
    assert ada.expect("ack", seq=100)["result"] == "ok"
    assert ada.expect("clock")["ends_at"] >= ada.latest("start_game")["ends_at"] + 4000
    assert ada.grid()[move["cell"]] == move["value"]
