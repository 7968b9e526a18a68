"""One connection, over either transport: requests are answered one at a time, in order."""

from collections import deque
from collections.abc import Collection
from typing import TYPE_CHECKING, Literal

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from twisted_server.games.moves import OK, Verdict
from twisted_server.games.roster import LeaveReason
from twisted_server.puzzles.puzzle import KINDS
from twisted_server.service.allowance import Throttle
from twisted_server.service.live_room import LiveRoom
from twisted_server.service.outbox import Link, Outbox
from twisted_server.service.routing import Slow, route
from twisted_server.service.store import Identity, StoreUnavailable
from twisted_server.wire import messages, requests
from twisted_server.wire.codec import Unreadable, decode_request, encode
from twisted_server.wire.errors import Refusal

if TYPE_CHECKING:
    from twisted_server.service.hub import Hub

DATABASE_AWAY = "The server cannot reach its database. Games wait, and no time is lost."
TOO_MANY_WAITING = "Too many requests are waiting for an answer."
REPLACED = "You have logged in somewhere else."

# Requests wait only while an earlier one needs the database, which is seldom for long.
MOST_WAITING_BYTES = 1024 * 1024
BYTES_OF_A_WAITING_REQUEST = 400  # besides its text

_TROUBLE = {"timeout", "too_large", "rate_limited", "server_full", "unsent_bytes"}

log = Logger()


