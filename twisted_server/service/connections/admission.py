"""The open connections: who is let in, and how all of them are sent away at the end."""

from typing import Protocol, TypeVar

from twisted.internet.defer import Deferred

from twisted_server.service.connections.quotas import ConnectionCount
from twisted_server.service.output import Outbox
from twisted_server.service.runtime.limits import Limits
from twisted_server.service.storage.errors import database_away
from twisted_server.translation import gettext as _
from twisted_server.wire import messages
from twisted_server.wire.codec import encode


class Admitted(Protocol):
    outbox: Outbox
    address: str | None
    ended: bool

    def disconnect(self, reason: str, message: str) -> None: ...


C = TypeVar("C", bound=Admitted)


class Admission:
    def __init__(self, limits: Limits) -> None:
        self._count = ConnectionCount(limits.connections, limits.connections_per_address)
        self._is_counted: dict[Admitted, bool] = {}  # for every open connection
        self._all_closed: Deferred[None] | None = None
        self._why_sent_away: str | None = None
        self.is_open = False

    def __len__(self) -> int:
        return len(self._is_counted)

    def open(self) -> None:
        self.is_open = True

    def register(self, client: C) -> C:
        if self.is_open:
            self._is_counted[client] = False
        else:
            client.disconnect("shutdown", _farewell())
        return client

    def admit(self, client: Admitted, address: str | None) -> None:
        """Count the connection, or end it. Call this again if its address becomes known later."""
        if client.ended:
            return
        self._uncount(client)
        client.address = address
        if self._why_sent_away:
            client.disconnect("shutdown", self._why_sent_away)
        elif objection := self._count.objection(address):
            client.disconnect("server_full", objection)
        else:
            self._count.add(address)
            self._is_counted[client] = True

    def forget(self, client: Admitted) -> None:
        self._uncount(client)
        self._is_counted.pop(client, None)
        if self._all_closed is not None and not self._is_counted:
            all_closed, self._all_closed = self._all_closed, None
            all_closed.callback(None)

    def tell_of_outage(self) -> None:
        refusal = database_away()
        notice = encode(messages.Error(refusal.code, refusal.message))
        for client in self._is_counted:
            client.outbox.send_at_once(notice)

    def send_away(self, cause: str) -> None:
        """Everyone but the server's own bots, and whoever comes later, without a commit."""
        self._why_sent_away = cause
        for client in [each for each, is_counted in self._is_counted.items() if is_counted]:
            client.outbox.discard()
            client.disconnect("shutdown", cause)

    def stop_sending_away(self) -> None:
        self._why_sent_away = None

    def close(self) -> None:
        """Everyone is told after the last commit."""
        self.is_open = False
        for client in list(self._is_counted):
            client.disconnect("shutdown", _farewell())

    def close_without_commit(self) -> None:
        """The last commit has failed, so what was held for it is never sent."""
        for client in list(self._is_counted):
            client.outbox.discard()
            client.outbox.send_at_once(encode(messages.Disconnect("shutdown", _farewell())))
            client.outbox.close()

    async def all_closed(self) -> None:
        if self._is_counted:
            self._all_closed = Deferred()
            await self._all_closed

    def _uncount(self, client: Admitted) -> None:
        if self._is_counted.get(client):
            self._is_counted[client] = False
            self._count.remove(client.address)


def _farewell() -> str:
    return _("The server is stopping. Log in with your token when it is back.")
