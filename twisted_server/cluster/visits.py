"""An edge's table of open visits."""

from itertools import count
from typing import Generic, NamedTuple, TypeVar

from twisted_server.cluster import notes
from twisted_server.cluster.exchange import Exchange
from twisted_server.games.roster import LeaveReason

S = TypeVar("S")


class Visit(NamedTuple):
    node: str
    number: int


class Visits(Generic[S]):
    """`S` is the type of the edge's sessions."""

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self.numbers = count(1)  # for visits and for connections
        self.sessions: dict[int, S] = {}  # by the number of each open visit
        self.nodes: set[str] = set()  # every node that a visit may be at
        self.to_retry: dict[S, None] = {}  # the sessions that are waiting for a visit

    def open(self, session: S, node: str, opening: notes.Open) -> Visit:
        self.sessions[opening.visit] = session
        self.nodes.add(node)
        self._exchange.send(node, opening)
        return Visit(node, opening.visit)

    def close(self, visit: Visit, reason: LeaveReason | None) -> None:
        del self.sessions[visit.number]
        self._exchange.send(visit.node, notes.Close(visit.number, reason))
