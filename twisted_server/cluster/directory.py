"""Who is online on the other nodes, and which rooms are open there. None of it is stored."""

from collections.abc import Iterable
from itertools import chain

from twisted_server.cluster import notes
from twisted_server.cluster.exchange import EVERYONE, Exchange
from twisted_server.cluster.visitor import Visitor
from twisted_server.service.hub import Hub
from twisted_server.service.peers import Status
from twisted_server.service.session import REPLACED
from twisted_server.service.store import Batch
from twisted_server.wire.messages import ListedRoom


class Directory:
    def __init__(self, hub: Hub, exchange: Exchange) -> None:
        self._hub = hub
        self._exchange = exchange
        self._presence = hub.social.presence
        self._sightings: dict[int, tuple[str, notes.Sighting]] = {}  # each with its node
        self._listings: dict[str, list[ListedRoom]] = {}
        self._changed: dict[int, None] = {}
        self._own_listing: list[ListedRoom] = []

    def status_of(self, player_id: int) -> Status | None:
        return self._sightings[player_id][1].status if player_id in self._sightings else None

    def open_rooms(self) -> Iterable[ListedRoom]:
        return chain.from_iterable(self._listings.values())

    def rank(self, visitor: Visitor, player_id: int) -> None:
        """A login comes after every one that is known, whatever the nodes' clocks say."""
        highest = self._highest_rank(player_id)
        if visitor.arrival == "login":
            logged_in_at = max(self._hub.clock.now(), highest.logged_in_at + 1 if highest else 0)
            visitor.rank = visitor.rank._replace(logged_in_at=logged_in_at)
        elif highest and highest > visitor.rank:
            visitor.disconnect("replaced", REPLACED)

    def note_players(self, player_ids: Iterable[int]) -> None:
        self._changed.update(dict.fromkeys(player_ids))
        self._hub.journal.note(self)

    def drain(self, batch: Batch) -> None:
        changed, self._changed = self._changed, {}
        for visitor in filter(None, map(self.visitor, changed)):
            visitor.send_ticket()
        news = self._sight(changed)

        def tell(_: None) -> None:
            self._exchange.send(EVERYONE, news)
            self.share_listing()

        self._hub.journal.committed().addCallback(tell)

    def share_listing(self) -> None:
        if (listing := self._hub.lobby.open_rooms()) != self._own_listing:
            self._own_listing = listing
            self._exchange.send(EVERYONE, notes.Listing(listing))

    def answer_roll_call(self) -> None:
        """To all, since only on one channel does the order of two notes hold."""
        news = self._sight(self._hub.social.online)
        news.is_whole = True
        self._hub.journal.committed().addCallback(lambda _: self._exchange.send(EVERYONE, news))
        self._exchange.send(EVERYONE, notes.Listing(self._own_listing))

    def take_listing(self, node: str, listing: notes.Listing) -> None:
        self._listings[node] = listing.rooms

    def take_sightings(self, node: str, news: notes.Sightings) -> None:
        self._drop(node, list(self._sightings) if news.is_whole else news.gone)
        for sighting in news.present:
            highest = self._highest_rank(sighting.player_id)
            if highest is None or sighting.rank >= highest:
                self._sightings[sighting.player_id] = node, sighting
                self._make_way(sighting)
        self._presence.review(each.player_id for each in news.present)

    def forget(self, node: str) -> None:
        self._listings.pop(node, None)
        self._drop(node, list(self._sightings))

    def visitor(self, player_id: int) -> Visitor | None:
        """The server's own bots are none, and no other node need know of them."""
        session = self._hub.social.online.get(player_id)
        return session if isinstance(session, Visitor) else None

    def _sight(self, player_ids: Iterable[int]) -> notes.Sightings:
        news = notes.Sightings([], [])
        for player_id in player_ids:
            visitor, status = self.visitor(player_id), self._presence.status_of(player_id)
            if visitor and status:
                room = visitor.room.code if visitor.room else None
                news.present.append(notes.Sighting(player_id, visitor.rank, room, status))
            else:
                news.gone.append(player_id)
        return news

    def _highest_rank(self, player_id: int) -> notes.Rank | None:
        ranks = [self._sightings[player_id][1].rank] if player_id in self._sightings else []
        if visitor := self.visitor(player_id):
            ranks.append(visitor.rank)
        return max(ranks, default=None)

    def _make_way(self, sighting: notes.Sighting) -> None:
        """A player has one connection and one room, over all nodes."""
        held = self._hub.rooms.holding(sighting.player_id)
        if held and sighting.room not in (None, held.code):
            held.leave(sighting.player_id, "quit")
        if visitor := self.visitor(sighting.player_id):
            visitor.make_way(sighting.rank)

    def _drop(self, node: str, player_ids: list[int]) -> None:
        dropped = [each for each in player_ids if self._sightings.get(each, ("",))[0] == node]
        for player_id in dropped:
            del self._sightings[player_id]
        self._presence.review(dropped)
