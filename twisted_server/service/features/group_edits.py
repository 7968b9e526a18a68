"""Brings sessions and rooms in line with the database, where groups and tokens are changed.

`refresh_group` names a group and carries no values, so every node reads the same thing.
"""

from typing import Protocol

from twisted.internet.defer import DeferredList

from twisted_server.service.connections.connection import Connection
from twisted_server.service.connections.online import OnlinePlayers
from twisted_server.service.features.identities import Identities
from twisted_server.service.features.lessons import Lessons
from twisted_server.service.features.sign_in import is_in_group
from twisted_server.service.features.sign_out import SignOut
from twisted_server.service.features.social_feed import SocialFeed
from twisted_server.service.peers import Peers
from twisted_server.service.rooms.registry import RoomRegistry
from twisted_server.service.runtime.clock import Clock
from twisted_server.service.storage.database import Database, in_background
from twisted_server.service.storage.errors import StoreUnavailable
from twisted_server.service.storage.records import Command, Identity
from twisted_server.translation import gettext as _
from twisted_server.wire import messages

RETRY_MS = 1000


class GroupStore(Protocol):
    def member_ids(self, code: str) -> list[int]: ...


class GroupEdits:
    def __init__(
        self,
        clock: Clock,
        database: Database[GroupStore],
        online: OnlinePlayers,
        rooms: RoomRegistry,
        peers: Peers,
        identities: Identities,
        feed: SocialFeed,
        sign_out: SignOut,
        lessons: Lessons,
    ) -> None:
        self._clock = clock
        self._database = database
        self._online = online
        self._rooms = rooms
        self._peers = peers
        self._identities = identities
        self._feed = feed
        self._sign_out = sign_out
        self._lessons = lessons

    async def follow_everywhere(self, command: Command) -> None:
        self._peers.share_command(command)
        await self._follow(command)

    def follow_soon(self, command: Command) -> None:
        """For one that another node has shared."""
        if command.action == "refresh_group":
            in_background(self._follow(command))

    def follow_login(self, connection: Connection) -> None:
        """The group may have changed while the login was being served."""
        if connection.me.session:
            self._lessons.watch(connection)
            in_background(self._reread_session(connection))

    def follow_log_out(self, player_id: int) -> None:
        """A connection on any node may be using the token that has ended."""
        in_background(self.follow_everywhere(Command(0, "refresh_group", "", player_id=player_id)))

    async def _follow(self, command: Command) -> None:
        if command.player_id:
            await self._follow_ended_token(command.player_id)
            return
        code = command.text.lower()
        members = [each for each in self._online.values() if is_in_group(each.me, code)]
        await DeferredList([in_background(self._reread_session(each)) for each in members])
        for connection in members:
            in_background(self._feed.list_again(connection))
        rooms = [each for each in self._rooms if each.group and each.group.code.lower() == code]
        await DeferredList([in_background(self._reread_room(each.code)) for each in rooms])
        in_background(self._reread_guests_rooms(code))

    async def _reread_guests_rooms(self, code: str) -> None:
        """Those that keep a place for an absent member, who may have been signed out."""
        member_ids = await self._database.run(lambda store: store.member_ids(code))
        held = (self._rooms.holding(each) for each in member_ids if each not in self._online)
        for room_code in {room.code for room in held if room and room.group is None}:
            in_background(self._reread_room(room_code))

    async def _follow_ended_token(self, player_id: int) -> None:
        if connection := self._online.get(player_id):
            await self._reread_session(connection)
        elif (room := self._rooms.holding(player_id)) and not room.state.is_playing(player_id):
            room.leave(player_id, "quit")

    async def _reread_room(self, code: str) -> None:
        await self._rooms.refresh(code)

    async def _reread_session(self, connection: Connection) -> None:
        """It does not give up, since nothing else would end a session that the host has ended."""
        while not connection.ended:
            try:
                self._take_on(connection, await self._identities.reread(connection.me))
                return
            except StoreUnavailable:
                await self._clock.sleep(RETRY_MS)

    def _take_on(self, connection: Connection, stored: Identity | None) -> None:
        player = connection.me
        if connection.ended:
            return
        if stored is None:
            self._sign_out.end(connection, _("You have been signed out."))
        elif stored.session and player.session and stored.session != player.session:
            if stored.session.membership != player.session.membership:
                connection.send(messages.MembershipChanged(stored.session.membership))
            player.session = stored.session
            self._lessons.watch(connection)
