"""One measured stretch of play, and its figures."""

import math
import time
from dataclasses import dataclass

from benchmarks.crowd import machine
from benchmarks.crowd.load import Timings
from benchmarks.crowd.report import note, spread

SCORES_TRAIL_S = 0.5
CPU_PER_MOVE, BYTES_PER_MOVE = "CPU per move, µs", "Bytes to clients per move"


@dataclass(frozen=True)
class Outcome:
    timings: Timings
    moves_per_s: float
    cpu_us_per_move: float
    cpu_us_by_program: dict[str, float]
    bytes_per_move: float
    server_busy: float
    generator_busy: float
    resident_bytes: int
    # The rest includes the warm-up.
    sent: int
    lost: int
    errors: int
    disconnects: int
    scores_heard: float  # by the player who heard fewest, of the moves in their room


class Play:
    """Measures from now until `stop_measuring`. The load must be playing, and warmed up."""

    def __init__(self, server, load, room_size):
        self._server, self._load, self._room_size = server, load, room_size
        note("measuring")
        load.start_timing()
        self._first, self._first_cpu_s = load.totals(), machine.cpu_s_by_program(server.pids)

    def stop_measuring(self):
        self._last = self._load.totals()
        self._spent_s = machine.cpu_s_by_program(self._server.pids) - self._first_cpu_s
        self._load.stop_playing()

    def finish(self):
        load, first, last, spent_s = self._load, self._first, self._last, self._spent_s
        cpu_s = spent_s.total()
        resident_bytes = machine.resident_bytes(self._server.pids)
        load.await_answers()
        time.sleep(SCORES_TRAIL_S)
        final, roster = load.totals(), load.roster()
        if final.complaint:
            note(f"the first trouble: {final.complaint}")
        # Moves acked, not moves due: a server that falls behind must not look cheap.
        moves, seconds = last.acked - first.acked, last.at - first.at
        return Outcome(
            timings=load.timings(),
            moves_per_s=moves / seconds,
            cpu_us_per_move=cpu_s / moves * 1e6 if moves else math.inf,
            cpu_us_by_program={name: s / max(1, moves) * 1e6 for name, s in spent_s.items()},
            bytes_per_move=(last.bytes - first.bytes) / moves if moves else math.inf,
            server_busy=cpu_s / seconds,
            generator_busy=(last.cpu_s - first.cpu_s) / seconds,
            resident_bytes=resident_bytes,
            sent=final.sent,
            lost=final.sent - final.acked,
            errors=final.errors,
            disconnects=final.disconnects,
            scores_heard=self._least_heard(roster),
        )

    def _least_heard(self, roster):
        size, shares = self._room_size, []
        for first in range(0, len(roster), size):
            room = roster[first : first + size]
            if moves := sum(player.moves_acked for player in room):
                shares += (player.scores_heard / moves for player in room)
        return min(shares, default=0)


def play(server, load, room_size, moves_per_s, warm_up_s, seconds):
    """The games must be running, with no move made."""
    load.play(moves_per_s)
    time.sleep(warm_up_s)
    running = Play(server, load, room_size)
    time.sleep(seconds)
    running.stop_measuring()
    outcome = running.finish()
    note(f"{outcome.cpu_us_per_move:.0f} µs a move, ack p99 {outcome.timings.ack_p99_ms:.0f} ms")
    return outcome


def figures(outcomes):
    """A column of a table, by the labels of its rows."""

    def over_runs(figure, places=0):
        return spread(map(figure, outcomes), places)

    return {
        "Moves acked a second": over_runs(lambda run: run.moves_per_s),
        CPU_PER_MOVE: over_runs(lambda run: run.cpu_us_per_move),
        "Server's core busy, %": over_runs(lambda run: run.server_busy * 100),
        "`ack` p50, ms": over_runs(lambda run: run.timings.ack_p50_ms, 1),
        "`ack` p99, ms": over_runs(lambda run: run.timings.ack_p99_ms, 1),
        "Slowest `ack`, ms": over_runs(lambda run: run.timings.ack_max_ms),
        BYTES_PER_MOVE: over_runs(lambda run: run.bytes_per_move),
        "Scores that reached the worst served, %": over_runs(lambda run: run.scores_heard * 100, 1),
        "Generator late, p99, ms": over_runs(lambda run: run.timings.late_p99_ms, 1),
        "Generator's core busy, %": over_runs(lambda run: run.generator_busy * 100),
    }
