"""Connections' output, held back until the state that it reflects is committed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol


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


def write_each(mail: Mail) -> list[Link]:
    """Returns the links that have a backlog."""
    for link, payloads in mail.items():
        link.write(payloads)
    return [link for link in mail if link.backlog]


class Post:
    """All connections' held output. Kept together, so that a tick visits each connection once."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.wake = wake  # is called when there is something to commit
        self.write: Callable[[Mail], list[Link]] = write_each  # transports may know a cheaper way
        self.open: dict[Link, Any] = defaultdict(list)  # waits for the next commit
        self.sealed: dict[Link, Sequence[bytes]] = {}  # waits for the commit under way
        self.outboxes: dict[Link, Outbox] = {}
        self.closing: list[Outbox] = []

    def send_to_all(self, links: Iterable[Link], payload: bytes) -> None:
        """Only while a tick gathers its news: this counts against no limit until it is written."""
        news = (payload,)
        others = dict.fromkeys(links, news)
        for link in others.keys() & self.open.keys():
            self.open[link] += others.pop(link)
        self.open.update(others)

    def seal(self) -> None:
        self.sealed, self.open = self.open, defaultdict(list)

    def release(self) -> None:
        sealed, self.sealed = self.sealed, {}
        self.deliver(sealed)
        closing, self.closing = self.closing, []
        for outbox in closing:
            outbox.close_when_empty()

    def deliver(self, mail: Mail) -> None:
        """What has been committed, here or by another node."""
        for link in self.write(mail):
            if outbox := self.outboxes.get(link):
                outbox.check_limit()


class Outbox:
    __slots__ = ("_closed", "_closing", "_headroom", "_limit", "_post", "link", "overflowed")

    def __init__(self, link: Link, limit: int, post: Post) -> None:
        self.link = link
        self._post = post
        self._limit = limit
        self._headroom = 0  # what would still fit had nothing gone out since it was counted
        self._closing = self._closed = self.overflowed = False
        post.outboxes[link] = self

    @property
    def is_holding(self) -> bool:
        return self.link in self._post.open or self.link in self._post.sealed

    def send(self, payload: bytes) -> None:
        if self._closing:
            return
        held = self._post.open
        if not held:
            self._post.wake()
        held[self.link] += (payload,)  # to a list, or to the tuple that a room's players share
        self._headroom -= len(payload)
        if self._headroom < 0:
            self.check_limit()

    def send_at_once(self, payload: bytes) -> None:
        """Overtake what is held. Only for messages that say nothing about a room."""
        if not self._closed:
            self._headroom -= len(payload)
            self.link.write((payload,))

    def send_uncommitted(self, payload: bytes) -> None:
        """Send in order, but without waiting for a commit of its own."""
        if self.is_holding or self.link.backlog:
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
            self.link.close()

    def discard(self) -> None:
        """What is held will never be committed."""
        self._post.open.pop(self.link, None)
        self._post.sealed.pop(self.link, None)

    def abort(self) -> None:
        self.discard()
        self._closing = self._closed = True
        self._post.outboxes.pop(self.link, None)
        self.link.abort()

    def check_limit(self) -> None:
        """Count afresh, and cut off a client that is too far behind."""
        link, post = self.link, self._post
        unsent = [*post.sealed.get(link, ()), *post.open.get(link, ())]
        self._headroom = self._limit - link.backlog - sum(map(len, unsent))
        if self._headroom < 0:
            self.overflowed = True
            self.abort()
