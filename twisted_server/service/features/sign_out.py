"""Ending a session: its token is deleted, and its connection is told so after that commit."""

from twisted_server.service.connections.connection import Connection
from twisted_server.service.connections.router import Pending, Router
from twisted_server.service.features.identities import Identities
from twisted_server.service.features.link_text import hash_secret
from twisted_server.service.runtime.signal import Signal
from twisted_server.service.storage.journal import Journal
from twisted_server.wire import requests


class SignOut:
    def __init__(self, journal: Journal, identities: Identities) -> None:
        self._journal = journal
        self._identities = identities
        self.logged_out = Signal[[int]]()  # with the player's id, after the commit

    def register(self, router: Router) -> None:
        router.add(requests.LogOut, self._log_out, before_login=True)

    def end(self, connection: Connection, cause: str) -> None:
        self._give_up(connection)
        connection.disconnect("signed_out", cause)

    def _log_out(self, connection: Connection, request: requests.LogOut) -> Pending | None:
        """A session that has ended its own token hangs up by itself, after the `ack`."""
        if request.token is not None:
            token_hash = hash_secret(request.token)
            if connection.player is None or connection.player.token_hash != token_hash:
                return self._end_token(token_hash)
        player_id = connection.me.player_id
        self._give_up(connection)
        self._journal.committed().addCallback(lambda _: self.logged_out.emit(player_id))
        return None

    async def _end_token(self, token_hash: str) -> None:
        if holder := await self._identities.holder_of(token_hash):
            self._journal.batch.ended_tokens.append(token_hash)
            await self._journal.committed()
            self.logged_out.emit(holder.player_id)

    def _give_up(self, connection: Connection) -> None:
        """A place in a game is kept, since the player may go on at another device."""
        player, room = connection.me, connection.room
        self._journal.batch.ended_tokens.append(player.token_hash)
        if room and not room.state.is_playing(player.player_id):
            room.leave(player.player_id, "quit")
