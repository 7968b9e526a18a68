"""WebSocket: one message per text message."""

from collections.abc import Callable, Sequence
from typing import Any

from autobahn.twisted.resource import WebSocketResource
from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from autobahn.websocket.types import ConnectionDeny, ConnectionRequest
from twisted.internet.interfaces import IReactorTime

from twisted_server.net import frames
from twisted_server.net.clients import counted_as
from twisted_server.net.socket_link import SocketLink
from twisted_server.service.connections.client import Client
from twisted_server.service.connections.gateway import Gateway
from twisted_server.service.runtime.runtime import Runtime

_FOREIGN_PAGE = "This page's address is not in SUDOKU_PUBLIC_URL or SUDOKU_ALLOWED_ORIGINS"
_LONGEST_CLOSE_FRAME = 131
CONTROL_FRAME_NOISE = 10  # what a ping or a pong counts for


class WebSocketProtocol(WebSocketServerProtocol):
    transport: Any
    factory: "WebSocketFactory"
    address: str | None = None
    _session: Client | None = None
    _takes_short_cut = False
    frame = staticmethod(frames.write_texts)

    def onConnect(self, request: ConnectionRequest) -> None:
        # Programs send no origin. A page on some other site has no business here.
        if request.origin and not self.factory.allows(request.origin):
            page = f"A page from {request.origin[:100]!r} at {self.address}"
            self.factory.trouble_log.note(page, "is refused: see SUDOKU_ALLOWED_ORIGINS")
            raise ConnectionDeny(403, _FOREIGN_PAGE)

    def onOpen(self) -> None:
        self.transport.unregisterProducer()  # the HTTP channel that the socket came from
        self._link = SocketLink(self.transport, self, self.factory.reactor)
        self._session = self.factory.gateway.connect(self._link)
        self.factory.gateway.admit(self._session, self.address)

    def dataReceived(self, data: bytes) -> None:
        session = self._session
        if session is None:
            super().dataReceived(data)
        elif self._takes_short_cut and (message := frames.read_short_text(data)) is not None:
            session.receive(message)
            return
        elif not session.ended or len(data) <= _LONGEST_CLOSE_FRAME:  # a flood is not even read
            super().dataReceived(data)
        self._note_state()

    def onMessageFrameBegin(self, length: int) -> None:
        # Autobahn's own limit closes without our message, and applies to what we send as well.
        super().onMessageFrameBegin(length)
        if self._session and self._is_too_large():
            self._session.too_large()
        elif self._session and not self.current_frame.fin:
            self._session.note_noise()

    def onMessageFrameData(self, payload: bytes) -> None:
        if not self._is_too_large():
            super().onMessageFrameData(payload)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self._session:
            self._session.receive(b"" if isBinary else payload)  # refused as not JSON text

    def onPing(self, payload: bytes) -> None:
        self.onPong(payload)
        if self._session and not self._link.paused:  # pongs must not pile up unread
            self._link.note_buffered()  # Autobahn writes the pong to the transport
            super().onPing(payload)

    def onPong(self, payload: bytes) -> None:
        if self._session:
            self._session.note_noise(CONTROL_FRAME_NOISE)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        self._takes_short_cut = False
        self.is_closed.addCallback(lambda _: None)  # its result is this protocol: a cycle
        if self._session:
            self._link.connection_lost()
            self._session.connection_lost()

    def send(self, payloads: Sequence[bytes]) -> None:
        if self.state == self.STATE_OPEN:
            for payload in payloads:
                self.sendMessage(payload)

    def hang_up(self) -> None:
        self.sendClose(self.CLOSE_STATUS_CODE_NORMAL)

    def _is_too_large(self) -> bool:
        return bool(self.message_data_total_length > self.factory.message_bytes)

    def _note_state(self) -> None:
        """The short cuts hold only while Autobahn is open, and is between two messages."""
        if self._session is None:
            return
        if self.state != self.STATE_OPEN:
            self._link.abort_soon()
        self._takes_short_cut = (
            self._link.direct
            and not (self.data or self.current_frame or self.inside_message)
            and self.factory.message_bytes >= frames.LONGEST_SHORT
        )


class WebSocketFactory(WebSocketServerFactory):
    protocol: Any = WebSocketProtocol

    def __init__(
        self,
        runtime: Runtime,
        gateway: Gateway,
        reactor: IReactorTime,
        allows: Callable[[str], bool],
    ) -> None:
        super().__init__(reactor=reactor, server="Ninefold")
        self.gateway = gateway
        self.trouble_log = runtime.trouble_log
        self.message_bytes = runtime.limits.message_bytes
        self.allows = allows  # is given a page's origin
        self.next_address: str | None = None
        self.setProtocolOptions(
            webStatus=False,
            failByDrop=False,
            openHandshakeTimeout=0,  # the whole handshake has come by the time that it gets here
            closeHandshakeTimeout=0,  # the link sets a timer of its own
            utf8validateIncoming=False,  # bad text gets an `error`, as it does over TCP
        )

    def buildProtocol(self, addr: Any) -> Any:
        protocol: Any = super().buildProtocol(addr)
        protocol.address = self.next_address
        return protocol


class GameSocket(WebSocketResource):
    """`/ws`, where a connection stops being HTTP."""

    def render(self, request: Any) -> Any:
        self._factory.next_address = counted_as(request.getClientAddress())
        channel = request.channel
        outcome = super().render(request)
        if channel.transport is None:
            channel.hand_over()
        return outcome
