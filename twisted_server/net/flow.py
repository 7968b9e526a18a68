"""What both transports need of a socket: knowing how far the client is behind, and a way out."""

from collections.abc import Callable, Sequence
from typing import Any

from twisted.internet.interfaces import IDelayedCall, IPushProducer, IReactorTime, ITCPTransport
from zope.interface import implementer

# A client that does not take its last messages in this time is cut off.
LINGER_S = 2.0


@implementer(IPushProducer)
class Flow:
    """Twisted's write buffer has no bound and no public size, so a backlog waits here instead."""

    def __init__(
        self, transport: Any, write: Callable[[Sequence[bytes]], None], reactor: IReactorTime
    ) -> None:
        self._transport = transport
        self._write = write
        self._queue: list[bytes] = []
        self._reactor = reactor
        self._linger: IDelayedCall | None = None
        self._paused = self._gone = False
        self.backlog = 0
        transport.registerProducer(self, True)

    def write(self, payloads: Sequence[bytes]) -> None:
        if self._paused:
            self._queue.extend(payloads)
        else:
            self._write(payloads)
        if self._paused:
            self.backlog += sum(map(len, payloads))

    def finish(self) -> None:
        """Hand over the rest. A transport does not close while it has a producer."""
        self._transport.unregisterProducer()
        self.resumeProducing()
        self._linger = self._reactor.callLater(LINGER_S, self.abort)

    def abort(self) -> None:
        if not self._gone:  # under TLS, aborting a connection that has ended would raise
            self._gone = True
            self._transport.abortConnection()

    def connection_lost(self) -> None:
        self._gone = True
        if self._linger and self._linger.active():
            self._linger.cancel()

    def pauseProducing(self) -> None:
        self._paused = True

    def resumeProducing(self) -> None:
        queue, self._queue, self._paused, self.backlog = self._queue, [], False, 0
        if queue:
            self.write(queue)

    def stopProducing(self) -> None:
        self._queue = []


def send_without_delay(transport: ITCPTransport) -> None:
    """Nagle's algorithm would hold an `ack` back for 40 ms."""
    try:
        transport.setTcpNoDelay(True)
    except (AttributeError, OSError):  # a Unix socket, or a client that has gone already
        return