class Session:
    """A transport calls `receive`, `note_noise`, `too_large`, `input_ended`, `connection_lost`."""

    # In a cluster, a connection also logs in to move to another node, or to resume after a fault.
    arrival: Literal["login", "move", "resume"] = "login"

    def __init__(self, hub: "Hub", link: Link) -> None:
        self._hub = hub
        self.throttle = Throttle(hub.clock, hub.limits)
        self.outbox = Outbox(link, hub.limits.unsent_bytes, hub.journal.post)
        self.keep_alive = hub.watchdog.watch(self)
        self.address: str | None = None
        self.player: Identity | None = None
        self.room: LiveRoom | None = None
        self.kinds: Collection[str] = KINDS
        self.takes_invitations = False
        self.ping_ms: int | None = None
        self.ended = False
        self._input_ended = False
        self._slow_request: requests.Request | None = None
        self._waiting: deque[requests.Request] | None = None  # a queue while a request is slow
        self._waiting_bytes = 0

    def __repr__(self) -> str:
        who = f"Player {self.player.player_id} {self.player.name!r}" if self.player else "A client"
        who += f" at {self.address}" if self.address else ""
        return f"{who} in {self.room}" if self.room else who

    @property
    def is_logging_in(self) -> bool:
        return isinstance(self._slow_request, requests.Login)

    def receive(self, data: bytes) -> None:
        if self.ended:
            return
        request = decode_request(data)
        if type(request) is requests.KeepAlive:
            self._measure_ping(request.id)
            if request.seq is None:
                return
        self._take(request, data)

    def welcome(self, info: messages.ConnectionInfo) -> None:
        self._hub.watchdog.note_login(self.keep_alive)
        self.outbox.send(encode(info))

    def yield_to(self, successor: "Session") -> None:
        self.disconnect("replaced", REPLACED)

    def note_ping(self, ping_ms: int) -> None:
        self.ping_ms = ping_ms
        if self.room and self.player:
            self.room.set_ping(self.player.player_id, ping_ms)

    def note_noise(self, count: int = 1) -> None:
        """Input has come that is no request."""
        self.throttle.note_noise(count)
        self._stop_a_flood()

    def too_large(self) -> None:
        self.disconnect(
            "too_large", f"A message is at most {self._hub.limits.message_bytes} bytes."
        )

    def input_ended(self) -> None:
        """The client will send no more, but still gets its answers."""
        self._input_ended = True
        if self._waiting is None:
            self._end("connection_lost")

    def connection_lost(self) -> None:
        if self.outbox.overflowed and not self.ended:
            self._report("unsent_bytes", "It did not read what it was sent.")
        self.outbox.abort()
        self._end("connection_lost")
        self._hub.forget(self)

    def disconnect(self, reason: str, message: str) -> None:
        if not self.ended:
            self._report(reason, message)
            send = self.outbox.send if self.player else self.outbox.send_uncommitted
            send(encode(messages.Disconnect(reason, message)))
            self._end("timeout" if reason == "timeout" else "connection_lost")

    def _take(self, request: requests.Request, data: bytes) -> None:
        if self._waiting is None:
            if slow := self._serve(request):
                self._waiting = deque()
                Deferred.fromCoroutine(self._serve_in_turn(request, slow))
            return
        self._waiting.append(request)
        self._waiting_bytes += len(data) + BYTES_OF_A_WAITING_REQUEST
        if self._waiting_bytes > MOST_WAITING_BYTES:
            self.disconnect("rate_limited", TOO_MANY_WAITING)

    def _report(self, reason: str, message: str) -> None:
        self._hub.metrics.disconnects.labels(reason).inc()
        if reason in _TROUBLE:
            self._hub.troubles.note(self, f"is disconnected with {reason}. {message}")

    def _stop_a_flood(self) -> None:
        if self.throttle.is_flooding:
            self.disconnect("rate_limited", "Far too many messages have come, too fast.")

    def _end(self, reason: LeaveReason) -> None:
        if self.ended:
            return
        self.ended = True
        self.keep_alive.connection = None
        self.outbox.close()
        self._hub.lobby.log_out(self, reason)

    def _measure_ping(self, echoed_id: int) -> None:
        ping_ms = self._hub.watchdog.answer(self.keep_alive, echoed_id)
        if ping_ms is None:
            self.note_noise()
        else:
            self.note_ping(ping_ms)

    def _serve(self, request: requests.Request) -> Slow | None:
        """Answer the request, or return the work that it must wait for."""
        hub, room, player = self._hub, self.room, self.player
        try:
            if isinstance(request, requests.Move) and room and player:
                self._check(request)
                verdict = room.handle(player.player_id, request)
                self.outbox.send(encode(messages.Ack(request.seq, *verdict)))
                hub.metrics.moves += 1
                return None
            outcome = self._dispatch(request)
        except Exception as error:
            self._refuse(request, error)
            return None
        if not isinstance(outcome, Verdict):
            return outcome
        self._acknowledge(request)
        if isinstance(request, requests.Disconnect):
            self._end("quit")
        return None

    async def _serve_in_turn(self, request: requests.Request, slow: Slow | None) -> None:
        while slow:
            self._slow_request = request
            await self._finish(request, slow)
            slow = self._slow_request = None
            while self._waiting and not slow and not self.ended:
                request = self._waiting.popleft()
                slow = self._serve(request)
        self._waiting, self._waiting_bytes = None, 0
        if self._input_ended:
            self._end("connection_lost")

    async def _finish(self, request: requests.Request, slow: Slow) -> None:
        try:
            await slow
        except Exception as error:
            self._refuse(request, error)
        else:
            self._acknowledge(request)

    def _check(self, request: requests.Request) -> None:
        self.throttle.check()
        if type(request) is Unreadable:
            raise request.refusal
        if not self._hub.journal.available:
            raise StoreUnavailable

    def _dispatch(self, request: requests.Request) -> Verdict | Slow:
        if isinstance(request, requests.KeepAlive | requests.Disconnect):
            return OK
        self._check(request)
        room = self.room
        output_before = room.guests.output if room else 0
        outcome = route(self._hub, self, request)
        if room:
            self.throttle.charge_output(room.guests.output - output_before)
        return outcome

    def _acknowledge(self, request: requests.Request) -> None:
        if request.seq is not None:
            self.outbox.send(encode(messages.Ack(request.seq, OK.result)))

    def _refuse(self, request: requests.Request, error: Exception) -> None:
        send = self.outbox.send
        if isinstance(error, StoreUnavailable):
            error, send = Refusal("unavailable", DATABASE_AWAY), self.outbox.send_uncommitted
        elif not isinstance(error, Refusal):
            log.failure("{who} sent a request that failed", who=repr(self))
            error = Refusal("unavailable", "The server failed at this request, and has logged why.")
        self._hub.metrics.refusals.labels(error.code).inc()
        send(encode(messages.Error(error.code, error.message, request.seq, error.retry_at)))
        self._stop_a_flood()
