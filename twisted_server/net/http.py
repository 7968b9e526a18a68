"""The HTTP port: `/ws`, `/healthz`, `/metrics`, and Django for everything else."""

import secrets
from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIApplication

from autobahn.twisted.resource import WSGIRootResource
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from twisted.python.threadpool import ThreadPool
from twisted.web.resource import Resource
from twisted.web.server import Request, Site
from twisted.web.wsgi import WSGIResource

from twisted_server.net.clients import Networks, ip_of, is_among
from twisted_server.net.http_limits import BoundedChannel, BoundedRequest
from twisted_server.net.websocket import GameSocket, WebSocketFactory
from twisted_server.service.door import Headcount
from twisted_server.service.hub import Hub

_SIGNS_OF_A_PROXY = (b"x-forwarded-for", b"forwarded", b"x-real-ip", b"x-forwarded-proto")


class Health(Resource):
    isLeaf = True

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub = hub

    def render_GET(self, request: Request) -> bytes:
        if self._hub.healthy:
            return _answer(request, 200, b"ok\n")
        return _answer(request, 503, b"unavailable\n")


class MetricsPage(Resource):
    isLeaf = True

    def __init__(self, hub: Hub, token: str, proxies: Networks) -> None:
        super().__init__()
        self._hub = hub
        self._token = token.encode()
        self._proxies = proxies

    def render_GET(self, request: Request) -> bytes:
        if self._is_local(request) or self._has_token(request):
            page = generate_latest(self._hub.metrics.registry)
            return _answer(request, 200, page, CONTENT_TYPE_PLAIN_0_0_4)
        return _answer(request, 403, b"Ask from this machine, or with SUDOKU_METRICS_TOKEN.\n")

    def _is_local(self, request: Request) -> bool:
        """Whatever has come through a proxy on this machine is not, whoever it says that it is."""
        is_forwarded = any(map(request.requestHeaders.hasHeader, _SIGNS_OF_A_PROXY))
        if is_forwarded and not is_among(ip_of(request.client), self._proxies):
            return False
        return ip_of(request.getClientAddress()).is_loopback

    def _has_token(self, request: Request) -> bool:
        given = request.getHeader(b"authorization") or b""
        return bool(self._token) and secrets.compare_digest(given, b"Bearer " + self._token)


class WebSite(Site):
    """Listens before it can serve: Django's settings depend on the port that it gets."""

    noisy = False
    protocol: Any = BoundedChannel
    hub: Hub
    connections: Headcount

    def __init__(self, reactor: Any, proxies: Networks) -> None:
        super().__init__(
            Resource(),
            requestFactory=BoundedRequest,
            timeout=None,  # the channel has deadlines of its own
            reactor=reactor,
            parsePOSTFormSubmission=False,  # it would parse uploads on the reactor
        )
        self.proxies = proxies
        self.uploading: set[BoundedChannel] = set()

    def serve(
        self,
        hub: Hub,
        django: WSGIApplication,
        pool: ThreadPool,
        allows_origin: Callable[[str], bool],
        metrics_token: str,
    ) -> None:
        self.hub, limits = hub, hub.limits
        self.connections = Headcount(limits.http_connections, limits.http_connections_per_address)
        hub.metrics.gauge("http_connections", "Open, for pages.", lambda: self.connections.total)
        self.resource = WSGIRootResource(
            WSGIResource(self.reactor, pool, django),
            {
                b"ws": GameSocket(WebSocketFactory(hub, self.reactor, allows_origin)),
                b"healthz": Health(hub),
                b"metrics": MetricsPage(hub, metrics_token, self.proxies),
            },
        )

    def log(self, request: Any) -> None:
        """No access log: it would bury the messages that matter, and links are secrets."""


def _answer(request: Request, status: int, body: bytes, kind: str = "text/plain") -> bytes:
    request.setResponseCode(status)
    request.setHeader(b"content-type", kind.encode())
    request.setHeader(b"cache-control", b"no-store")
    return body
