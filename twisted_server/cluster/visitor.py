"""A session at its home, for a client that may be connected to any node."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import msgspec

from twisted_server.cluster import notes
from twisted_server.games.moves import Verdict
from twisted_server.games.roster import LeaveReason
from twisted_server.service.clock import Alarm
from twisted_server.service.routing import Slow
from twisted_server.service.session import REPLACED, Session
from twisted_server.service.store import Elsewhere
from twisted_server.wire import messages, requests
from twisted_server.wire.codec import Unreadable, decode_request, encode
from twisted_server.wire.errors import Refusal

if TYPE_CHECKING:
    from twisted_server.cluster.home import Home

LIMBO_MS = 10_000
_DOUBTFUL = "The room's node was lost meanwhile. Look whether this was done before you repeat it."

_encode_aside = msgspec.msgpack.Encoder().encode


class Tunnel:
    """A visitor's `Link`."""

    __slots__ = ("_home", "edge", "is_open", "visit", "when_aborted", "when_closed")
    backlog = 0  # that builds up at the edge, which minds it

    def __init__(self, home: "Home", edge: str, visit: int) -> None:
        self._home = home
        self.edge = edge
        self.visit = visit
        self.is_open = True
        self.when_closed: Literal["hang_up", "resume"] = "hang_up"
        self.when_aborted: Literal["abort", "resume"] = "resume"  # as when its room has failed

    def write(self, payloads: Sequence[bytes]) -> None:
        self._home.write({self: payloads})

    def close(self) -> None:
        self._home.end(self, self.when_closed)

    def abort(self) -> None:
        self._home.end(self, self.when_aborted)


class Visitor(Session):
    def __init__(self, home: "Home", edge: str, opening: notes.Open) -> None:
        self.tunnel = Tunnel(home, edge, opening.visit)
        super().__init__(home.hub, self.tunnel)
        self.keep_alive.connection = None  # its porter is the one to be watched
        self.address, self.arrival, self.ping_ms = opening.address, opening.arrival, opening.ping_ms
        self._ticket = opening.ticket
        self._token = ""
        logged_in_at = opening.ticket.logged_in_at if opening.ticket else 0
        self.rank = notes.Rank(logged_in_at, edge, opening.connection, opening.visit)
        self._sent_ticket: notes.Ticket | None = None
        self._is_redirected = False
        self._limbo: Alarm | None = None

    def resume(self) -> None:
        assert self._ticket is not None
        self._take(self._login(self._ticket.room), b"")

    def ask(self, note: notes.Ask) -> None:
        if self.ended or not self.tunnel.is_open:
            return
        request = decode_request(note.data)
        if note.is_doubtful:
            request = Unreadable(Refusal("unavailable", _DOUBTFUL), seq=request.seq)
        elif self._ticket and self.player is None and isinstance(request, requests.JoinRoom):
            request = self._login(request.room, request.spectate, request.seq)
        self._take(request, note.data)

    def welcome(self, info: messages.ConnectionInfo) -> None:
        self._token = info.token
        if self.arrival != "move":  # it tells a client that all it knew of its room is stale
            self.outbox.send(encode(info))

    def yield_to(self, successor: Session) -> None:
        assert isinstance(successor, Visitor)
        self.make_way(successor.rank)

    def make_way(self, rank: notes.Rank) -> None:
        if self.rank.is_same_connection(rank):
            self.tunnel.is_open = False  # its edge knows, or is about to
            self.connection_lost()
        else:
            self.disconnect("replaced", REPLACED)

    def send_aside(self, aside: notes.Aside) -> None:
        self.outbox.send(_encode_aside(aside))

    def send_ticket(self) -> None:
        if self.player:
            room = self.room.code if self.room else None
            about = self._token, list(self.kinds), self.takes_invitations, room
            player_id, name = self.player.player_id, self.player.name
            ticket = notes.Ticket(player_id, name, *about, self.rank.logged_in_at)
            if ticket != self._sent_ticket:
                self._sent_ticket = ticket
                self.send_aside(ticket)

    def suspend(self) -> None:
        """Keep the player in the room, unheard, until the connection resumes or time runs out."""
        self.tunnel.is_open = False
        if self.player is None:
            self.connection_lost()
        elif self._limbo is None:
            self._limbo = Alarm(self._hub.clock, self.connection_lost)
            self._limbo.set(self._hub.clock.now() + LIMBO_MS)

    def leave(self, reason: LeaveReason) -> None:
        """The client has gone."""
        self.tunnel.is_open = False
        self._end(reason)
        self.connection_lost()

    def see_off(self) -> None:
        """This node is stopping. The player keeps their place, and resumes at the next owner."""
        if self.room and self.player:
            self.room.guests.detach(self.player.player_id)
        if not self.ended:
            self.tunnel.when_closed = "resume"
            self._end("connection_lost")

    def connection_lost(self) -> None:
        if self._limbo:
            self._limbo.set(None)
        super().connection_lost()

    def _login(
        self, room: str | None, spectate: bool | None = None, seq: int | None = None
    ) -> requests.Login:
        ticket = self._ticket
        assert ticket is not None
        return requests.Login(
            token=ticket.token,
            room=room,
            kinds=ticket.kinds,
            features=["invitations"] if ticket.takes_invitations else [],
            spectate=spectate,
            seq=seq,
        )

    @property
    def _is_resuming(self) -> bool:
        return self.arrival == "resume" and self._sent_ticket is None

    def _serve(self, request: requests.Request) -> Slow | None:
        slow = super()._serve(request)
        if slow is None:
            self.outbox.send_uncommitted(notes.ANSWERED)
        return slow

    def _dispatch(self, request: requests.Request) -> Verdict | Slow:
        outcome = super()._dispatch(request)
        if isinstance(outcome, Verdict):
            self.send_ticket()
        return outcome

    async def _finish(self, request: requests.Request, slow: Slow) -> None:
        was_asked = not self._is_resuming
        await super()._finish(request, slow)
        self.send_ticket()
        if was_asked and not self._is_redirected:
            self.outbox.send_uncommitted(notes.ANSWERED)
        self._is_redirected = False

    def _refuse(self, request: requests.Request, error: Exception) -> None:
        if isinstance(error, Elsewhere) and isinstance(request, requests.Login | requests.JoinRoom):
            self._is_redirected = True
            self.outbox.send_uncommitted(_encode_aside(notes.Redirect(error.node)))
        elif self._is_resuming:
            if isinstance(error, Refusal) and error.code != "unavailable":
                self.tunnel.when_aborted = "abort"  # a login of its own will tell the client why
            self.outbox.abort()
        else:
            super()._refuse(request, error)
