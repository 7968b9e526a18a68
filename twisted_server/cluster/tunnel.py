"""The way from a session at its home back to its edge."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Literal

from twisted_server.cluster import notes
from twisted_server.cluster.exchange import Exchange
from twisted_server.service.output import Link, Payloads, Writer, write_each

Audiences = dict[tuple[bytes, ...], list[int]]  # the visits that are sent each run of payloads


class Tunnel:
    """A `RemoteSession`'s `Link`."""

    __slots__ = ("_on_end", "edge", "exchange", "is_open", "visit", "when_aborted", "when_closed")
    backlog = 0  # any backlog builds up at the edge, which sees to the limit

    def __init__(
        self,
        exchange: Exchange,
        edge: str,
        visit: int,
        on_end: Callable[["Tunnel", notes.AfterClosing], None],
    ) -> None:
        self.exchange = exchange
        self.edge = edge
        self.visit = visit
        self._on_end = on_end
        self.is_open = True
        self.when_closed: Literal["hang_up", "resume"] = "hang_up"
        self.when_aborted: Literal["abort", "resume"] = "resume"  # as when its room has failed

    def write(self, payloads: Sequence[bytes]) -> None:
        write_with_tunnels(write_each, {self: payloads})

    def close(self) -> None:
        self._on_end(self, self.when_closed)

    def abort(self) -> None:
        self._on_end(self, self.when_aborted)


def write_with_tunnels(write_to_sockets: Writer, payloads_by_link: Payloads) -> list[Link]:
    """What many are sent alike crosses to each node once, with the list of those who get it."""
    by_edge = defaultdict[tuple[Exchange, str], Audiences](lambda: defaultdict(list))
    for_sockets = {}
    for link, payloads in payloads_by_link.items():
        if type(link) is not Tunnel:
            for_sockets[link] = payloads
        elif link.is_open:
            by_edge[link.exchange, link.edge][tuple(payloads)].append(link.visit)
    for (exchange, edge), audiences in by_edge.items():
        exchange.send(edge, notes.Output([(visits, each) for each, visits in audiences.items()]))
    return write_to_sockets(for_sockets)
