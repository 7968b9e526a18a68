"""One connection's output, held back until the state that it reflects is committed."""

from collections.abc import Callable, Sequence
from typing import Protocol


class Link(Protocol):
    """What a transport does for the service. After the end of a connection, it does nothing."""

    @property
    def backlog(self) -> int:
        """Bytes that were written and that the client has not taken yet."""

    def write(self, payloads: Sequence[bytes]) -> None: ...

    def close(self) -> None:
        """Send what is left, if the client takes it soon, and hang up."""

    def abort(self) -> None: ...


class Outbox:
    __slots__ = (
        "_closed",
        "_closing",
        "_held_bytes",
        "_limit",
        "_link",
        "_open",
        "_sealed",
        "_wake",
        "overflowed",
    )

    def __init__(self, link: Link, limit: int, wake: Callable[["Outbox"], None]) -> None:
        self._link = link
        self._limit = limit
        self._wake = wake
        self._open: list[bytes] = []  # waits for the next commit
        self._sealed: list[bytes] = []  # waits for the commit under way
        self._held_bytes = 0
        self._closing = self._closed = self.overflowed = False

    @property
    def is_holding(self) -> bool:
        return self._held_bytes > 0

    def send(self, payload: bytes) -> None:
        if self._closing:
            return
        self._held_bytes += len(payload)
        if self._held_bytes + self._link.backlog > self._limit:
            self.overflowed = True
            self.abort()
            return
        if not self._open:
            self._wake(self)
        self._open.append(payload)

    def send_at_once(self, payload: bytes) -> None:
        """Overtake what is held. Only for messages that say nothing about a room."""
        if not self._closed:
            self._link.write((payload,))

    def send_uncommitted(self, payload: bytes) -> None:
        """Send in order, but without waiting for a commit of its own."""
        if self._held_bytes or self._link.backlog:
            self.send(payload)
        elif not self._closing:
            self.send_at_once(payload)

    def close(self) -> None:
        """Hang up once everything that is held has been sent."""
        self._closing = True
        self._close_if_empty()

    def discard(self) -> None:
        """What is held will never be committed."""
        self._open, self._sealed, self._held_bytes = [], [], 0

    def abort(self) -> None:
        self.discard()
        self._closing = self._closed = True
        self._link.abort()

    def seal(self) -> None:
        self._sealed, self._open = self._open, []

    def release(self) -> None:
        sealed, self._sealed = self._sealed, []
        if sealed:
            self._held_bytes -= sum(map(len, sealed))
            self._link.write(sealed)
            if self._closing:
                self._close_if_empty()

    def _close_if_empty(self) -> None:
        if self._closing and not self._held_bytes and not self._closed:
            self._closed = True
            self._link.close()
