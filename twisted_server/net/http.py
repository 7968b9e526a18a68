"""The HTTP port: `/ws`, `/healthz`, and Django for everything else."""

from collections.abc import Collection
from typing import Any
from wsgiref.types import WSGIApplication

from autobahn.twisted.resource import WebSocketResource, WSGIRootResource
from twisted.python.threadpool import ThreadPool
from twisted.web.resource import Resource
from twisted.web.server import Request, Site
from twisted.web.wsgi import WSGIResource

from twisted_server.net.websocket import WebSocketFactory
from twisted_server.puzzles.formats import MAX_BYTES
from twisted_server.service.hub import Hub

LARGEST_BODY = MAX_BYTES + 1024 * 1024  # a puzzle file and the form around it
IDLE_TIMEOUT_S = 60
_TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"That is too large. A file may have up to %d MiB.\n" % (MAX_BYTES // 2**20)
)


class Health(Resource):
    isLeaf = True

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub = hub

    def render_GET(self, request: Request) -> bytes:
        request.setHeader(b"content-type", b"text/plain")
        request.setHeader(b"cache-control", b"no-store")
        request.setResponseCode(200 if self._hub.healthy else 503)
        return b"ok\n" if self._hub.healthy else b"unavailable\n"


class BoundedRequest(Request):
    """twisted.web would store a body of any size before Django saw it."""

    channel: Any
    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check_size(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if not self._refused:
            super().process()

    def _check_size(self, size: int) -> None:
        if size > LARGEST_BODY and not self._refused:
            self._refused = True
            self.channel.transport.write(_TOO_LARGE)
            self.channel.loseConnection()


class WebSite(Site):
    """Listens before it can serve: Django's settings depend on the port that it gets."""

    noisy = False

    def __init__(self, reactor: Any) -> None:
        super().__init__(
            Resource(),
            requestFactory=BoundedRequest,
            timeout=IDLE_TIMEOUT_S,
            reactor=reactor,
            parsePOSTFormSubmission=False,  # it would parse uploads on the reactor
        )

    def serve(
        self, hub: Hub, django: WSGIApplication, pool: ThreadPool, hosts: Collection[str]
    ) -> None:
        self.resource = WSGIRootResource(
            WSGIResource(self.reactor, pool, django),
            {
                b"ws": WebSocketResource(WebSocketFactory(hub, self.reactor, hosts)),
                b"healthz": Health(hub),
            },
        )

    def log(self, request: Any) -> None:
        """No access log: it would bury the messages that matter."""
