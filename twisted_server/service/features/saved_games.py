"""Listing, loading and deleting saved games. A solo room saves its game by itself."""

from typing import Protocol

from twisted_server.games.modes.solo import Solo
from twisted_server.games.state import MatchSetup
from twisted_server.service.connections.connection import Connection
from twisted_server.service.connections.router import Router
from twisted_server.service.features.lobby import Lobby
from twisted_server.service.rooms.kinds import check_kind
from twisted_server.service.rooms.live_room import LiveRoom
from twisted_server.service.rooms.registry import RoomRegistry
from twisted_server.service.storage.database import Database
from twisted_server.translation import gettext as _
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal

MOST_SAVES = 20


class SavedGameStore(Protocol):
    def list_saves(self, player_id: int) -> list[messages.Save]: ...

    def set_up_saved_match(self, player_id: int, save_id: int) -> MatchSetup | None:
        """A new match that goes on from a saved game."""

    def delete_save(self, player_id: int, save_id: int) -> bool: ...


class SavedGames:
    def __init__(
        self, database: Database[SavedGameStore], rooms: RoomRegistry, lobby: Lobby
    ) -> None:
        self._database = database
        self._rooms = rooms
        self._lobby = lobby

    def register(self, router: Router) -> None:
        router.add(requests.ListSaves, self._list)
        router.add(requests.LoadGame, self._load)
        router.add(requests.DeleteSave, self._delete)

    async def check_space(self, room: LiveRoom, player_id: int) -> None:
        """The limit is held when a solo game starts, so that saving it can never be refused."""
        if not room.mode.is_solo:
            return
        if len(await self._database.run(lambda store: store.list_saves(player_id))) >= MOST_SAVES:
            problem = _("You have %(most)d saved games. Delete one first.") % {"most": MOST_SAVES}
            raise Refusal("too_many", problem)

    async def _list(self, connection: Connection, request: requests.ListSaves) -> None:
        player_id = connection.me.player_id
        saves = await self._database.run(lambda store: store.list_saves(player_id))
        connection.send(messages.Saves(saves))

    async def _delete(self, connection: Connection, request: requests.DeleteSave) -> None:
        player_id, save_id = connection.me.player_id, request.save_id
        if not await self._database.run(lambda store: store.delete_save(player_id, save_id)):
            raise _no_such_save()

    async def _load(self, connection: Connection, request: requests.LoadGame) -> None:
        self._lobby.check_new_room(connection)
        player_id, save_id = connection.me.player_id, request.save_id
        held = self._rooms.holding(player_id)
        match = held.state.match if held and held.mode.is_solo else None
        if held and match and match.deal.save_id == save_id:
            self._lobby.seat(connection, held)  # it is open, and may be further on than its save
            return
        setup = await self._database.run(lambda store: store.set_up_saved_match(player_id, save_id))
        if setup is None:
            raise _no_such_save()
        check_kind(Solo.mode, setup.settings, connection.kinds)
        room = await self._rooms.create(Solo.mode, setup.settings, player_id)
        if not connection.ended:
            self._lobby.seat(connection, room)
            room.begin(setup)


def _no_such_save() -> Refusal:
    return Refusal("no_such_save", _("You have no such saved game."))
