"""Connections' output, held back until the state that it reflects is committed."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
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


Mail = Mapping[Link, Sequence[bytes]]


def write_each(mail: Mail) -> None:
    for link, payloads in mail.items():
        link.write(payloads)


class Post:
    """All connections' held output. Kept together, so that a tick visits each connection once."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.wake = wake  # is called when there is something to commit
        self.write: Callable[[Mail], None] = write_each  # the transports may know a cheaper way
        self.open = defaultdict[Link, list[bytes]](list)  # waits for the next commit
        self.sealed: dict[Link, list[bytes]] = {}  # waits for the commit under way
        self.closing: list[Outbox] = []

    def seal(self) -> None:
        self.sealed, self.open = self.open, defaultdict(list)

    def release(self) -> None:
        sealed, self.sealed = self.sealed, {}
        self.write(sealed)
        closing, self.closing = self.closing, []
        for outbox in closing:
            outbox.close_when_empty()


class Outbox:
    __slots__ = ("_closed", "_closing", "_headroom", "_limit", "_link", "_post", "overflowed")

    def __init__(self, link: Link, limit: int, post: Post) -> None:
        self._link = link
        self._post = post
        self._limit = limit
        self._headroom = 0  # what would still fit had nothing gone out since it was counted
        self._closing = self._closed = self.overflowed = False

    @property
    def is_holding(self) -> bool:
        return self._link in self._post.open or self._link in self._post.sealed

    def send(self, payload: bytes) -> None:
        self._headroom -= len(payload)
        if self._closing or (self._headroom < 0 and not self._fits(payload)):
            return
        held = self._post.open
        if not held:
            self._post.wake()
        held[self._link].append(payload)

    def send_at_once(self, payload: bytes) -> None:
        """Overtake what is held. Only for messages that say nothing about a room."""
        if not self._closed:
            self._headroom -= len(payload)
            self._link.write((payload,))

    def send_uncommitted(self, payload: bytes) -> None:
        """Send in order, but without waiting for a commit of its own."""
        if self.is_holding or self._link.backlog:
            self.send(payload)
        elif not self._closing:
            self.send_at_once(payload)

    def close(self) -> None:
        """Hang up once everything that is held has been sent."""
        self._closing = True
        self.close_when_empty()

    def close_when_empty(self) -> None:
        if self.is_holding:
            self._post.closing.append(self)
        elif not self._closed:
            self._closed = True
            self._link.close()

    def discard(self) -> None:
        """What is held will never be committed."""
        self._post.open.pop(self._link, None)
        self._post.sealed.pop(self._link, None)

    def abort(self) -> None:
        self.discard()
        self._closing = self._closed = True
        self._link.abort()

    def _fits(self, payload: bytes) -> bool:
        """Count afresh, and cut off a client that is too far behind."""
        link, post = self._link, self._post
        unsent = [*post.sealed.get(link, ()), *post.open.get(link, ()), payload]
        self._headroom = self._limit - link.backlog - sum(map(len, unsent))
        if self._headroom < 0:
            self.overflowed = True
            self.abort()
        return not self.overflowed
