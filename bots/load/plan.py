"""What was asked for, and which process plays which seats."""

import os
from math import ceil
from typing import NamedTuple

from msgspec import Struct

ARRIVALS_PER_S = 500
# Well within what one process can do.
_MOVES_PER_PROCESS, _PLAYERS_PER_PROCESS = 4000, 1000


class Plan(Struct, frozen=True):
    urls: list[str]
    rooms: int
    players: int  # in each room
    rate: float
    seconds: float
    ramp: float
    patience: float
    seed: str

    @property
    def everyone(self) -> int:
        return self.rooms * self.players

    def url_of(self, room: int, seat: int) -> str:
        """Mixed within a room, and the masters are spread too."""
        return self.urls[(room + seat) % len(self.urls)]


class SeatRange(NamedTuple):
    """The players of one room that one process runs. Seat 0 is the master's."""

    room: int
    first_seat: int
    size: int


def default_processes(plan: Plan) -> int:
    needed = plan.everyone * max(plan.rate / _MOVES_PER_PROCESS, 1 / _PLAYERS_PER_PROCESS)
    spare_cores = (os.cpu_count() or 1) - 1  # the server may be on this machine
    return max(1, min(ceil(needed), spare_cores))


def share_out(plan: Plan, processes: int) -> list[list[SeatRange]]:
    """Rooms stay whole if there are enough. A range has two seats or more, to time scores."""
    parts = max(1, min(ceil(processes / plan.rooms), plan.players // 2))
    edges = [plan.players * part // parts for part in range(parts + 1)]
    seat_ranges = [
        SeatRange(room, edges[part], edges[part + 1] - edges[part])
        for room in range(plan.rooms)
        for part in range(parts)
    ]
    return [seat_ranges[first::processes] for first in range(min(processes, len(seat_ranges)))]
