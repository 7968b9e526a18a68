"""The sessions that this node serves, for clients that are connected to any node."""

from collections import defaultdict
from typing import Literal

from twisted_server.cluster import notes
from twisted_server.cluster.exchange import Exchange
from twisted_server.cluster.visitor import Tunnel, Visitor
from twisted_server.service.hub import Hub
from twisted_server.service.outbox import Link, Mail

Audiences = dict[tuple[bytes, ...], list[int]]  # the visits that are sent each run of payloads


class Home:
    def __init__(self, hub: Hub, exchange: Exchange) -> None:
        self.hub = hub
        self._exchange = exchange
        self._visitors = defaultdict[str, dict[int, Visitor]](dict)  # by edge and visit
        self._is_open = True
        post = hub.journal.post
        self._write_to_sockets, post.write = post.write, self.write

    def take(self, edge: str, note: notes.ForHome) -> None:
        visitor = self._visitors[edge].get(note.visit)
        if visitor is None:
            self._meet(edge, note)
        elif isinstance(note, notes.Ask):
            visitor.ask(note)
        elif isinstance(note, notes.Ping):
            visitor.note_ping(note.ping_ms)
        elif isinstance(note, notes.Close) and note.reason:
            visitor.leave(note.reason)
        else:
            visitor.suspend()

    def write(self, mail: Mail) -> list[Link]:
        """A room's news crosses to each node once, with the list of those who get it."""
        by_edge = defaultdict[str, Audiences](lambda: defaultdict(list))
        for_sockets = {}
        for link, payloads in mail.items():
            if type(link) is not Tunnel:
                for_sockets[link] = payloads
            elif link.is_open:
                by_edge[link.edge][tuple(payloads)].append(link.visit)
        for edge, audiences in by_edge.items():
            parcels = [(visits, payloads) for payloads, visits in audiences.items()]
            self._exchange.send(edge, notes.Parcels(parcels))
        return self._write_to_sockets(for_sockets)

    def end(self, tunnel: Tunnel, then: Literal["hang_up", "abort", "resume"]) -> None:
        visitor = self._visitors[tunnel.edge].pop(tunnel.visit, None)
        if visitor is None:
            return
        if tunnel.is_open:
            tunnel.is_open = False
            then = "abort" if visitor.outbox.overflowed else then
            self._exchange.send(tunnel.edge, notes.Closed(tunnel.visit, then))
        # Never in the middle of a room's own work.
        self.hub.clock.call_at(self.hub.clock.now(), visitor.connection_lost)

    def have_all_resume(self) -> None:
        for visitors in list(self._visitors.values()):
            for visitor in list(visitors.values()):
                if visitor.tunnel.is_open and not visitor.ended:
                    tunnel = visitor.tunnel
                    self._exchange.send(tunnel.edge, notes.Closed(tunnel.visit, "resume"))
                    visitor.suspend()

    def lose_edge(self, edge: str) -> None:
        for visitor in list(self._visitors[edge].values()):
            visitor.connection_lost()
        del self._visitors[edge]

    def stop(self) -> None:
        self._is_open = False
        for visitors in list(self._visitors.values()):
            for visitor in list(visitors.values()):
                visitor.see_off()

    def _meet(self, edge: str, note: notes.ForHome) -> None:
        if isinstance(note, notes.Open) and self._is_open:
            visitor = self._visitors[edge][note.visit] = Visitor(self, edge, note)
            if note.arrival == "resume":
                visitor.resume()
        elif isinstance(note, notes.Open):
            self._exchange.send(edge, notes.Closed(note.visit, "resume"))
