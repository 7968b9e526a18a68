"""Each action that the admin can ask for, and the sentence that reports it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from twisted_server.service.house_bots import HouseBots
from twisted_server.service.identities import Identities
from twisted_server.service.live_room import LiveRoom
from twisted_server.service.rooms import Rooms
from twisted_server.service.scheduler import Scheduler
from twisted_server.service.socialising import Socialising
from twisted_server.service.store import Command
from twisted_server.wire.errors import Refusal
from twisted_server.wire.names import DELETED_NAME, clean_name

if TYPE_CHECKING:
    from twisted_server.service.session import Session


class HostActions:
    def __init__(
        self,
        rooms: Rooms,
        identities: Identities,
        social: Socialising,
        bots: HouseBots,
        scheduler: Scheduler,
    ) -> None:
        self._rooms = rooms
        self._identities = identities
        self._social = social
        self._online: Mapping[int, Session] = social.online
        self._bots = bots
        self._scheduler = scheduler

    async def carry_out(self, command: Command) -> str:
        match command.action:
            case "refresh":
                await self._spread(command)
                return "The room is up to date."
            case "forget":
                await self._store_name(command.player_id, DELETED_NAME)
                await self._spread(command)
                return "The player is gone."
            case "rename":
                name = clean_name(command.text)
                await self._store_name(command.player_id, name)
                await self._spread(command)
                return f"The player is now called {name}."
            case "next_round":
                plan = await self._social.in_store(lambda store: store.plan_round(command.round_id))
                await self._scheduler.carry_out(plan)
                return "Started the round."
            case "start":
                await self._rooms.refresh(command.room)
        return await self._in_room(await self._rooms.get(command.room), command)

    async def follow(self, command: Command) -> None:
        """Bring this node's memory in line with what the command has changed in the database."""
        if command.action == "rename":
            self._rename(command.player_id, clean_name(command.text))
        elif command.action == "forget":
            self._rename(command.player_id, DELETED_NAME)
            if session := self._online.get(command.player_id):
                session.disconnect("kicked", "The host has deleted this player.")
            if room := self._rooms.holding(command.player_id):
                room.kick(command.player_id)
        elif self._rooms.knows(command.room):
            await self._rooms.refresh(command.room)

    async def reread(self, room: LiveRoom) -> None:
        """For when a command may have gone by unheard."""
        if room.state.creator_id is None:
            await self._rooms.refresh(room.code)
        player_ids = list(room.state.player_ids() - self._online.keys())
        for player_id, name in (await self._social.in_store(lambda s: s.names(player_ids))).items():
            is_known = player_id in room.state.player_ids() and player_id not in self._online
            if is_known and name != room.name_of(player_id):
                room.rename(player_id, name)

    async def _spread(self, command: Command) -> None:
        self._social.peers.repeat(command)
        await self.follow(command)

    async def _in_room(self, room: LiveRoom, command: Command) -> str:
        host, player_id = room.hosting, command.player_id
        match command.action:
            case "start":
                await room.start(command.bank_id, command.duration_s)
                empty = "" if room.state.members else " Nobody is in the room yet."
                return f"Started a game in {room.code}.{empty}"
            case "end":
                room.stop()
                return f"Ended the game in {room.code}."
            case "pause":
                room.act(host.pause)
                return "The game is paused, and the boards are hidden."
            case "resume":
                room.act(host.resume)
                return "The game goes on."
            case "add_time":
                room.act(lambda now: host.add_time(command.seconds, now))
                return f"Added {command.seconds} seconds."
            case "lock" | "unlock":
                room.act(lambda now: host.lock(command.action == "lock", now))
                return f"The room is {command.action}ed."
            case "announce":
                room.act(lambda now: host.announce(command.text))
                return f"Announced to {len(room.state.connected())} in the room: {command.text}"
            case "kick":
                room.kick(player_id)
                return f"Removed the player from {room.code}. They may come back."
            case "ban":
                room.act(lambda now: host.ban(player_id, True, now))
                if player_id in room.state.members:
                    room.kick(player_id)
                return f"Banned the player from {room.code}."
            case "unban":
                room.act(lambda now: host.ban(player_id, False, now))
                return f"The player may enter {room.code} again."
            case "add_bots":
                added = await self._bots.add_for_host(room, command.bots, command.skill)
                return f"Added {_bots(added)}."
            case "stop_bots":
                return f"Stopped {_bots(self._bots.stop_all(room))}."
        raise Refusal("bad_message", f"This version cannot {command.action}.")

    async def _store_name(self, player_id: int, name: str) -> None:
        if not await self._social.in_store(lambda store: store.rename_player(player_id, name)):
            raise Refusal("no_such_player", f"There is no player {player_id}.")

    def _rename(self, player_id: int, name: str) -> None:
        if (session := self._online.get(player_id)) and session.player:
            session.player.name = name
            self._identities.save(session.player)
            self._social.presence.check([player_id])
        for room in self._rooms:
            room.rename(player_id, name)


def _bots(count: int) -> str:
    return "1 bot" if count == 1 else f"{count} bots"
