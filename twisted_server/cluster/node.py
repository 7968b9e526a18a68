"""This service as one of several: its parts, and what it does when others come and go."""

from collections import Counter
from collections.abc import Coroutine, Iterable
from typing import Any

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from twisted_server.cluster import notes
from twisted_server.cluster.directory import Directory
from twisted_server.cluster.edge import Edge
from twisted_server.cluster.exchange import EVERYONE, Bus, Exchange
from twisted_server.cluster.home import Home
from twisted_server.cluster.visitor import Visitor
from twisted_server.service.clock import Alarm
from twisted_server.service.hub import Hub
from twisted_server.service.outbox import Link
from twisted_server.service.peers import Peers, Status
from twisted_server.service.session import Session
from twisted_server.service.store import Command, StoreUnavailable
from twisted_server.social.book import Invitation, News
from twisted_server.wire.errors import Refusal
from twisted_server.wire.messages import ListedRoom

BEAT_MS = 250
SURVEY_MS = 1000
SURVEYS_FOR_A_STRANGER = 3  # beyond a lease, by when a dead node would have gone

log = Logger()


class Node(Peers):
    def __init__(self, me: str, bus: Bus) -> None:
        self._me = me
        self._bus = bus
        self._nodes = frozenset([me])  # those with a lease, at the last survey
        self._places: dict[str, str] = {}  # where each of them runs
        self._unheard_for = Counter[str]()  # in surveys
        self._is_running = self._is_surveying = self._must_refresh = self.is_ready = False
        self._survey_at = 0

    def start(self, hub: Hub) -> None:
        self._hub, self._is_running = hub, True
        exchange = self._exchange = Exchange(self._me, self._bus, hub.clock, hub.attentive_s, self)
        self._edge, self._home = Edge(hub, exchange), Home(hub, exchange)
        self._directory = Directory(hub, exchange)
        self._database_up_at = hub.attentive_s()
        self._alarm = Alarm(hub.clock, self._beat)
        self._alarm.set(hub.clock.now())
        hub.metrics.gauge("nodes", "Nodes with a lease.", lambda: len(self._nodes))
        hub.metrics.gauge("redis_up", "0 while Redis is away.", lambda: self._bus.is_up)

    def stop(self) -> None:
        self._is_running = False
        self._alarm.set(None)
        self._home.stop()
        self._exchange.flush()

    async def say_goodbye(self) -> None:
        self._exchange.flush()
        self._exchange.send(EVERYONE, notes.Goodbye())
        self._exchange.flush()
        await self._bus.close()

    def deposed(self) -> None:
        self._resync()
        self._directory.answer_roll_call()  # the others have forgotten this node's players

    def connect(self, link: Link) -> Session:
        return self._edge.connect(link)

    def rank(self, session: Session, player_id: int) -> None:
        assert isinstance(session, Visitor)
        self._directory.rank(session, player_id)

    def note_players(self, player_ids: Iterable[int]) -> None:
        self._directory.note_players(player_ids)

    def status_of(self, player_id: int) -> Status | None:
        return self._directory.status_of(player_id)

    def open_rooms(self) -> Iterable[ListedRoom]:
        return self._directory.open_rooms()

    def share(self, news: News) -> None:
        self._exchange.send(EVERYONE, notes.Social(news))

    def summon_sender(self, invitation: Invitation) -> None:
        self._exchange.send(EVERYONE, notes.Accepted(invitation))

    def repeat(self, command: Command) -> None:
        self._exchange.send(EVERYONE, notes.Done(command))

    def take(self, sender: str, note: notes.AnyNote) -> None:
        if isinstance(note, notes.ForHome):
            self._home.take(sender, note)
        elif isinstance(note, notes.ForEdge):
            self._edge.take(sender, note)
        elif self._is_running:
            self._take_gossip(sender, note)

    def met(self, node: str) -> None:
        self._nodes |= {node}
        self._exchange.send(node, notes.RollCall())

    def missed_some(self, sender: str) -> None:
        log.warn("Messages from another node were lost, so every player resyncs.")
        self.met(sender)
        self._exchange.send(sender, notes.Missed())
        self._resync()

    def _take_gossip(self, sender: str, note: notes.Gossip) -> None:
        match note:
            case notes.Sightings():
                self._directory.take_sightings(sender, note)
            case notes.Listing():
                self._directory.take_listing(sender, note)
            case notes.RollCall():
                self._directory.answer_roll_call()
            case notes.Social(news):
                self._hub.social.tell_here(news)
            case notes.Accepted(invitation):
                visitor = self._directory.visitor(invitation.sender.player_id)
                if visitor and self._hub.invitations.release_sender(visitor, invitation):
                    visitor.send_aside(notes.Summons(invitation.room or ""))
            case notes.Done(command):
                _in_background(self._hub.actions.follow(command))
            case notes.Goodbye():
                self._survey_at = 0
                self._beat()

    def _resync(self) -> None:
        """Whatever was missed is in the database, and a login reads it all again."""
        self._edge.resume_all()
        self._home.have_all_resume()
        self._must_refresh = True

    def _beat(self) -> None:
        hub, now = self._hub, self._hub.clock.steady()
        self._alarm.set_steady(now + BEAT_MS)
        self.is_ready |= self._bus.is_up
        if not hub.journal.available:
            self._database_up_at = hub.attentive_s()
        elif now >= self._survey_at and not self._is_surveying:
            self._survey_at = now + SURVEY_MS
            _in_background(self._survey())
        if hub.journal.available:
            self._directory.share_listing()
        self._edge.patrol(self._nodes)
        if self.is_ready:
            self._exchange.beat()

    async def _survey(self) -> None:
        hub, known = self._hub, self._nodes
        # After an outage every lease has run out, and the others need a moment to renew theirs.
        reap = hub.attentive_s() - self._database_up_at >= hub.limits.lease_s / 2
        self._is_surveying = True
        try:
            survey = await hub.database.run(lambda store: store.survey(reap))
        finally:
            self._is_surveying = False
        if not self._is_running:
            return
        gone = known - {self._me, *survey.nodes}
        self._nodes = self._nodes.union(survey.nodes) - gone
        for node in gone:
            self._part_with(node)
        self._report(survey.nodes)
        hub.rooms.adopt(survey.orphans)
        self._edge.patrol(self._nodes)
        if self._must_refresh:
            self._must_refresh = False
            for room in hub.rooms:
                _in_background(hub.actions.reread(room))

    def _report(self, places: dict[str, str]) -> None:
        for node in self._places.keys() - places.keys():
            log.info("The node at {place} has gone.", place=self._places[node])
        for node in places.keys() - self._places.keys() - {self._me}:
            log.info("There is a node at {place}.", place=places[node])
        self._places = places
        unheard = [node for node in places if self._bus.is_up and not self._exchange.hears(node)]
        self._unheard_for = Counter({node: self._unheard_for[node] + 1 for node in unheard})
        for node, surveys in self._unheard_for.items():
            if surveys == int(self._hub.limits.lease_s) + SURVEYS_FOR_A_STRANGER:
                advice = "Has it the same REDIS_URL?"
                log.error("The node at {place} is not heard. " + advice, place=places[node])

    def _part_with(self, node: str) -> None:
        self._exchange.forget(node)
        self._directory.forget(node)
        self._home.lose_edge(node)
        self._edge.leave(node)
        self._hub.invitations.check_expiries()


def _in_background(work: Coroutine[Deferred[Any], Any, None]) -> None:
    async def run() -> None:
        try:
            await work
        except (StoreUnavailable, Refusal):
            pass  # the journal reports an outage, and a room that has moved is not ours to mind
        except Exception:
            log.failure("Could not keep up with the other nodes")

    Deferred.fromCoroutine(run())
