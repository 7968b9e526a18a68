from typing import Any

from twisted.internet.defer import Deferred

from bots.connection import Connection, Dial, Listener


class StallingDialler:
    """Can hold back what arrives for its client for a while, as on a phone that has frozen."""

    def __init__(self, reactor: Any, dial: Dial) -> None:
        self._reactor = reactor
        self._dial = dial
        self._held: list[bytes | None] | None = None  # None in the list is the connection's end

    def __call__(self, listener: Listener) -> Deferred[Connection]:
        self._listener = listener
        return self._dial(self)

    def stall(self, seconds: float) -> None:
        if self._held is None:
            self._held = []
            self._reactor.callLater(seconds, self._resume)

    def received(self, payload: bytes) -> None:
        self._pass_on(payload)

    def lost(self) -> None:
        self._pass_on(None)

    def _pass_on(self, payload: bytes | None) -> None:
        if self._held is None:
            self._deliver(payload)
        else:
            self._held.append(payload)

    def _resume(self) -> None:
        for payload in self._held or ():
            self._deliver(payload)
        self._held = None

    def _deliver(self, payload: bytes | None) -> None:
        if payload is None:
            self._listener.lost()
        else:
            self._listener.received(payload)
