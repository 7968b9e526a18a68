"""What both transports need of a socket: knowing how far the client is behind, and a way out."""

from collections.abc import Callable, Sequence

from twisted.internet.interfaces import IConsumer, IPushProducer, ITCPTransport
from zope.interface import implementer

# A client that does not take its last messages in this time is cut off.
LINGER_S = 2.0


@implementer(IPushProducer)
class Flow:
    """Twisted's write buffer has no bound and no public size, so a backlog waits here instead."""

    def __init__(self, transport: IConsumer, write: Callable[[Sequence[bytes]], None]) -> None:
        self._transport = transport
        self._write = write
        self._queue: list[bytes] = []
        self._paused = False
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
