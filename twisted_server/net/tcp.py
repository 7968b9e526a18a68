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
from twisted_server.net.socket_link import SocketLink, send_without_delay
from twisted_server.service.connections.gateway import Gateway
from twisted_server.service.runtime.limits import Limits
from twisted_server.wire.framing import LineSplitter, LineTooLong


@implementer(IHalfCloseableProtocol)
class TcpProtocol(Protocol):
    """Half-closeable, so that `echo ... | nc` gets its answers after its input has ended."""

    transport: Any

    def __init__(self, gateway: Gateway, limits: Limits, reactor: IReactorTime) -> None:
        self._gateway = gateway
        self._reactor = reactor
        self._lines = LineSplitter(limits.message_bytes)
        self._reading = self._writing = True

    def connectionMade(self) -> None:
        send_without_delay(self.transport)
        self._link = SocketLink(self.transport, self, self._reactor)
        self._session = self._gateway.connect(self._link)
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
        self._link.connection_lost()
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
        self._gateway.admit(self._session, address)


class TcpFactory(Factory):
    """Listens before it can serve, so that a port which is in use stops the start early."""

    noisy = False

    def __init__(self, reactor: IReactorTime) -> None:
        self._reactor = reactor

    def serve(self, gateway: Gateway, limits: Limits) -> None:
        self._gateway, self._limits = gateway, limits

    def buildProtocol(self, addr: IAddress | None) -> TcpProtocol:
        return TcpProtocol(self._gateway, self._limits, self._reactor)
