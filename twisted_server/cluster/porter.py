"""A client's connection in a cluster. It outlives any node but its own.

Its requests are served in a visit to its home, which is the node that owns its room. A login or a
join that belongs elsewhere is tried in a second visit, which becomes the home if it succeeds.
"""

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from twisted_server.cluster import notes
from twisted_server.games.roster import LeaveReason
from twisted_server.service.outbox import Link
from twisted_server.service.session import (
    BYTES_OF_A_WAITING_REQUEST,
    MOST_WAITING_BYTES,
    TOO_MANY_WAITING,
    Session,
)
from twisted_server.wire import messages, requests
from twisted_server.wire.codec import Unreadable, encode

if TYPE_CHECKING:
    from twisted_server.cluster.edge import Edge

ENTRY_PATIENCE_MS = 12_000  # long enough for a take-over
OUT_OF_REACH = "The node that holds the room cannot be reached just now."

_ENTRIES = (requests.Login, requests.JoinRoom)
_HARMLESS_TWICE = (
    *_ENTRIES,
    *(requests.KeepAlive, requests.Disconnect, Unreadable, requests.Hint, requests.OpenLink),
    *(requests.GetGrid, requests.GetPlayers, requests.GetStandings, requests.GetContacts),
    *(requests.ListRooms, requests.ListSaves),
    *(requests.Lock, requests.Unlock, requests.Cursor, requests.Note, requests.Watch),
)


class Visit(NamedTuple):
    node: str
    number: int


class Asked(NamedTuple):
    request: requests.Request
    data: bytes
    is_doubtful: bool = False

    def for_repeating(self) -> "Asked":
        is_numbered_move = isinstance(self.request, requests.Move) and self.request.seq
        is_safe = is_numbered_move or isinstance(self.request, _HARMLESS_TWICE)
        return self if is_safe else self._replace(is_doubtful=True)


