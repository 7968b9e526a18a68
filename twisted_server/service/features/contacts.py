"""The requests about contacts."""

from collections.abc import Callable
from typing import TypeVar

from twisted_server.service.connections.connection import Connection
from twisted_server.service.connections.router import Router
from twisted_server.service.features.link_text import LinkUrls, link_in, new_link
from twisted_server.service.features.social_feed import SocialFeed, SocialTransactions, person
from twisted_server.service.runtime.clock import Clock
from twisted_server.service.storage.database import Database
from twisted_server.social import contacts
from twisted_server.social.store import SocialChanges, SocialStore
from twisted_server.translation import gettext as _
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal

T = TypeVar("T")


class Contacts:
    def __init__(
        self, clock: Clock, database: Database[SocialTransactions], feed: SocialFeed, urls: LinkUrls
    ) -> None:
        self._clock = clock
        self._database = database
        self._feed = feed
        self._urls = urls

    def register(self, router: Router) -> None:
        router.add(requests.GetContacts, self._list)
        router.add(requests.GetContactLink, self._give_link)
        router.add(requests.AddContact, self._add)
        router.add(requests.RemoveContact, self._remove)
        router.add(requests.Block, self._block)

    async def _list(self, connection: Connection, request: requests.GetContacts) -> None:
        me = person(connection)
        self._feed.list_contacts(connection, await self._run(lambda s: s.ties(me.player_id)))

    async def _give_link(self, connection: Connection, request: requests.GetContactLink) -> None:
        me = person(connection)

        def link_of(social: SocialStore) -> str:
            if request.renew or (link := social.contact_link(me.player_id)) is None:
                social.set_contact_link(me.player_id, link := new_link())
            return link

        url = self._urls.contact(await self._run(link_of))
        connection.send(messages.Link("contact", messages.Named(*me), url))

    async def _add(self, connection: Connection, request: requests.AddContact) -> None:
        me, other_id, link = person(connection), request.player_id, request.link
        if (other_id is None) == (link is None):
            raise Refusal("bad_message", _("add_contact takes either player_id or link."))
        introduced = other_id is not None and _has_met(connection, other_id)

        def add(social: SocialStore) -> SocialChanges:
            if other_id is not None:
                return contacts.add(social, me, other_id, introduced)
            owner = social.contact_link_owner(link_in(link or ""))
            if owner is None:
                raise Refusal("bad_link", _("This link is not valid, or has been replaced."))
            return contacts.add(social, me, owner.player_id, introduced=True)

        self._feed.publish(await self._run(add))

    async def _remove(self, connection: Connection, request: requests.RemoveContact) -> None:
        me, other_id, now = person(connection), request.player_id, self._clock.now()
        self._feed.publish(await self._run(lambda s: contacts.remove(s, me, other_id, now)))

    async def _block(self, connection: Connection, request: requests.Block) -> None:
        me, other_id, now = person(connection), request.player_id, self._clock.now()
        has_met = _has_met(connection, other_id)
        self._feed.publish(await self._run(lambda s: contacts.block(s, me, other_id, has_met, now)))

    async def _run(self, rule: Callable[[SocialStore], T]) -> T:
        return await self._database.run(lambda store: store.with_social(rule))


def _has_met(connection: Connection, player_id: int) -> bool:
    """Whether they are in the same room or its latest standings, and not a bot of the server's."""
    if connection.room is None or player_id not in connection.room.state.player_ids():
        return False
    member = connection.room.state.members.get(player_id)
    return member is None or member.skill is None
