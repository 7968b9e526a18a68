"""The connections in one room."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Protocol

from twisted_server.games.bulletin import Delivery
from twisted_server.service.outbox import Link, Outbox, Post
from twisted_server.wire.codec import encode

if TYPE_CHECKING:
    from twisted_server.service.live_room import LiveRoom

COPIES_PER_MESSAGE = 16  # a message is encoded once, so a further recipient costs little


class Guest(Protocol):
    """A logged-in connection, as its room sees it."""

    outbox: Outbox
    kinds: Collection[str]
    ping_ms: int | None
    room: "LiveRoom | None"

    def disconnect(self, reason: str, message: str) -> None: ...


class Guests(dict[int, Guest]):
    """By player id."""

    def __init__(self, post: Post) -> None:
        super().__init__()
        self._post = post
        self._links: dict[int, Link] = {}
        self.output = 0  # a running total of bytes, for charging the request that caused them
        self._parted: list[Outbox] = []  # they may still hold this room's uncommitted news

    def attach(self, player_id: int, guest: Guest) -> None:
        self[player_id], self._links[player_id] = guest, guest.outbox.link

    def detach(self, player_id: int) -> None:
        if guest := self.pop(player_id, None):
            del self._links[player_id]
            guest.room = None
            self._parted.append(guest.outbox)

    def forget_parted(self) -> None:
        """Call this between commits."""
        if self._parted:
            self._parted = [outbox for outbox in self._parted if outbox.is_holding]

    def deliver(self, deliveries: Iterable[Delivery]) -> None:
        for audience, message in deliveries:
            payload = encode(message)
            self.output += len(payload) * (1 + len(audience) // COPIES_PER_MESSAGE)
            for guest in filter(None, map(self.get, audience)):
                guest.outbox.send(payload)

    def deliver_gathered(self, deliveries: Iterable[Delivery]) -> None:
        """A tick's last news, which is most of all traffic."""
        for audience, message in deliveries:
            self._post.send_to_all(filter(None, map(self._links.get, audience)), encode(message))

    def cut_off(self) -> None:
        """So that none hears of what will not be stored. They come back and resend their moves."""
        for outbox in self._parted:
            if outbox.is_holding:
                outbox.abort()
        for guest in self.values():
            guest.room = None
            guest.outbox.abort()
        self.clear()
        self._links.clear()
