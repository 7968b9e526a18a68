"""Bots that a room's master or the host adds. They play through a connection like anyone else."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from twisted_server.games.roster import Newcomer
from twisted_server.puzzles.puzzle import KINDS
from twisted_server.service.clock import Alarm
from twisted_server.service.identities import Identities
from twisted_server.service.live_room import LiveRoom
from twisted_server.service.outbox import Link
from twisted_server.service.rooms import Rooms
from twisted_server.service.session import Session
from twisted_server.wire.errors import Refusal
from twisted_server.wire.names import bot_name
from twisted_server.wire.requests import Skill

if TYPE_CHECKING:
    from twisted_server.service.hub import Hub

ROLL_CALL_MS = 3000


class BotRunner(Protocol):
    def run_bot(self, skill: Skill, connect: Callable[[Link], Session]) -> Session:
        """Start a bot, away from the reactor, on a connection that `connect` opens."""


class HouseBots:
    def __init__(self, hub: "Hub", rooms: Rooms, identities: Identities, runner: BotRunner) -> None:
        self._hub = hub
        self._rooms = rooms
        self._identities = identities
        self._runner = runner
        self._staffed: dict[LiveRoom, None] = {}  # the rooms that may have some
        self._alarm = Alarm(hub.clock, self._call_the_roll)

    def start(self) -> None:
        self._call_the_roll()

    def note_room(self, room: LiveRoom) -> None:
        """It has just been loaded, perhaps with bots that a restart cut off."""
        if _bots_in(room):
            self._staffed[room] = None
            self._alarm.set(self._hub.clock.now())

    def stop(self) -> None:
        self._alarm.set(None)

    async def add(self, room: LiveRoom, asker_id: int, skill: Skill) -> None:
        room.check_may_manage(asker_id)
        (player_id,) = await self.reserve(1)
        room.check_may_manage(asker_id)
        if len(_bots_in(room)) >= (most := self._hub.limits.bots_per_room):
            raise Refusal("too_many_bots", f"A room may have {most} bots.")
        self._seat_new(room, player_id, skill)
        room.send_arrivals()

    async def add_for_host(self, room: LiveRoom, count: int, skill: Skill) -> int:
        """As many of them as find a seat, and at least one."""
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
        running, most = sum(len(_bots_in(room)) for room in self._staffed), self._hub.limits.bots
        if count and running + count > most:
            raise Refusal("too_many_bots", f"The server may run {most} bots, and runs {running}.")
        return [await self._identities.new_id() for _ in range(count)]

    def seat_stand_ins(self, room: LiveRoom, player_ids: list[int], skill: Skill) -> None:
        with suppress(Refusal):  # the seats have run out
            for player_id in player_ids:
                self._seat_new(room, player_id, skill, stand_in=True)

    def stop_all(self, room: LiveRoom) -> int:
        bots = _bots_in(room)
        for player_id in bots:
            if player_id in room.state.members:
                room.kick(player_id)
        return len(bots)

    def remove(self, room: LiveRoom, asker_id: int, player_id: int) -> None:
        room.check_may_manage(asker_id)
        if player_id not in room.state.members or not room.state.members[player_id].bot:
            raise Refusal("no_such_player", f"There is no bot {player_id} in this room.")
        room.kick(player_id)

    def _seat_new(
        self, room: LiveRoom, player_id: int, skill: Skill, stand_in: bool = False
    ) -> None:
        taken = {room.name_of(each) for each in room.state.player_ids()}
        name = next(name for n in range(len(taken) + 1) if (name := bot_name(n)) not in taken)
        bot = Newcomer(player_id, name, bot=True, spectate=False, skill=skill, stand_in=stand_in)
        room.check_entry(bot, KINDS)
        self._seat(room, bot, skill)

    def _seat(self, room: LiveRoom, bot: Newcomer, skill: Skill) -> None:
        self._staffed[room] = None
        session = self._runner.run_bot(skill, self._hub.connect_here)
        if not session.ended:  # as it is when the service is stopping
            self._hub.lobby.seat_bot(session, room, bot)

    def _call_the_roll(self) -> None:
        """Bring back the bots that a restart, or the death of their process, has cut off."""
        self._alarm.set(self._hub.clock.now() + ROLL_CALL_MS)
        self._staffed = {room: None for room in self._staffed if _bots_in(room) and not room.closed}
        for room in list(self._staffed):
            for player_id, skill in _bots_in(room).items():
                if player_id in room.state.away_since:
                    name, stand_in = room.name_of(player_id), room.state.members[player_id].stand_in
                    bot = Newcomer(player_id, name, bot=True, skill=skill, stand_in=stand_in)
                    self._seat(room, bot, skill)


def _bots_in(room: LiveRoom) -> dict[int, Skill]:
    return {each: member.skill for each, member in room.state.members.items() if member.skill}
