"""What a room hands back, for the service to store and to send."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from twisted_server.games.events import Event
from twisted_server.games.state import Result, SavedGame
from twisted_server.wire.messages import Message

Delivery = tuple[Sequence[int], Message]  # the ids of those who get it, and the message


class Verdict(NamedTuple):
    """What an `ack` says."""

    result: Literal["ok", "wrong", "duplicate"]
    locked_until: int | None = None


OK = Verdict("ok")
DUPLICATE = Verdict("duplicate")


class NamedResult(NamedTuple):
    result: Result
    names: dict[int, str]  # by player id, as they were shown at the end
    mode: str


class Effects(Struct):
    """No delivery may reach a client before the rest is stored."""

    events: list[Event] = []
    deliveries: Sequence[Delivery] = ()
    results: Sequence[NamedResult] = ()
    saves: Sequence[tuple[int, SavedGame | None]] = ()  # each with its id; None deletes one
    verdict: Verdict = OK
