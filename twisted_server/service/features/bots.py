"""Bots that a room's master or the host adds. They play through a connection like anyone else."""

from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from twisted_server.games.access import Newcomer
from twisted_server.service.connections.connection import Connection
from twisted_server.service.connections.router import Router
from twisted_server.service.connections.session import Session
from twisted_server.service.features.identities import Identities
from twisted_server.service.features.login import Login
from twisted_server.service.output import Link
from twisted_server.service.rooms.abilities import ALL_ABILITIES
from twisted_server.service.rooms.live_room import LiveRoom
from twisted_server.service.runtime.clock import Alarm
from twisted_server.service.runtime.runtime import Runtime
from twisted_server.translation import gettext as _
from twisted_server.wire import requests
from twisted_server.wire.errors import Refusal
from twisted_server.wire.names import bot_name

RECONNECT_MS = 3000


class BotRunner(Protocol):
    def run_bot(self, skill: str, connect: Callable[[Link], Session]) -> Session:
        """Start a bot, away from the reactor, on a connection that `connect` opens."""


class ServerBots:
    def __init__(
        self,
        runtime: Runtime,
        runner: BotRunner,
        connect: Callable[[Link], Session],
        identities: Identities,
        login: Login,
    ) -> None:
        self._clock = runtime.clock
        self._limits = runtime.limits
        self._runner = runner
        self._connect = connect
        self._identities = identities
        self._login = login
        self._rooms: dict[LiveRoom, None] = {}  # those that may have some
        self._alarm = Alarm(self._clock, self._reconnect)

    def register(self, router: Router) -> None:
        router.add(requests.AddBot, self._add)
        router.add(requests.RemoveBot, self._remove)

    def start(self) -> None:
        self._reconnect()

    def stop(self) -> None:
        self._alarm.set(None)

    def note_room(self, room: LiveRoom) -> None:
        """The room has just been loaded, perhaps with bots that a restart cut off."""
        if _bots_in(room):
            self._rooms[room] = None
            self._alarm.set(self._clock.now())

    async def add_for_host(self, room: LiveRoom, count: int, skill: str) -> int:
        """Returns how many of them found a seat, which is at least one."""
        player_ids = await self.reserve(count)
        for added, player_id in enumerate(player_ids):
            try:
                self._seat_new(room, player_id, skill)
            except Refusal:
                if not added:
                    raise
                return added
        return count

    async def reserve(self, count: int) -> list[int]:
        """Ids for this many more bots."""
        running, most = sum(len(_bots_in(room)) for room in self._rooms), self._limits.bots
        if count and running + count > most:
            problem = _("The server may run %(most)d bots, and runs %(running)d.")
            raise Refusal("too_many_bots", problem % {"most": most, "running": running})
        return [await self._identities.new_id() for _each in range(count)]

    def seat_stand_ins(self, room: LiveRoom, player_ids: list[int], skill: str) -> None:
        with suppress(Refusal):  # the seats have run out
            for player_id in player_ids:
                self._seat_new(room, player_id, skill, stand_in=True)

    def stop_all(self, room: LiveRoom) -> int:
        bots = _bots_in(room)
        for player_id in bots:
            if player_id in room.state.members:
                room.kick(player_id)
        return len(bots)

    async def _add(self, connection: Connection, request: requests.AddBot) -> None:
        room, master_id = connection.my_room, connection.me.player_id
        room.access.check_may_manage(master_id)
        (player_id,) = await self.reserve(1)
        room.access.check_may_manage(master_id)
        if len(_bots_in(room)) >= (most := self._limits.bots_per_room):
            raise Refusal("too_many_bots", _("A room may have %(most)d bots.") % {"most": most})
        self._seat_new(room, player_id, request.skill)
        room.act(lambda rules, now: rules.send_arrivals())  # so that it comes before the `ack`

    def _remove(self, connection: Connection, request: requests.RemoveBot) -> None:
        room, player_id = connection.my_room, request.player_id
        room.access.check_may_manage(connection.me.player_id)
        if player_id not in room.state.members or not room.state.members[player_id].bot:
            problem = _("There is no bot %(id)d in this room.") % {"id": player_id}
            raise Refusal("no_such_player", problem)
        room.kick(player_id)

    def _seat_new(self, room: LiveRoom, player_id: int, skill: str, stand_in: bool = False) -> None:
        taken = {room.name_of(each) for each in room.state.player_ids()}
        name = next(name for n in range(len(taken) + 1) if (name := bot_name(n)) not in taken)
        bot = Newcomer(player_id, name, bot=True, spectate=False, skill=skill, stand_in=stand_in)
        room.check_entry(bot, ALL_ABILITIES)
        self._seat(room, bot, skill)

    def _seat(self, room: LiveRoom, bot: Newcomer, skill: str) -> None:
        self._rooms[room] = None
        session = self._runner.run_bot(skill, self._connect)
        if not session.ended:  # as it is when the service is stopping
            self._login.log_in_bot(session, room, bot)

    def _reconnect(self) -> None:
        """Bring back the bots that a restart, or the death of their process, has cut off."""
        self._alarm.set(self._clock.now() + RECONNECT_MS)
        self._rooms = {room: None for room in self._rooms if _bots_in(room) and not room.closed}
        for room in list(self._rooms):
            for player_id, skill in _bots_in(room).items():
                if player_id in room.state.away_since:
                    name, stand_in = room.name_of(player_id), room.state.members[player_id].stand_in
                    bot = Newcomer(player_id, name, bot=True, skill=skill, stand_in=stand_in)
                    self._seat(room, bot, skill)


def _bots_in(room: LiveRoom) -> dict[int, str]:
    """The skill of each of the server's own bots, by its id."""
    return {each: member.skill for each, member in room.state.members.items() if member.skill}
