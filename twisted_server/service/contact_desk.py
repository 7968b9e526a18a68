"""The requests about contacts."""

from typing import TYPE_CHECKING

from twisted_server.service.links import link_in, new_link
from twisted_server.service.socialising import Socialising
from twisted_server.social import contacts
from twisted_server.social.book import Book, News, Person
from twisted_server.wire import messages, requests
from twisted_server.wire.codec import encode
from twisted_server.wire.errors import Refusal

if TYPE_CHECKING:
    from twisted_server.service.session import Session


class ContactDesk:
    def __init__(self, social: Socialising) -> None:
        self._social = social

    async def list(self, session: "Session", me: Person) -> None:
        ties = await self._social.in_book(lambda book: book.ties(me.player_id))
        self._social.list_contacts(session, ties)

    async def add(self, session: "Session", me: Person, request: requests.AddContact) -> None:
        player_id, link = request.player_id, request.link
        if (player_id is None) == (link is None):
            raise Refusal("bad_message", "add_contact takes either player_id or link.")
        introduced = _has_met(session, player_id)

        def add(book: Book) -> News:
            if player_id is not None:
                return contacts.add(book, me, player_id, introduced)
            owner = book.contact_link_owner(link_in(link or ""))
            if owner is None:
                raise Refusal("bad_link", "This link is not valid, or has been replaced.")
            return contacts.add(book, me, owner.player_id, introduced=True)

        await self._social.act(add)

    async def remove(self, me: Person, player_id: int) -> None:
        now = self._social.clock.now()
        await self._social.act(lambda book: contacts.remove(book, me, player_id, now))

    async def block(self, session: "Session", me: Person, player_id: int) -> None:
        introduced, now = _has_met(session, player_id), self._social.clock.now()
        await self._social.act(lambda book: contacts.block(book, me, player_id, introduced, now))

    async def give_link(self, session: "Session", me: Person, renew: bool) -> None:
        def link_of(book: Book) -> str:
            if renew or (link := book.contact_link(me.player_id)) is None:
                book.set_contact_link(me.player_id, link := new_link())
            return link

        url = self._social.url("c", await self._social.in_book(link_of))
        session.outbox.send(encode(messages.Link("contact", messages.Named(*me), url)))


def _has_met(session: "Session", player_id: int | None) -> bool:
    """Whether they are in the session's room, or in its latest standings."""
    if session.room is None or player_id not in session.room.state.player_ids():
        return False
    member = session.room.state.members.get(player_id or 0)
    return member is None or member.skill is None
