"""Which handler answers which request."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from twisted.internet.defer import Deferred

from twisted_server.service.connections.connection import Connection
from twisted_server.wire.requests import Request

R = TypeVar("R", bound=Request)

Pending = Coroutine[Deferred[Any], Any, None]  # work that waits for the database or a worker
# Unless it raises `Refusal`, the request is acknowledged once the handler has finished.
Handler = Callable[[Connection, R], Pending | None]
Check = Callable[[Connection, Request], None]  # may raise `Refusal`


class Router:
    def __init__(self) -> None:
        self._handlers: dict[type[Request], Handler[Any]] = {}
        self._before_login: set[type[Request]] = set()
        self._checks: list[Check] = []

    def add(self, request: type[R], handler: Handler[R], before_login: bool = False) -> None:
        assert request not in self._handlers, f"{request.__name__} has a handler already"
        self._handlers[request] = handler
        if before_login:
            self._before_login.add(request)

    def add_check(self, check: Check) -> None:
        """For a say in every request but a move, before its handler has it."""
        self._checks.append(check)

    def dispatch(self, connection: Connection, request: Request) -> Pending | None:
        """A request that has no handler is for the rules of the player's room."""
        for check in self._checks:
            check(connection, request)
        handler = self._handlers.get(type(request))
        if handler and type(request) in self._before_login:
            return handler(connection, request)
        player = connection.me
        if handler:
            return handler(connection, request)
        connection.my_room.handle(player.player_id, request)
        return None
