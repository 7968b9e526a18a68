"""Logging in, and moving between rooms.

Each request here first awaits all that it needs from the database. It then checks and acts
without another pause, so that it happens whole or not at all.
"""

from typing import TYPE_CHECKING

from msgspec import UNSET

from twisted_server.games import views
from twisted_server.games.roster import LeaveReason, Newcomer
from twisted_server.puzzles.puzzle import KINDS
from twisted_server.service.door import Door
from twisted_server.service.identities import Identities
from twisted_server.service.links import hash_secret, new_link
from twisted_server.service.live_room import LiveRoom, check_kind
from twisted_server.service.rooms import Rooms
from twisted_server.service.socialising import Circle, Socialising
from twisted_server.service.store import Identity
from twisted_server.wire import messages, requests
from twisted_server.wire.codec import encode
from twisted_server.wire.errors import Refusal
from twisted_server.wire.settings import MAIN_ROOM, settings_for

if TYPE_CHECKING:
    from twisted_server.service.session import Session

MOST_ROOMS_LISTED = 50


class Lobby:
    def __init__(
        self,
        rooms: Rooms,
        identities: Identities,
        social: Socialising,
        online: dict[int, "Session"],
        door: Door,
        device_link_s: float,
    ) -> None:
        self._clock = social.clock
        self._door = door
        self._rooms = rooms
        self._identities = identities
        self._social = social
        self._sessions = online
        self._device_link_ms = round(device_link_s * 1000)

    async def log_in(self, session: "Session", login: requests.Login) -> None:
        if login.protocol != requests.PROTOCOL:
            raise Refusal(
                "unsupported_protocol", f"This server speaks protocol {requests.PROTOCOL}."
            )
        is_new = login.token is None and login.link is None
        if is_new and self._turns_away(session):
            return
        player = await self._identities.identify(login, self._clock.now())
        await self._rooms.wake(player.last_room or "")
        is_playing = player.player_id in self._sessions or self._rooms.holding(player.player_id)
        if not (is_new or is_playing or session.arrival != "login") and self._turns_away(session):
            return
        room = await self._destination(player, login)
        kinds = KINDS if login.kinds is None else [kind for kind in KINDS if kind in login.kinds]
        newcomer = _newcomer(player, login.spectate)
        if login.link is not None:
            if room:  # a login that is refused must not use the link up
                room.check_entry(newcomer, kinds)
            await self._identities.use_link(login.link)
        circle = Circle([], []) if is_new else await self._social.read_circle(player.player_id)
        if session.ended:
            return
        if room:
            if session.arrival == "resume" and player.player_id not in room.state.members:
                raise Refusal("not_in_room", "Your place in the room has gone.")
            room.check_entry(newcomer, kinds)
        if is_new:
            self._door.new_players.take(session.address)
        self._social.peers.rank(session, player.player_id)
        if session.ended:
            return

        self._take_over(session, player.player_id, stays_out=room is None)
        session.kinds, session.takes_invitations = kinds, "invitations" in (login.features or ())
        token = login.token if login.link is None else None
        self._welcome(session, player, token or self._identities.issue_token(player))
        if room:
            self._enter(session, player, room, newcomer)
        self._social.greet(session, player.player_id, circle)
        if room:
            await room.start_if_all_ready()

    async def link_device(self, session: "Session", player: Identity) -> None:
        link, expires_at = new_link(), self._clock.now() + self._device_link_ms
        await self._social.in_store(
            lambda store: store.set_device_link(player.player_id, hash_secret(link), expires_at)
        )
        named = messages.Named(player.player_id, player.name)
        session.outbox.send(
            encode(messages.Link("device", named, self._social.url("d", link), expires_at))
        )

    def move(self, session: "Session", room: LiveRoom, save: bool = True) -> None:
        """Into a private room that has a seat for this player."""
        assert session.player is not None
        self._enter(session, session.player, room, _newcomer(session.player, False), save)

    def seat_bot(self, session: "Session", room: LiveRoom, bot: Newcomer) -> None:
        """One of the server's own bots. It has no token, so nobody can log in as it."""
        player = Identity(bot.player_id, bot.name, bot=True)
        self._welcome(session, player, token="")
        self._enter(session, player, room, bot)

    def list_rooms(self, session: "Session") -> None:
        listed = _most_inviting([*self.open_rooms(), *self._social.peers.open_rooms()])
        session.outbox.send(encode(messages.Rooms(listed)))

    def open_rooms(self) -> list[messages.ListedRoom]:
        """Of this node."""
        rooms = (room for room in self._rooms if room.is_open)
        return _most_inviting([views.listed(room.code, room.state) for room in rooms])

    def log_out(self, session: "Session", reason: LeaveReason) -> None:
        if session.player is None:
            return
        del self._sessions[session.player.player_id]
        self._social.presence.depart(session.player.player_id)
        if session.room:
            session.room.leave(session.player.player_id, reason)

    def check_new_room(self, session: "Session") -> None:
        self._rooms.check_space()
        self._door.new_rooms.take(session.address)

    async def create_room(
        self, session: "Session", player: Identity, request: requests.CreateRoom
    ) -> None:
        settings = settings_for(request.mode, request.settings or {})
        check_kind(request.mode, settings, session.kinds)
        room = await self._rooms.create(request.mode, settings, player.player_id)
        if not session.ended:
            self._enter(session, player, room, _newcomer(player, spectate=False))

    async def join_room(
        self, session: "Session", player: Identity, request: requests.JoinRoom
    ) -> None:
        room = await self._rooms.get(request.room)
        if not session.ended:
            newcomer = _newcomer(player, request.spectate)
            room.check_entry(newcomer, session.kinds)
            self._enter(session, player, room, newcomer)
            await room.start_if_all_ready()

    async def _destination(self, player: Identity, login: requests.Login) -> LiveRoom | None:
        if login.room is not UNSET:
            return None if login.room is None else await self._rooms.get(login.room)
        return (
            self._rooms.holding(player.player_id)
            or await self._rooms.find(player.last_room or MAIN_ROOM)
            or await self._rooms.get(MAIN_ROOM)
        )

    def _turns_away(self, session: "Session") -> bool:
        """Under overload, so that those who are playing can go on."""
        if self._door.is_overloaded():
            session.disconnect("server_full", "The server is too busy for more players just now.")
        return session.ended

    def _take_over(self, session: "Session", player_id: int, stays_out: bool) -> None:
        if (old := self._sessions.get(player_id)) is None:
            return
        if old.room and not stays_out:
            old.room.guests.detach(player_id)
        old.yield_to(session)

    def _welcome(self, session: "Session", player: Identity, token: str) -> None:
        self._sessions[player.player_id] = session
        session.player = player
        self._identities.save(player)
        session.welcome(
            messages.ConnectionInfo(
                player.player_id, player.name, token, requests.PROTOCOL, self._clock.now()
            )
        )

    def _enter(
        self,
        session: "Session",
        player: Identity,
        room: LiveRoom,
        newcomer: Newcomer,
        save: bool = True,
    ) -> None:
        previous = self._rooms.holding(player.player_id)
        if previous and previous is not room:
            previous.leave(player.player_id, "quit", save)
        output_before = room.guests.output
        room.enter(session, newcomer)
        session.throttle.charge_output(room.guests.output - output_before)
        self._rooms.note_entry(player.player_id, room)
        player.last_room = room.code
        self._identities.save(player)


def _most_inviting(listed: list[messages.ListedRoom]) -> list[messages.ListedRoom]:
    listed.sort(key=lambda room: (room.state != "waiting", -room.players))
    return listed[:MOST_ROOMS_LISTED]


def _newcomer(player: Identity, spectate: bool | None) -> Newcomer:
    return Newcomer(player.player_id, player.name, player.bot, spectate)
