"""Brings memory in line with what the host has changed in the database: names, and rooms."""

from typing import Protocol

from twisted_server.service.connections.online import OnlinePlayers
from twisted_server.service.features.identities import Identities
from twisted_server.service.features.presence import Presence
from twisted_server.service.rooms.live_room import LiveRoom
from twisted_server.service.rooms.registry import RoomRegistry
from twisted_server.service.storage.database import Database, in_background
from twisted_server.service.storage.records import Command
from twisted_server.translation import gettext as _
from twisted_server.wire.names import DELETED_NAME, clean_name


class NameStore(Protocol):
    def names(self, player_ids: list[int]) -> dict[int, str]: ...


class HostEdits:
    def __init__(
        self,
        database: Database[NameStore],
        online: OnlinePlayers,
        rooms: RoomRegistry,
        identities: Identities,
        presence: Presence,
    ) -> None:
        self._database = database
        self._online = online
        self._rooms = rooms
        self._identities = identities
        self._presence = presence

    async def follow(self, command: Command) -> None:
        """After a `rename`, a `forget` or a `refresh`, which any node may have carried out."""
        if command.action == "rename":
            self._rename(command.player_id, clean_name(command.text))
        elif command.action == "forget":
            self._rename(command.player_id, DELETED_NAME)
            if connection := self._online.get(command.player_id):
                connection.disconnect("kicked", _("The host has deleted this player."))
            if room := self._rooms.holding(command.player_id):
                room.kick(command.player_id)
        elif self._rooms.knows(command.room):
            await self._rooms.refresh(command.room)

    def follow_soon(self, command: Command) -> None:
        in_background(self.follow(command))

    def reread_all(self) -> None:
        """For when another node's command may have gone by unheard."""
        for room in self._rooms:
            in_background(self._reread(room))

    async def _reread(self, room: LiveRoom) -> None:
        """Those who are online are left out, since they log in again and so read their names."""
        if room.state.creator_id is None:
            await self._rooms.refresh(room.code)
        player_ids = list(room.state.player_ids() - self._online.keys())
        names = await self._database.run(lambda store: store.names(player_ids))
        for player_id, name in names.items():
            is_known = player_id in room.state.player_ids() and player_id not in self._online
            if is_known and name != room.name_of(player_id):
                _rename_in(room, player_id, name)

    def _rename(self, player_id: int, name: str) -> None:
        if connection := self._online.get(player_id):
            connection.me.name = name
            self._identities.save(connection.me)
            self._presence.check([player_id])
        for room in self._rooms:
            if player_id in room.state.player_ids():
                _rename_in(room, player_id, name)


def _rename_in(room: LiveRoom, player_id: int, name: str) -> None:
    room.act_quietly(lambda rules, now: rules.host.rename(player_id, name, now))