class Porter(Session):
    """Keep-alives and the limits on a socket are seen to here, and all else at its home."""

    def __init__(self, edge: "Edge", link: Link, number: int) -> None:
        super().__init__(edge.hub, link)
        self.number = number
        self.ticket: notes.Ticket | None = None
        self.awaited_node: str | None = None  # the silent owner of the room that it wants
        self._edge = edge
        self._home: Visit | None = None
        self._trial: Visit | None = None
        self._sent = deque[Asked]()
        self._unsent = deque[Asked]()
        self._watch: requests.Watch | None = None
        self._entering_since: int | None = None

    def __repr__(self) -> str:
        if self.ticket is None:
            return super().__repr__()
        who = f"Player {self.ticket.player_id} {self.ticket.name!r} at {self.address}"
        return f"{who} in room {self.ticket.room}" if self.ticket.room else who

    @property
    def is_logging_in(self) -> bool:
        return self._entering_since is not None

    def depends_on(self, node: str) -> bool:
        return any(visit and visit.node == node for visit in (self._home, self._trial))

    def answered(self, visit: int) -> None:
        self._done(self._sent.popleft())
        if self._trial and self._trial.number == visit:  # refused, so all stays as it was
            self._end_trial()
        self._pass_on()

    def take_ticket(self, visit: int, ticket: notes.Ticket) -> None:
        if self.ticket is None:
            self._hub.watchdog.note_login(self.keep_alive)
        elif self.ticket.room != ticket.room:
            self._watch = None
        self.ticket = ticket
        if self._trial and self._trial.number == visit:
            if self._home:
                self._edge.close(self._home, None)
            elif self._watch:
                self._queue(requests.Watch(self._watch.player_ids), first=True)
            self._home, self._trial = self._trial, None
            self._pass_on()

    def redirect(self, node: str) -> None:
        self._end_trial()
        if self._edge.hears(node):
            self._edge.forget(self)
            self._try(node)
        else:
            self._edge.strand(self)
            self.awaited_node = node

    def summon(self, room: str) -> None:
        self._queue(requests.JoinRoom(room, spectate=False))
        self._pass_on()

    def lose_home(self, say_so: bool = False) -> None:
        """Nothing more from its visits can be trusted. `retry` will begin anew."""
        if say_so and self._home and self._home.node != self._edge.me:
            self.outbox.send_at_once(encode(messages.Error("unavailable", OUT_OF_REACH)))
        self._end_trial()
        if self._home:
            self._edge.close(self._home, None)
        self._home = self.awaited_node = None
        while self._sent:
            self._unsent.appendleft(self._sent.pop().for_repeating())
        self._edge.strand(self)

    def retry(self) -> None:
        if self._home is None and self.ticket:
            self._try(self._edge.me)
        elif self.awaited_node and self._sent:  # the login or join that was redirected
            self._unsent.appendleft(self._sent.pop())
        self.awaited_node = None
        self._pass_on()

    def give_up_entering(self) -> bool:
        """Refuse a login or a join that has waited too long for its room's node."""
        since = self._entering_since
        is_overdue = since is not None and self._hub.clock.steady() - since >= ENTRY_PATIENCE_MS
        if not (is_overdue and self.awaited_node and self._sent):
            return False
        self._done(asked := self._sent.popleft())
        refusal = messages.Error("unavailable", OUT_OF_REACH, asked.request.seq)
        self.outbox.send_at_once(encode(refusal))
        return True

    def hang_up(self) -> None:
        """Its home has said the last word."""
        self._end("connection_lost")

    def note_ping(self, ping_ms: int) -> None:
        self.ping_ms = ping_ms
        if self._home:
            self._edge.send(self._home, notes.Ping(self._home.number, ping_ms))

    def input_ended(self) -> None:
        self._input_ended = True
        self._pass_on()

    def _take(self, request: requests.Request, data: bytes) -> None:
        self._unsent.append(Asked(request, data))
        self._waiting_bytes += len(data) + BYTES_OF_A_WAITING_REQUEST
        if self._waiting_bytes > MOST_WAITING_BYTES:
            self.disconnect("rate_limited", TOO_MANY_WAITING)
        else:
            self._pass_on()

    def _queue(self, request: requests.Request, first: bool = False) -> None:
        asked = Asked(request, encode(request))
        self._waiting_bytes += len(asked.data) + BYTES_OF_A_WAITING_REQUEST
        (self._unsent.appendleft if first else self._unsent.append)(asked)

    def _done(self, asked: Asked) -> None:
        self._waiting_bytes -= len(asked.data) + BYTES_OF_A_WAITING_REQUEST
        if isinstance(asked.request, _ENTRIES):
            self._entering_since = None
        elif isinstance(asked.request, requests.Watch):
            self._watch = asked.request

    def _pass_on(self) -> None:
        """What follows a login or a join waits for its answer, which may change the home."""
        sent, unsent = self._sent, self._unsent
        if self._home is None and self.ticket is None and unsent and not self.ended:
            self._home = self._edge.open(self, self._edge.me, "login")
        while unsent and self._home and not (sent and isinstance(sent[-1].request, _ENTRIES)):
            sent.append(asked := unsent.popleft())
            self._edge.ask(self._home, asked)
            if isinstance(asked.request, _ENTRIES) and self._entering_since is None:
                self._entering_since = self._hub.clock.steady()
        if self._input_ended and not (sent or unsent):
            self._end("connection_lost")

    def _try(self, node: str) -> None:
        if self._home is None:
            self._trial = self._edge.open(self, node, "resume")
        else:
            self._trial = self._edge.open(self, node, "move" if self.ticket else "login")
            self._edge.ask(self._trial, self._sent[0])

    def _end_trial(self) -> None:
        if self._trial:
            self._edge.close(self._trial, None)
        self._trial = None

    def _end(self, reason: LeaveReason) -> None:
        super()._end(reason)
        for visit in filter(None, (self._home, self._trial)):
            self._edge.close(visit, reason)
        self._home = self._trial = None
        self._edge.forget(self)
