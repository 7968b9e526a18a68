"""A socket as the service's `Link`, with flow control: it knows how far its client is behind."""

from collections.abc import Sequence
from typing import Any, Protocol

from twisted.internet.interfaces import IDelayedCall, IPushProducer, IReactorTime, ITCPTransport
from zope.interface import implementer

from twisted_server.net.direct import Send, is_plain_socket, send_each, sender_of
from twisted_server.service.output import Link, Payloads

# A client that does not take its last messages in this time is cut off.
LINGER_S = 2.0


class Framing(Protocol):
    """What differs between the transports."""

    def frame(self, payloads: Sequence[bytes]) -> bytes: ...

    def send(self, payloads: Sequence[bytes]) -> None:
        """Through the libraries, which is the only way under TLS."""

    def hang_up(self) -> None: ...


@implementer(IPushProducer)
class SocketLink:
    """Twisted's write buffer has no bound and no public size, so a backlog waits here instead."""

    __slots__ = (
        "_framing",
        "_gone",
        "_linger",
        "_queue",
        "_reactor",
        "backlog",
        "direct",
        "frame",
        "paused",
        "sender",
        "transport",
    )

    def __init__(self, transport: Any, framing: Framing, reactor: IReactorTime) -> None:
        self.transport = transport
        self._framing: Framing | None = framing  # None once the connection is lost
        self.frame = framing.frame
        self._queue: list[bytes] = []
        self._reactor = reactor
        self._linger: IDelayedCall | None = None
        self._gone = False
        self.paused = False
        self.backlog = 0
        self.direct = is_plain_socket(transport)
        self.sender: Send | None = None  # set while the transport is known to hold nothing
        transport.registerProducer(self, True)

    def write(self, payloads: Sequence[bytes]) -> None:
        if self.paused:
            self._queue.extend(payloads)
        elif self.direct:
            unsent = self.frame(payloads)
            self.sender = sender_of(self.transport)
            if self.sender:
                unsent = send_each([self.sender], [unsent]).get(0, b"")
            if unsent:
                self.buffer(unsent)
        elif self._framing:
            self._framing.send(payloads)
        if self.paused:
            self.backlog += sum(map(len, payloads))

    def buffer(self, data: bytes) -> None:
        self.note_buffered()
        self.transport.write(data)

    def note_buffered(self) -> None:
        """Whoever writes to the transport must call this, or a direct write could overtake it."""
        self.sender = None

    def close(self) -> None:
        """Hand over the rest. A transport does not close while it has a producer."""
        self.transport.unregisterProducer()
        self.resumeProducing()
        self.abort_soon()
        if self._framing:
            self._framing.hang_up()

    def abort_soon(self) -> None:
        self.direct, self.sender = False, None
        if self._linger is None and not self._gone:
            self._linger = self._reactor.callLater(LINGER_S, self.abort)

    def abort(self) -> None:
        if not self._gone:  # under TLS, aborting a connection that has ended would raise
            self._gone, self.direct, self.sender = True, False, None
            self.transport.abortConnection()

    def connection_lost(self) -> None:
        """The framing refers to this link. That cycle would stay until a full collection."""
        self._gone, self.direct = True, False
        self.sender = self._framing = None
        if self._linger and self._linger.active():
            self._linger.cancel()

    def pauseProducing(self) -> None:
        self.paused, self.sender = True, None

    def resumeProducing(self) -> None:
        queue, self._queue, self.paused, self.backlog = self._queue, [], False, 0
        if queue:
            self.write(queue)

    def stopProducing(self) -> None:
        self._queue = []


def write_together(payloads_by_link: Payloads) -> list[Link]:
    """As `write_each`, but a room's news is framed once and not for each of its players."""
    direct, senders, chunks, others = [], [], [], []
    framed, framed_by, data = None, None, b""
    for link, payloads in payloads_by_link.items():
        if type(link) is SocketLink and link.sender:
            if payloads is not framed or link.frame is not framed_by:
                framed, framed_by, data = payloads, link.frame, link.frame(payloads)
            direct.append(link)
            senders.append(link.sender)
            chunks.append(data)
        else:
            link.write(payloads)
            others.append(link)
    for place, rest in send_each(senders, chunks).items():
        (behind := direct[place]).buffer(rest)
        if behind.paused:
            behind.backlog += len(chunks[place])
            others.append(behind)
    return [link for link in others if link.backlog]


def send_without_delay(transport: ITCPTransport) -> None:
    """Nagle's algorithm would hold an `ack` back for 40 ms."""
    try:
        transport.setTcpNoDelay(True)
    except (AttributeError, OSError):  # a Unix socket, or a client that has gone already
        return
