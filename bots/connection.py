"""A connection to the server, over TCP or WebSocket, that carries whole messages."""

from collections.abc import Callable
from typing import Any, Protocol
from urllib.parse import urlsplit

from autobahn.twisted.websocket import WebSocketClientFactory, WebSocketClientProtocol
from OpenSSL import SSL
from twisted.internet import protocol
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol, wrapClientTLS
from twisted.internet.ssl import optionsForClientTLS
from twisted.python.failure import Failure

from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop
from twisted_server.wire.framing import LineSplitter

DEFAULT_PORTS = {"tcp": 4000, "tls": 4000, "ws": 80, "wss": 443}
_TLS_FAILED = gettext_noop(
    "it has no TLS, or its certificate is not trusted (SSL_CERT_FILE names one to trust)"
)
LONGEST_MESSAGE = 16 * 2**20


class Connection(Protocol):
    def send(self, payload: bytes) -> None: ...

    def hang_up(self) -> None: ...


class Listener(Protocol):
    def received(self, payload: bytes) -> None: ...

    def lost(self) -> None: ...


Dial = Callable[[Listener], Deferred[Connection]]


def split_url(url: str) -> tuple[str, str, int]:
    try:
        parts = urlsplit(url)
        if parts.scheme in DEFAULT_PORTS and parts.hostname:
            return parts.scheme, parts.hostname, parts.port or DEFAULT_PORTS[parts.scheme]
    except ValueError:
        pass
    raise ValueError(_("%(url)r is not like tcp://HOST:PORT or ws://HOST:PORT/ws") % {"url": url})


def dialler(
    reactor: Any, url: str, websocket_class: "type[WebSocketConnection] | None" = None
) -> Dial:
    scheme, host, port = split_url(url)
    endpoint: Any = HostnameEndpoint(reactor, host, port, timeout=10)
    if scheme in ("tls", "wss"):
        endpoint = wrapClientTLS(optionsForClientTLS(host), endpoint)

    async def dial(listener: Listener) -> Connection:
        try:
            return await connect(listener)
        except Exception as error:  # refused, unresolved, timed out, not trusted, ...
            cause = str(error).rstrip(".") or type(error).__name__
            raise ConnectionError(
                _("Cannot reach %(url)s: %(cause)s.") % {"url": url, "cause": cause}
            ) from None

    async def connect(listener: Listener) -> Connection:
        if scheme in ("tcp", "tls"):
            tcp = _TcpConnection(listener)
            await connectProtocol(endpoint, tcp)
            return tcp
        websocket = (websocket_class or WebSocketConnection)(listener)
        websocket.factory = WebSocketClientFactory(url, reactor=reactor)
        websocket.factory.setProtocolOptions(openHandshakeTimeout=20)
        await connectProtocol(endpoint, websocket)
        await websocket.opened
        return websocket

    return lambda listener: Deferred.fromCoroutine(dial(listener))


class _TcpConnection(protocol.Protocol):
    transport: Any

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._lines = LineSplitter(LONGEST_MESSAGE)

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)

    def dataReceived(self, data: bytes) -> None:
        for line in self._lines.feed(data):
            self._listener.received(line)

    def connectionLost(self, reason: Failure = protocol.connectionDone) -> None:
        self._listener.lost()

    def send(self, payload: bytes) -> None:
        self.transport.write(payload + b"\n")

    def hang_up(self) -> None:
        self.transport.abortConnection()


class WebSocketConnection(WebSocketClientProtocol):
    transport: Any
    factory: Any

    def __init__(self, listener: Listener) -> None:
        super().__init__()
        self.listener = listener
        self.opened = Deferred[None]()

    def onOpen(self) -> None:
        self.opened.callback(None)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self.listener.received(payload)

    def connectionLost(self, reason: Failure = protocol.connectionDone) -> None:
        super().connectionLost(reason)
        if self.opened.called:
            self.listener.lost()
        elif reason.check(SSL.Error):
            self.opened.errback(ConnectionError(_(_TLS_FAILED)))
        else:
            cause = _("no WebSocket answers there; it is on the HTTP port, and its path is /ws")
            if self.factory.isSecure:  # a wrong name closes the connection without an error
                cause = _(
                    "no WebSocket answers there; it is on the HTTP port, and its path is /ws; "
                    "or its certificate is for another name"
                )
            self.opened.errback(ConnectionError(cause))

    def send(self, payload: bytes) -> None:
        if self.state == self.STATE_OPEN:
            self.sendMessage(payload)

    def hang_up(self) -> None:
        self.transport.abortConnection()
