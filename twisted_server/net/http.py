"""The HTTP port: `/ws`, `/healthz`, `/metrics`, and Django for everything else."""

import secrets
from collections.abc import Callable
from typing import Any

from autobahn.twisted.resource import WSGIRootResource
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from twisted.web.resource import Resource
from twisted.web.server import Request

from twisted_server.net.clients import Networks, ip_of, is_among
from twisted_server.net.http_limits import BoundedSite
from twisted_server.net.websocket import GameSocket, WebSocketFactory
from twisted_server.service.connections.gateway import Gateway
from twisted_server.service.runtime.metrics import Metrics

_SIGNS_OF_A_PROXY = (b"x-forwarded-for", b"forwarded", b"x-real-ip", b"x-forwarded-proto")


class Health(Resource):
    isLeaf = True

    def __init__(self, is_healthy: Callable[[], bool]) -> None:
        super().__init__()
        self._is_healthy = is_healthy

    def render_GET(self, request: Request) -> bytes:
        if self._is_healthy():
            return _answer(request, 200, b"ok\n")
        return _answer(request, 503, b"unavailable\n")


class MetricsPage(Resource):
    isLeaf = True

    def __init__(self, metrics: Metrics, token: str, proxies: Networks) -> None:
        super().__init__()
        self._metrics = metrics
        self._token = token.encode()
        self._proxies = proxies

    def render_GET(self, request: Request) -> bytes:
        if self._is_local(request) or self._has_token(request):
            page = generate_latest(self._metrics.registry)
            return _answer(request, 200, page, CONTENT_TYPE_PLAIN_0_0_4)
        return _answer(request, 403, b"Ask from this machine, or with SUDOKU_METRICS_TOKEN.\n")

    def _is_local(self, request: Request) -> bool:
        """A request that an untrusted proxy has passed on is not local, though the proxy is."""
        is_forwarded = any(map(request.requestHeaders.hasHeader, _SIGNS_OF_A_PROXY))
        if is_forwarded and not is_among(ip_of(request.client), self._proxies):
            return False
        return ip_of(request.getClientAddress()).is_loopback

    def _has_token(self, request: Request) -> bool:
        given = request.getHeader(b"authorization") or b""
        return bool(self._token) and secrets.compare_digest(given, b"Bearer " + self._token)


class WebSite(BoundedSite):
    """Listens before it can serve: Django's settings depend on the port that it gets."""

    noisy = False

    def serve(
        self,
        gateway: Gateway,
        is_healthy: Callable[[], bool],
        django: Resource,
        allows_origin: Callable[[str], bool],
        metrics_token: str,
    ) -> None:
        sockets = WebSocketFactory(self.runtime, gateway, self.reactor, allows_origin)
        self.resource = WSGIRootResource(
            django,
            {
                b"ws": GameSocket(sockets),
                b"healthz": Health(is_healthy),
                b"metrics": MetricsPage(self.runtime.metrics, metrics_token, self.proxies),
            },
        )

    def log(self, request: Any) -> None:
        """No access log: it would bury the messages that matter, and links are secrets."""


def _answer(request: Request, status: int, body: bytes, kind: str = "text/plain") -> bytes:
    request.setResponseCode(status)
    request.setHeader(b"content-type", kind.encode())
    request.setHeader(b"cache-control", b"no-store")
    return body
