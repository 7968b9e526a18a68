"""The real process loses its database, and gets it back."""

import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.faults.movers import Movers
from tests.support.service import wait_for


@contextmanager
def locked(service):
    with closing(sqlite3.connect(service.folder / "ninefold.sqlite3", timeout=30)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(service):
    """No file of the process can be written to, its log included."""
    process = psutil.Process(service.process.pid)
    if not hasattr(process, "rlimit"):
        pytest.skip("Only Linux can set another process's limits")
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("fault", [locked, full])
def test_games_wait_for_the_database_and_lose_nothing(own_service, fault):
    service = own_service
    with Movers(service) as movers:
        ada = movers[0].peer
        with fault(service):
            wait_for(lambda: all(each.peer.heard[-1]["type"] == "error" for each in movers))
            assert ada.latest("error")["code"] == "unavailable"
            acknowledged = movers.counts("ok")
            assert not service.is_healthy()
            assert service.connect().ask("login", name="Cy") == "unavailable"
            assert service.metrics()["ninefold_database_up"] == 0
            assert movers.counts("ok") == acknowledged
    assert ada.latest("clock")["ends_at"] > ada.latest("start_game")["ends_at"]
    service.kill()
    service.start()
    movers.start(), movers.stop()
    movers.come_back()
