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
from twisted.protocols.policies import ProtocolWrapper
from twisted.python.failure import Failure
from zope.interface import implementer

from twisted_server.net.clients import counted_as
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
        self._flow = Flow(self.transport, self, self._reactor)
        self._session = self._hub.connect(self._flow)
        # A wrapper may be the PROXY protocol, whose address is known only once some data has come.
        self._is_located = not isinstance(self.transport, ProtocolWrapper)
        self._admit()

    def dataReceived(self, data: bytes) -> None:
        session = self._session
        if not self._is_located:
            self._is_located = True
            self._admit()
        if session.ended:
            return
        blank = data.count(b"\n")
        try:
            for line in self._lines.feed(data):
                blank -= 1
                session.receive(line)
        except LineTooLong:
            session.too_large()
        if blank:
            session.note_noise(blank)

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

    @staticmethod
    def frame(payloads: Sequence[bytes]) -> bytes:
        return b"\n".join(payloads) + b"\n"

    def send(self, payloads: Sequence[bytes]) -> None:
        self.transport.write(self.frame(payloads))

    def hang_up(self) -> None:
        self._writing = False
        if self._reading and not ISSLTransport.providedBy(self.transport):
            # Closing with input unread resets the connection, and the last message may be lost.
            self.transport.loseWriteConnection()
        else:
            self.transport.loseConnection()

    def _admit(self) -> None:
        address = counted_as(self.transport.getPeer()) if self._is_located else None
        self._hub.admit(self._session, address)


class TcpFactory(Factory):
    noisy = False
    hub: Hub  # set before the reactor runs: the port is opened first, to fail early

    def __init__(self, reactor: IReactorTime) -> None:
        self._reactor = reactor

    def buildProtocol(self, addr: IAddress | None) -> TcpProtocol:
        return TcpProtocol(self.hub, self._reactor)
