"""The real process's wall clock is set, with libfaketime."""

import signal
import time
from pathlib import Path

from tests.faults.movers import Movers
from tests.support.programs import missing
from tests.support.service import wait_for

HOUR_MS = 3_600_000


def test_a_wall_clock_that_jumps_ends_no_game_and_no_connection(make_service, tmp_path):
    library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
    if library is None:
        missing("This test needs libfaketime: apt-get install libfaketime")
    offset = tmp_path / "offset"
    offset.write_text("+0")
    service = make_service(
        LD_PRELOAD=library,
        FAKETIME_TIMESTAMP_FILE=offset,
        FAKETIME_CACHE_DURATION=1,
        FAKETIME_DONT_FAKE_MONOTONIC=1,
        SUDOKU_KEEP_ALIVE_INTERVAL_S=0.2,
    ).start()
    with Movers(service) as movers:
        ada = movers[0].peer
        ends_at = ada.latest("clock")["ends_at"]
        for hours in (2, -2):
            (tmp_path / "next").write_text(f"{hours:+}h")
            (tmp_path / "next").replace(offset)
            expected = ends_at + hours * HOUR_MS
            wait_for(lambda: abs(ada.latest("clock")["ends_at"] - expected) < 60_000)  # noqa: B023
            assert HOUR_MS - 120_000 < ada.latest("clock")["remaining_ms"] < HOUR_MS
            movers.await_progress()


def test_a_process_that_is_frozen_times_nobody_out_and_gives_the_time_back(make_service):
    service = make_service(
        SUDOKU_KEEP_ALIVE_INTERVAL_S=0.1, SUDOKU_KEEP_ALIVE_TIMEOUT_S=2.5
    ).start()
    with Movers(service) as movers:
        service.process.send_signal(signal.SIGSTOP)
        time.sleep(3.5)
        service.process.send_signal(signal.SIGCONT)
    ada = movers[0].peer
    assert ada.latest("clock")["ends_at"] - ada.latest("start_game")["ends_at"] > 3000
