"""The requests about invitations and links, and the opening of a duel."""

from typing import TYPE_CHECKING

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from twisted_server.games.state import Duel, RoomState
from twisted_server.service.clock import Alarm
from twisted_server.service.links import hash_secret, link_in, new_link
from twisted_server.service.live_room import LiveRoom, check_kind
from twisted_server.service.lobby import Lobby
from twisted_server.service.rooms import Rooms
from twisted_server.service.socialising import Socialising
from twisted_server.service.store import Store, StoredRoom, StoreUnavailable
from twisted_server.social import invitations
from twisted_server.social.book import Book, Invitation, News, Person
from twisted_server.wire import messages, requests
from twisted_server.wire.codec import encode
from twisted_server.wire.errors import Refusal
from twisted_server.wire.settings import settings_for

if TYPE_CHECKING:
    from twisted_server.service.session import Session

RETRY_MS = 1000

log = Logger()


class InvitationDesk:
    def __init__(self, social: Socialising, lobby: Lobby, rooms: Rooms, lifetime_s: float) -> None:
        self._social = social
        self._clock = social.clock
        self._lobby = lobby
        self._rooms = rooms
        self._lifetime_ms = round(lifetime_s * 1000)
        self._alarm = Alarm(self._clock, lambda: Deferred.fromCoroutine(self._expire()))
        self._running = False

    def start(self) -> None:
        self._running = True
        self._wake_by(self._clock.now())

    def stop(self) -> None:
        self._running = False
        self._alarm.set(None)

    async def invite(self, session: "Session", me: Person, request: requests.Invite) -> None:
        chosen = (request.settings or {}) | {"seats": 2, "public": False, "late_join": True}
        settings = settings_for(request.mode, chosen)
        check_kind(request.mode, settings, session.kinds)
        invited_id, now = request.player_id, self._clock.now()
        denial = self._denial(invited_id, settings.kind)
        invitation = Invitation(
            link=new_link(),
            sender=me,
            invited=None,
            mode=request.mode,
            settings=settings,
            expires_at=now + self._lifetime_ms,
            sent_from=session.room.code if session.room else None,
            sender_saves=request.save,
        )

        def send(book: Book) -> News:
            if invited_id is not None:
                invitation.invited = invitations.invitable(book, me.player_id, invited_id)
            if denial:  # only now, since it shows that the player is online
                raise denial
            return invitations.send(book, invitation, now)

        await self._social.act(send)
        self._wake_by(invitation.expires_at)

    async def cancel(self, me: Person, invitation_id: int) -> None:
        def cancel(book: Book) -> News:
            invitation = invitations.find(book, invitation_id, me.player_id)
            return invitations.cancel(book, invitation, me.player_id, self._clock.now())

        await self._social.act(cancel)

    async def decline(self, session: "Session", request: requests.Decline) -> None:
        """With a link this needs no login, which would take the identity from a playing tab."""
        player_id, key = session.player.player_id if session.player else None, _key(request)

        def decline(book: Book) -> News:
            invitation = invitations.find(book, key, player_id)
            return invitations.decline(book, invitation, player_id, self._clock.now())

        await self._social.act(decline)

    async def accept(self, session: "Session", me: Person, request: requests.Accept) -> None:
        key, kinds = _key(request), session.kinds
        made: list[StoredRoom] = []

        def accept(store: Store, book: Book) -> News:
            invitation = invitations.find(book, key, me.player_id)

            def make_room() -> str:
                check_kind(invitation.mode, invitation.settings, kinds)
                rivals = (invitation.sender.player_id, me.player_id)
                state = RoomState(invitation.mode, invitation.settings, rivals[0])
                state.duel = Duel(book.wins(*rivals))
                made.append(store.create_room(state))
                return made[0].code

            return invitations.accept(book, invitation, me, self._clock.now(), make_room)

        news = await self._social.in_store(
            lambda store: store.with_book(lambda book: accept(store, book))
        )
        self._social.tell(news)
        if not made:
            raise invitations.ended("cancelled")
        (invitation,), room = news.invitations, self._rooms.add(made[0])
        sender = self._social.online.get(invitation.sender.player_id)
        if sender is None:
            self._social.peers.summon_sender(invitation)
        elif _is_free_to_come(sender, invitation):
            self._bring(sender, room, not self._may_discard(sender, invitation))
        if receiver := self._social.online.get(me.player_id):
            self._bring(receiver, room, request.save)
        await room.start_if_all_ready()

    def release_sender(self, sender: "Session", invitation: Invitation) -> bool:
        """For a duel on another node. Whether they have left their room to go there."""
        if not _is_free_to_come(sender, invitation) or invitation.settings.kind not in sender.kinds:
            return False
        if sender.room:
            save = not self._may_discard(sender, invitation)
            sender.room.leave(invitation.sender.player_id, "quit", save)
        return True

    def check_expiries(self) -> None:
        """Another node may have been minding some."""
        self._wake_by(self._clock.now())

    async def open_link(self, session: "Session", text: str) -> None:
        """Say what a link is for. This needs no login, and uses nothing up."""
        link, social = link_in(text), self._social
        reader_id = session.player.player_id if session.player else None

        def read(store: Store, book: Book) -> messages.Message:
            if invitation := book.invitation(link):
                return social.describe(invitation, reader_id)
            if owner := book.contact_link_owner(link):
                return messages.Link("contact", messages.Named(*owner), social.url("c", link))
            if player := store.find_by_device_link(hash_secret(link), self._clock.now()):
                named = messages.Named(player.player_id, player.name)
                return messages.Link("device", named, social.url("d", link))
            raise Refusal("bad_link", "This link is not valid. It may have been used, or expired.")

        answer = await social.in_store(
            lambda store: store.with_book(lambda book: read(store, book), writes=False)
        )
        session.outbox.send(encode(answer))

    def _may_discard(self, sender: "Session", invitation: Invitation) -> bool:
        """The sender said it of the game as it was then, and not of what they have played since."""
        room = sender.room
        if invitation.sender_saves or room is None or room.code != invitation.sent_from:
            return False
        changed_at = room.state.match.changed_at if room.state.match else None
        return (changed_at or 0) <= invitation.expires_at - self._lifetime_ms

    def _denial(self, player_id: int | None, kind: str) -> Refusal | None:
        status = None if player_id is None else self._social.presence.status_of(player_id)
        if status is None:
            return None
        name = status.name
        if not status.kinds:
            return Refusal("cannot_invite", f"{name}'s client does not take invitations.")
        if kind not in status.kinds:
            return Refusal("unsupported_kind", f"{name}'s client cannot show {kind} puzzles.")
        return None

    def _bring(self, session: "Session", room: LiveRoom, save: bool) -> None:
        if room.state.settings.kind in session.kinds:
            self._lobby.move(session, room, save)

    def _wake_by(self, when: int) -> None:
        if self._running and (self._alarm.when is None or when < self._alarm.when):
            self._alarm.set(when)

    async def _expire(self) -> None:
        try:
            news, next_expiry = await self._social.in_book(
                lambda book: (invitations.expire(book, self._clock.now()), book.next_expiry())
            )
        except Exception as error:
            if not isinstance(error, StoreUnavailable):
                log.failure("Could not expire invitations")
            self._wake_by(self._clock.now() + RETRY_MS)
            return
        self._social.tell(news)
        if next_expiry is not None:
            self._wake_by(next_expiry)


def _key(request: requests.Accept | requests.Decline) -> int | str:
    if request.link is not None:
        return link_in(request.link)
    if request.invitation_id is None:
        raise Refusal("bad_message", "Name the invitation, by invitation_id or by link.")
    return request.invitation_id


def _is_free_to_come(sender: "Session", invitation: Invitation) -> bool:
    """A sender who has since sat down to a match with others is not pulled out of it."""
    room = sender.room
    if room is None or room.code == invitation.sent_from or room.state.mode == "solo":
        return True
    return not room.state.is_playing(invitation.sender.player_id)
