"""The clients that are connected to this node, and their visits to their homes."""

from collections.abc import Collection
from itertools import count
from typing import Literal

import msgspec

from twisted_server.cluster import notes
from twisted_server.cluster.exchange import Exchange
from twisted_server.cluster.porter import Asked, Porter, Visit
from twisted_server.games.roster import LeaveReason
from twisted_server.service.hub import Hub
from twisted_server.service.outbox import Link

_decode_aside = msgspec.msgpack.Decoder(notes.Aside).decode


class Edge:
    def __init__(self, hub: Hub, exchange: Exchange) -> None:
        self.hub = hub
        self.me = exchange.me
        self.hears = exchange.hears
        self._exchange = exchange
        self._numbers = count(1)
        self._porters: dict[int, Porter] = {}  # by the number of each open visit
        self._homes: set[str] = set()  # every node that a visit may be at
        self._stranded: dict[Porter, None] = {}

    def connect(self, link: Link) -> Porter:
        return Porter(self, link, next(self._numbers))

    def open(self, porter: Porter, node: str, arrival: Literal["login", "move", "resume"]) -> Visit:
        visit = Visit(node, next(self._numbers))
        self._porters[visit.number] = porter
        self._homes.add(node)
        about = porter.number, porter.address, arrival, porter.ticket, porter.ping_ms
        self.send(visit, notes.Open(visit.number, *about))
        return visit

    def ask(self, visit: Visit, asked: Asked) -> None:
        self._exchange.send(visit.node, notes.Ask(visit.number, asked.data, asked.is_doubtful))

    def send(self, visit: Visit, note: notes.ForHome) -> None:
        self._exchange.send(visit.node, note)

    def close(self, visit: Visit, reason: LeaveReason | None) -> None:
        del self._porters[visit.number]
        self.send(visit, notes.Close(visit.number, reason))

    def strand(self, porter: Porter) -> None:
        self._stranded[porter] = None

    def forget(self, porter: Porter) -> None:
        self._stranded.pop(porter, None)

    def take(self, home: str, note: notes.ForEdge) -> None:
        if isinstance(note, notes.Parcels):
            self._deliver(note.parcels)
        elif isinstance(note, notes.Missed):
            self.leave(home, say_so=False)
        elif porter := self._porters.get(note.visit):
            if note.then == "resume":
                porter.lose_home()
            elif note.then == "hang_up":
                porter.hang_up()
            else:
                porter.outbox.abort()

    def resume_all(self) -> None:
        for porter in dict.fromkeys(self._porters.values()):
            porter.lose_home()

    def leave(self, node: str, say_so: bool = True) -> None:
        self._homes.discard(node)
        for porter in dict.fromkeys(self._porters.values()):
            if porter.depends_on(node):
                porter.lose_home(say_so)

    def patrol(self, nodes: Collection[str]) -> None:
        """Leave the homes that have gone silent, and try again for those who have none."""
        for silent in [each for each in self._homes if not self.hears(each)]:
            self.leave(silent)
        for porter in list(self._stranded):
            node = porter.awaited_node
            must_wait = node is not None and node in nodes and not self.hears(node)
            if (self.hub.journal.available and not must_wait) or porter.give_up_entering():
                del self._stranded[porter]
                porter.retry()

    def _deliver(self, parcels: list[tuple[list[int], tuple[bytes, ...]]]) -> None:
        mail: dict[Link, tuple[bytes, ...]] = {}
        porter: Porter | None
        with_asides = []
        for visits, payloads in parcels:
            texts = tuple([each for each in payloads if each[0] == notes.FOR_CLIENT])
            for porter in filter(None, map(self._porters.get, visits)) if texts else ():
                link = porter.outbox.link
                mail[link] = mail[link] + texts if link in mail else texts
            if len(texts) < len(payloads):
                with_asides += [(visit, payloads) for visit in visits]
        self.hub.journal.post.deliver(mail)
        for visit, payloads in with_asides:
            for payload in payloads:
                if payload[0] != notes.FOR_CLIENT and (porter := self._porters.get(visit)):
                    _follow(porter, visit, payload)


def _follow(porter: Porter, visit: int, payload: bytes) -> None:
    if payload == notes.ANSWERED:
        porter.answered(visit)
        return
    match _decode_aside(payload):
        case notes.Ticket() as ticket:
            porter.take_ticket(visit, ticket)
        case notes.Redirect(node):
            porter.redirect(node)
        case notes.Summons(room):
            porter.summon(room)
