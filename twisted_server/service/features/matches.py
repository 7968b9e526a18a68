"""Starting a match and dealing a finisher another puzzle, for which puzzles must be drawn."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from msgspec.structs import replace

from twisted_server.games import further
from twisted_server.games.settings import Settings
from twisted_server.games.state import FurtherPuzzle, MatchSetup
from twisted_server.service.connections.connection import Connection
from twisted_server.service.connections.router import Pending, Router
from twisted_server.service.rooms.live_room import LiveRoom
from twisted_server.service.storage.database import Database
from twisted_server.service.storage.errors import StoreUnavailable
from twisted_server.wire import requests
from twisted_server.wire.errors import Refusal

StartCheck = Callable[[LiveRoom, int], Awaitable[None]]  # is given the master's id, and may refuse


class MatchStore(Protocol):
    def set_up_match(self, room_id: int, settings: Settings, bank_id: int | None) -> MatchSetup:
        """Draw a match's puzzles, or raise `Refusal` if there are too few."""

    def draw_further(self, wanted: further.Wanted) -> FurtherPuzzle: ...


class Matches:
    def __init__(self, database: Database[MatchStore]) -> None:
        self._database = database
        self._checks: list[StartCheck] = []

    def register(self, router: Router) -> None:
        router.add(requests.Start, self._ask_to_start)
        router.add(requests.AnotherPuzzle, self._deal_further)

    def add_check(self, check: StartCheck) -> None:
        """For another feature's say in whether a master may start."""
        self._checks.append(check)

    async def start(
        self, room: LiveRoom, bank_id: int | None = None, duration_s: int | None = None
    ) -> None:
        room.begin(await self._set_up(room, bank_id, duration_s))

    async def start_duel_if_ready(self, room: LiveRoom) -> None:
        """If this fails, both stay ready, and another `start` from either tries again."""
        duel = room.state.duel
        if duel and duel.ready == duel.wins.keys():
            with suppress(Refusal, StoreUnavailable):
                await self.start(room)

    def _ask_to_start(self, connection: Connection, request: requests.Start) -> Pending:
        room, player_id = connection.my_room, connection.me.player_id
        if room.state.duel:
            room.handle(player_id, request)
            return self.start_duel_if_ready(room)
        room.access.check_master(player_id)
        return self._start_for_master(room, player_id)

    async def _deal_further(self, connection: Connection, request: requests.AnotherPuzzle) -> None:
        room, player_id = connection.my_room, connection.me.player_id
        match_id, drawn = request.match_id, None
        if wanted := further.wanted(room.state.match, player_id):
            match_id = match_id or wanted.match_id
            drawn = await self._database.run(lambda store: store.draw_further(wanted))
        if connection.room is room:
            room.act(lambda rules, now: rules.deal_further(player_id, match_id, drawn, now))

    async def _start_for_master(self, room: LiveRoom, player_id: int) -> None:
        room.check_waiting()
        room.access.check_somebody_plays()
        for check in self._checks:
            await check(room, player_id)
        setup = await self._set_up(room)
        room.access.check_somebody_plays()  # they may have left while the puzzles were drawn
        room.begin(setup)

    async def _set_up(
        self, room: LiveRoom, bank_id: int | None = None, duration_s: int | None = None
    ) -> MatchSetup:
        room.check_waiting()
        settings = room.state.settings
        if duration_s is not None:
            settings = replace(settings, duration_s=duration_s)
        setup = await self._database.run(
            lambda store: store.set_up_match(room.room_id, settings, bank_id)
        )
        room.check_waiting()
        return setup
