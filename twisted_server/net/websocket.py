"""WebSocket: one message per text message."""

from collections.abc import Collection, Sequence
from typing import Any
from urllib.parse import urlsplit

from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from autobahn.websocket.types import ConnectionDeny, ConnectionRequest
from twisted.internet.interfaces import IReactorTime

from twisted_server.net.flow import Flow
from twisted_server.service.hub import Hub
from twisted_server.service.session import Session


class WebSocketProtocol(WebSocketServerProtocol):
    transport: Any
    factory: "WebSocketFactory"
    _session: Session | None = None

    def onConnect(self, request: ConnectionRequest) -> None:
        # Programs send no origin. A page on some other site has no business here.
        if request.origin and urlsplit(request.origin).hostname not in self.factory.hosts:
            raise ConnectionDeny(403, "This page's address is not in SUDOKU_PUBLIC_URL")

    def onOpen(self) -> None:
        self.transport.unregisterProducer()  # the HTTP channel that the socket came from
        self._flow = Flow(self.transport, self._write_frames, self.factory.reactor)
        self._session = self.factory.hub.connect(self)

    def onMessageFrameBegin(self, length: int) -> None:
        # Autobahn's own limit closes without our message, and applies to what we send as well.
        super().onMessageFrameBegin(length)
        if self._session and self._is_too_large():
            self._session.too_large()

    def onMessageFrameData(self, payload: bytes) -> None:
        if not self._is_too_large():
            super().onMessageFrameData(payload)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self._session:
            self._session.receive(b"" if isBinary else payload)  # refused as not JSON text

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        if self._session:
            self._flow.connection_lost()
            self._session.connection_lost()

    @property
    def backlog(self) -> int:
        return self._flow.backlog

    def write(self, payloads: Sequence[bytes]) -> None:
        self._flow.write(payloads)

    def close(self) -> None:
        self._flow.finish()
        self.sendClose(self.CLOSE_STATUS_CODE_NORMAL)

    def abort(self) -> None:
        self._flow.abort()

    def _is_too_large(self) -> bool:
        return bool(self.message_data_total_length > self.factory.hub.limits.message_bytes)

    def _write_frames(self, payloads: Sequence[bytes]) -> None:
        if self.state == self.STATE_OPEN:
            for payload in payloads:
                self.sendMessage(payload)


class WebSocketFactory(WebSocketServerFactory):
    protocol: Any = WebSocketProtocol

    def __init__(self, hub: Hub, reactor: IReactorTime, hosts: Collection[str]) -> None:
        super().__init__(reactor=reactor, server="Ninefold")
        self.hub = hub
        self.hosts = hosts
        self.setProtocolOptions(
            webStatus=False,
            failByDrop=False,
            closeHandshakeTimeout=0,  # the flow sets a timer of its own
            utf8validateIncoming=False,  # bad text gets an `error`, as it does over TCP
        )
