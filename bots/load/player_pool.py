"""The players of one process: how they arrive, move and leave."""

from collections.abc import Coroutine, Iterable
from contextlib import suppress
from math import ceil
from random import Random, uniform
from time import perf_counter, process_time
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from bots.client import Disconnected
from bots.concurrency import run_concurrently
from bots.connection import dialler
from bots.load.plan import Plan, SeatRange
from bots.load.player import Player
from bots.load.tally import Tally
from bots.load.timetable import Timetable
from bots.load.websocket import LeanWebSocketConnection
from twisted_server.wire import requests
from twisted_server.wire.names import bot_name

AT_ONCE = 100  # arrivals under way
RETRY_S = 0.5  # for an arrival that was turned away
LONGEST_BURST = 200  # moves sent before the answers are read again
CATCH_UP_S = 1  # after the end, for moves that are still to be sent
SCORES_TRAIL_S = 0.3
CHECK_EVERY_S = 0.1
# A game that a killed run leaves behind ends by itself this much later.
SPARE_GAME_S = 900
LONGEST_GAME_S = 86_400


class PlayerPool:
    def __init__(self, reactor: Any, plan: Plan, seat_ranges: list[SeatRange]) -> None:
        self.tally = Tally()
        self._reactor = reactor
        self._plan = plan
        self._seat_ranges = seat_ranges
        self._stopped = False
        self._dials = {url: dialler(reactor, url, LeanWebSocketConnection) for url in plan.urls}
        # Seat by seat, so that all rooms fill together.
        places = sorted(
            (seat, room) for room, first, size in seat_ranges for seat in range(first, first + size)
        )
        self._players = {
            (room, seat): Player(reactor, plan, self.tally, plan.url_of(room, seat))
            for seat, room in places
        }
        self._masters = {
            room: self._players[room, 0] for room, first, _ in seat_ranges if first == 0
        }

    @property
    def codes(self) -> dict[int, str]:
        return {room: master.room for room, master in self._masters.items() if master.room}

    @property
    def player_ids(self) -> list[int]:
        return [player.player_id for player in self._players.values() if player.player_id]

    def stop(self) -> None:
        self._stopped = True

    async def open_rooms(self) -> None:
        """Each game starts at once, so that a player is ready as soon as they are let in."""
        plan = self._plan
        duration_s = ceil(plan.ramp + plan.seconds + plan.patience) + SPARE_GAME_S
        settings = {"seats": plan.players, "feedback": "none", "countdown_s": 0}
        settings["duration_s"] = duration_s if duration_s <= LONGEST_GAME_S else None

        async def open_room(room: int, master: Player, at: float) -> None:
            if await self._admit(room, 0, None, at):
                await master.ask(requests.CreateRoom("race", settings))
                await master.ask(requests.Start())

        start, gap = perf_counter(), plan.ramp / plan.everyone
        await self._run_arrivals(
            open_room(room, master, start + room * gap) for room, master in self._masters.items()
        )

    async def fill_rooms(self, codes: dict[int, str]) -> None:
        plan = self._plan
        start, gap = perf_counter(), plan.ramp / plan.everyone
        await self._run_arrivals(
            self._admit(room, seat, codes[room], start + ((seat - 1) * plan.rooms + room) * gap)
            for room, seat in self._players
            if seat
        )
        if self._stopped:
            return
        for player in self._players.values():
            player.start_playing()
        # If everyone read every score, the generator's work would be the square of the room.
        for room, first, size in self._seat_ranges:
            *others, last = (self._players[room, seat] for seat in range(first, first + size))
            if others:
                last.observe(others)
                others[-1].observe([last])

    async def play(self) -> None:
        players = list(self._players.values())
        await self._send_moves(players)
        while any(player.unanswered for player in players):
            await self._sleep(CHECK_EVERY_S / 4)
            for player in players:
                player.check_patience(perf_counter())
        await self._sleep(SCORES_TRAIL_S)
        for player in players:
            player.stop_playing()

    async def leave(self) -> None:
        """One wait for a server that has hung, however many players there are."""

        async def say(player: Player, request: requests.Request) -> None:
            with suppress(Disconnected):
                await player.ask(request, self._plan.patience)

        def hang_up() -> None:
            for player in self._players.values():
                player.hang_up()

        for player in self._players.values():
            player.stop_playing()
        self._reactor.callLater(self._plan.patience, hang_up)
        await run_concurrently(say(master, requests.End()) for master in self._masters.values())
        await run_concurrently(
            say(player, requests.Disconnect()) for player in self._players.values()
        )
        hang_up()

    async def _send_moves(self, players: list[Player]) -> None:
        plan, tally = self._plan, self.tally
        room, first_seat, _ = self._seat_ranges[0]
        timetable = Timetable(len(players), plan.rate, Random(f"{plan.seed} {room} {first_seat}"))
        planned = timetable.count_before(plan.seconds)
        start, cpu_at_start = perf_counter(), process_time()
        elapsed = check_at = 0.0
        while not self._stopped and (elapsed := perf_counter() - start) < plan.seconds + CATCH_UP_S:
            due_by_now = min(timetable.count_before(elapsed), planned)
            for number in range(tally.moves, min(due_by_now, tally.moves + LONGEST_BURST)):
                due, player = timetable.move(number)
                players[player].move(start + due)
            tally.seconds = min(elapsed, plan.seconds)
            if tally.moves == planned and elapsed >= plan.seconds:
                break
            if elapsed >= check_at:
                check_at = elapsed + CHECK_EVERY_S
                for each in players:
                    each.check_patience(start + elapsed)
                if not any(each.connected for each in players):
                    tally.lost += planned - tally.moves
                    tally.moves = planned
                    break
            next_at = min(timetable.move(tally.moves)[0], plan.seconds, check_at)
            await self._sleep(start + next_at - perf_counter())
        if not self._stopped:
            tally.unsent = planned - tally.moves
        tally.cpu_share = (process_time() - cpu_at_start) / max(elapsed, CHECK_EVERY_S)

    async def _admit(self, room: int, seat: int, code: str | None, at: float) -> bool:
        """A server that is busy turns newcomers away for a moment, so those try again."""
        player = self._players[room, seat]
        give_up_at = max(at, perf_counter()) + self._plan.patience
        while await self._wait_until(at):
            try:
                await player.log_in(self._dials[player.url], bot_name(seat), code)
            except Disconnected:
                at = perf_counter() + RETRY_S * uniform(0.5, 1.5)  # not all at one moment
                if player.ended_by != "server_full" or at > give_up_at:
                    raise
                self.tally.turned_away += 1
            else:
                self.tally.entered += 1
                return True
        return False

    async def _wait_until(self, at: float) -> bool:
        """False if the run was stopped."""
        while not self._stopped and (early_s := at - perf_counter()) > 0:
            await self._sleep(min(early_s, CHECK_EVERY_S))
        return not self._stopped

    async def _run_arrivals(self, arrivals: Iterable[Coroutine[Any, Any, object]]) -> None:
        """After a failure, those under way finish, so that no room is left half made."""
        queue, failures = iter(arrivals), []

        async def run_queue() -> None:
            while not self._stopped and (arrival := next(queue, None)):
                try:
                    await arrival
                except Disconnected as failure:
                    failures.append(failure)
                    self.stop()

        await run_concurrently(run_queue() for _ in range(AT_ONCE))
        if failures:
            raise failures[0]

    def _sleep(self, seconds: float) -> Deferred[None]:
        return deferLater(self._reactor, max(0, seconds))
