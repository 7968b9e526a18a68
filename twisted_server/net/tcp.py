"""Raw TCP: one message per line."""

from collections.abc import Sequence
from typing import Any

from twisted.internet.interfaces import (
    IAddress,
    IHalfCloseableProtocol,
    IReactorTime,
    ISSLTransport,
)
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from twisted_server.net.flow import Flow, send_without_delay
from twisted_server.service.hub import Hub
from twisted_server.wire.framing import LineSplitter, LineTooLong


@implementer(IHalfCloseableProtocol)
class TcpProtocol(Protocol):
    """Half-closeable, so that `echo ... | nc` gets its answers after its input has ended."""

    transport: Any

    def __init__(self, hub: Hub, reactor: IReactorTime) -> None:
        self._hub = hub
        self._reactor = reactor
        self._lines = LineSplitter(hub.limits.message_bytes)
        self._reading = self._writing = True

    def connectionMade(self) -> None:
        send_without_delay(self.transport)
        self._flow = Flow(self.transport, self._write_lines, self._reactor)
        self._session = self._hub.connect(self)

    def dataReceived(self, data: bytes) -> None:
        try:
            for line in self._lines.feed(data):
                self._session.receive(line)
        except LineTooLong:
            self._session.too_large()

    def readConnectionLost(self) -> None:
        self._reading = False
        if self._writing:
            self.dataReceived(b"\n")
            self._session.input_ended()
        else:
            self.transport.loseConnection()

    def writeConnectionLost(self) -> None:
        pass

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._flow.connection_lost()
        self._session.connection_lost()

    @property
    def backlog(self) -> int:
        return self._flow.backlog

    def write(self, payloads: Sequence[bytes]) -> None:
        self._flow.write(payloads)

    def close(self) -> None:
        self._writing = False
        self._flow.finish()
        if self._reading and not ISSLTransport.providedBy(self.transport):
            # Closing with input unread resets the connection, and the last message may be lost.
            self.transport.loseWriteConnection()
        else:
            self.transport.loseConnection()

    def abort(self) -> None:
        self._flow.abort()

    def _write_lines(self, payloads: Sequence[bytes]) -> None:
        self.transport.write(b"\n".join(payloads) + b"\n")


class TcpFactory(Factory):
    noisy = False
    hub: Hub  # set before the reactor runs: the port is opened first, to fail early

    def __init__(self, reactor: IReactorTime) -> None:
        self._reactor = reactor

    def buildProtocol(self, addr: IAddress | None) -> TcpProtocol:
        return TcpProtocol(self.hub, self._reactor)
