from typing import Any

from twisted.internet.defer import Deferred

from bots.lines import Dial, Line, Listener


class Stalling:
    """A dialler that can keep what arrives from its client for a while, as a frozen phone does."""

    def __init__(self, reactor: Any, dial: Dial) -> None:
        self._reactor = reactor
        self._dial = dial
        self._held: list[bytes | None] | None = None  # None in the list is the line's end

    def __call__(self, listener: Listener) -> Deferred[Line]:
        self._listener = listener
        return self._dial(self)

    def stall(self, seconds: float) -> None:
        if self._held is None:
            self._held = []
            self._reactor.callLater(seconds, self._thaw)

    def received(self, payload: bytes) -> None:
        self._pass_on(payload)

    def lost(self) -> None:
        self._pass_on(None)

    def _pass_on(self, payload: bytes | None) -> None:
        if self._held is None:
            self._deliver(payload)
        else:
            self._held.append(payload)

    def _thaw(self) -> None:
        for payload in self._held or ():
            self._deliver(payload)
        self._held = None

    def _deliver(self, payload: bytes | None) -> None:
        if payload is None:
            self._listener.lost()
        else:
            self._listener.received(payload)
