"""The scenario `rush`: a crowd enters one room, and later all of it reconnects at once."""

import time
from dataclasses import dataclass

from benchmarks.crowd import machine
from benchmarks.crowd.load import Load
from benchmarks.crowd.report import Verdict, at_most, note, print_columns, print_heading
from benchmarks.crowd.servers import Ninefold

SIZES = 500, 1000, 2000
ARRIVING_S, ALL_IN_S = 9, 10
PLAY_S, MOVES_PER_S = 3, 1
TRAIL_S = 1  # for the gathered news of the last arrivals
# With twice the players, linear growth gives 1 and square growth gives 2.
BYTES_PER_PLAYER_RATIO = 1.25


@dataclass(frozen=True)
class Wave:
    players: int
    got_in: int
    troubles: int  # errors and disconnects
    seconds: float
    cpu_s: float
    bytes_per_player: float


class Gauge:
    """Measures one wave, from its making until `read`."""

    def __init__(self, server, load):
        self._server, self._load = server, load
        self._first, self._first_cpu_s = load.totals(), machine.cpu_s(server.pids)

    def read(self, is_in):
        load, first = self._load, self._first
        load.await_answers()
        seconds = load.totals().at - first.at
        time.sleep(TRAIL_S)
        last, roster = load.totals(), load.roster()
        troubles = last.errors + last.disconnects - first.errors - first.disconnects
        if troubles:
            note(f"the first trouble: {last.complaint}")
        return Wave(
            players=len(roster),
            got_in=sum(map(is_in, roster)),
            troubles=troubles,
            seconds=seconds,
            cpu_s=machine.cpu_s(self._server.pids) - self._first_cpu_s,
            bytes_per_player=(last.bytes - first.bytes) / len(roster),
        )


def rush(options):
    print_heading(
        "rush",
        f"New players arrive in one room, evenly over {ARRIVING_S} s, and race for {PLAY_S} s. "
        "Then all connections are cut, and all log in again at once. One run for each size.",
    )
    entries, returns = [], []
    for size in SIZES:
        with Ninefold() as server, Load(server.protocol) as load:
            entries.append(_enter(server, load, max(2, options.scaled(size))))
            _race(load)
            returns.append(_reconnect(server, load))
    print_columns(
        {
            f"{entry.players:,} players": _figures("Entry", entry) | _figures("Return", back)
            for entry, back in zip(entries, returns, strict=True)
        }
    )
    slowest_s = max(wave.seconds for wave in entries)
    return [
        _all_get_in("All enter at the first try", entries),
        Verdict(f"The last is in within {ALL_IN_S} s", f"{slowest_s:.2f}", slowest_s <= ALL_IN_S),
        _all_get_in("All return at the first try, to every acked move", returns),
        _linear_bytes("Entry", entries),
        _linear_bytes("Return", returns),
    ]


def _enter(server, load, size):
    (code,) = server.create_rooms(load, [0], size)
    gauge, began = Gauge(server, load), time.monotonic()
    for player in range(1, size):
        time.sleep(max(0, began + ARRIVING_S * player / size - time.monotonic()))
        server.log_in(load, player, name=f"Player {player}", room=code)
    return gauge.read(lambda player: player.entered and player.room == code)


def _race(load):
    """So that there are leaders to list, and moves to come back to."""
    load.request(0, "start")
    load.await_games()
    load.play(MOVES_PER_S)
    time.sleep(PLAY_S)
    load.stop_playing()
    load.await_answers()
    time.sleep(TRAIL_S)


def _reconnect(server, load):
    tokens = [player.token for player in load.roster()]
    gauge = Gauge(server, load)
    load.drop_all()
    for player, token in enumerate(tokens):
        server.log_in(load, player, token=token)
    return gauge.read(lambda player: player.moves_acked > 0 and player.has_all_moves)


def _figures(stage, wave):
    return {
        f"{stage}: until the last is in, s": f"{wave.seconds:.2f}",
        f"{stage}: CPU per player, ms": f"{wave.cpu_s / wave.players * 1000:.2f}",
        f"{stage}: bytes sent per player": f"{wave.bytes_per_player:,.0f}",
    }


def _all_get_in(target, waves):
    troubles = sum(wave.troubles for wave in waves)
    counts = ", ".join(f"{wave.got_in:,} of {wave.players:,}" for wave in waves)
    return Verdict(
        target,
        f"{counts}; {troubles:,} errors or disconnects",
        not troubles and all(wave.got_in == wave.players for wave in waves),
    )


def _linear_bytes(stage, waves):
    *smaller, largest = waves
    least = min(wave.bytes_per_player for wave in smaller)
    return at_most(
        f"{stage}: bytes per player among {largest.players:,}",
        largest.bytes_per_player / least,
        BYTES_PER_PLAYER_RATIO,
        "times those in any smaller room",
    )
