"""What the contact and invitation desks share: running a rule, and telling what came of it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from twisted_server.service.clock import Clock
from twisted_server.service.database import Database, Lookups
from twisted_server.service.identities import LOGINS_AT_ONCE
from twisted_server.service.journal import Journal
from twisted_server.service.peers import Peers
from twisted_server.service.presence import Presence
from twisted_server.service.store import Store
from twisted_server.social.book import Book, Invitation, News, Person, Tie
from twisted_server.wire import messages
from twisted_server.wire.codec import encode

if TYPE_CHECKING:
    from twisted_server.service.session import Session

T = TypeVar("T")

# For this long after it would have expired, a login still brings news of an invitation's end.
REMEMBERED_MS = 24 * 3600 * 1000


class Circle(NamedTuple):
    """A player's ties and invitations, as read for a login."""

    ties: list[Tie]
    invitations: list[Invitation]


class Socialising:
    """The database holds the truth, and jobs finish in order, so all sides hear the same story."""

    def __init__(
        self,
        clock: Clock,
        database: Database,
        journal: Journal,
        online: Mapping[int, "Session"],
        peers: Peers,
        public_url: str,
    ) -> None:
        self.clock = clock
        self.online = online
        self.peers = peers
        self.presence = Presence(journal, online, peers)
        self._database = database
        self._journal = journal
        self._public_url = public_url
        self._circles = Lookups(database, self._read_circles, LOGINS_AT_ONCE)

    def url(self, kind: str, link: str) -> str:
        return f"{self._public_url}/{kind}/{link}"

    async def in_store(self, job: Callable[[Store], T]) -> T:
        await self._journal.committed()  # the player may be new, or have just saved a game
        return await self._database.run(job)

    async def in_book(self, rule: Callable[[Book], T]) -> T:
        return await self.in_store(lambda store: store.with_book(rule))

    async def act(self, rule: Callable[[Book], News]) -> None:
        self.tell(await self.in_book(rule))

    async def read_circle(self, player_id: int) -> Circle:
        return await self._circles.get(player_id) or Circle([], [])

    def greet(self, session: "Session", player_id: int, circle: Circle) -> None:
        self.presence.arrive(player_id, circle.ties)
        if any(tie.standing != "none" for tie in circle.ties):
            self.list_contacts(session, circle.ties)
        for invitation in circle.invitations if session.takes_invitations else ():
            session.outbox.send(encode(self.describe(invitation, player_id)))

    def list_contacts(self, session: "Session", ties: list[Tie]) -> None:
        listed = [self.presence.describe(tie) for tie in ties if tie.standing != "none"]
        session.outbox.send(encode(messages.Contacts(listed, whole=True)))

    def tell(self, news: News) -> None:
        if news.ties or news.invitations:
            self.peers.share(news)
        self.tell_here(news)

    def tell_here(self, news: News) -> None:
        for player_id, tie in news.ties:
            self.presence.tell_tie(player_id, tie)
        for invitation in news.invitations:
            for player_id in invitation.parties:
                if session := self.online.get(player_id):
                    session.outbox.send(encode(self.describe(invitation, player_id)))

    def describe(self, invitation: Invitation, reader_id: int | None) -> messages.Invitation:
        receiver = invitation.accepted_by or invitation.invited
        plays = reader_id in (invitation.sender.player_id, receiver and receiver.player_id)
        return messages.Invitation(
            invitation_id=invitation.invitation_id,
            state=invitation.state_at(self.clock.now()),
            sender=_named(invitation.sender),
            receiver=receiver and _named(receiver),
            mode=invitation.mode,
            settings=invitation.settings,
            expires_at=invitation.expires_at,
            url=self.url("i", invitation.link),
            room=invitation.room if plays else None,
        )

    def _read_circles(self, store: Store, player_ids: list[int]) -> dict[int, Circle]:
        since = self.clock.now() - REMEMBERED_MS

        def read(book: Book) -> dict[int, Circle]:
            return {
                each: Circle(book.ties(each), book.invitations(each, since))
                for each in book.sociable(player_ids)
            }

        return store.with_book(read, writes=False)


def _named(person: Person) -> messages.Named:
    return messages.Named(*person)
