"""Django on two sets of threads, so that a player's page never waits for the admin's work.

The game's files are in memory and need no thread. Sending them from here spares most of their cost.
"""

from collections.abc import Mapping
from typing import Any, Protocol
from wsgiref.types import WSGIApplication

from twisted.python.threadpool import ThreadPool
from twisted.web.resource import Resource
from twisted.web.server import Request
from twisted.web.wsgi import WSGIResource

ADMIN_THREADS = 8
GAME_THREADS = 2  # its pages wait for nothing, so more would only contend


class ReadyFile(Protocol):
    def body_and_headers(self, accept_encoding: str) -> tuple[bytes, dict[str, str]]: ...


class DjangoPages(Resource):
    isLeaf = True

    def __init__(
        self, reactor: Any, django: WSGIApplication, files: Mapping[str, ReadyFile]
    ) -> None:
        super().__init__()
        self._files = {path.encode(): file for path, file in files.items()}
        self._pools = ThreadPool(0, ADMIN_THREADS, "admin"), ThreadPool(0, GAME_THREADS, "game")
        self._admin, self._game = (WSGIResource(reactor, pool, django) for pool in self._pools)

    def start(self) -> None:
        for pool in self._pools:
            pool.start()

    def stop(self) -> None:
        """A thread needs the reactor to finish its response, so call this from another."""
        for pool in self._pools:
            pool.stop()

    def render(self, request: Request) -> Any:
        if request.method == b"GET" and (file := self._files.get(request.path)):
            accepted = request.getHeader(b"accept-encoding") or b""
            body, headers = file.body_and_headers(accepted.decode("latin-1"))
            for name, value in headers.items():
                request.setHeader(name, value)
            return body
        needs_database = request.path.startswith(b"/admin/") or request.path.endswith(b".ics")
        return (self._admin if needs_database else self._game).render(request)
