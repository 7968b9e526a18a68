"""One connection, over either transport: requests are answered one at a time, in order."""

from collections import deque
from collections.abc import Collection
from typing import TYPE_CHECKING

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from twisted_server.games.moves import OK, Verdict
from twisted_server.games.roster import LeaveReason
from twisted_server.puzzles.puzzle import KINDS
from twisted_server.service.keep_alive import KeepAlive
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

# Requests wait only while an earlier one needs the database, which is seldom for long.
MOST_WAITING_BYTES = 1024 * 1024

log = Logger()


class Session:
    """A transport calls `receive`, `too_large`, `input_ended` and `connection_lost`."""

    def __init__(self, hub: "Hub", link: Link) -> None:
        self._hub = hub
        self.outbox = Outbox(link, hub.limits.unsent_bytes, hub.journal.hold)
        self.keep_alive = KeepAlive(hub.clock, hub.limits, self.outbox, self._time_out)
        self.player: Identity | None = None
        self.room: LiveRoom | None = None
        self.kinds: Collection[str] = KINDS
        self.takes_invitations = False
        self.ping_ms: int | None = None
        self.ended = False
        self._input_ended = False
        self._waiting: deque[requests.Request] | None = None  # a queue while a request is slow
        self._waiting_bytes = 0

    def receive(self, data: bytes) -> None:
        if self.ended:
            return
        request = decode_request(data)
        if isinstance(request, requests.KeepAlive):
            self._measure_ping(request.id)
            if request.seq is None:
                return
        if self._waiting is None:
            if slow := self._serve(request):
                self._waiting = deque()
                Deferred.fromCoroutine(self._serve_in_turn(request, slow))
            return
        self._waiting.append(request)
        self._waiting_bytes += len(data)
        if self._waiting_bytes > MOST_WAITING_BYTES:
            self.disconnect("rate_limited", "Too many requests are waiting for an answer.")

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
        self.outbox.abort()
        self._end("connection_lost")
        self._hub.forget(self)

    def disconnect(self, reason: str, message: str) -> None:
        if not self.ended:
            self.outbox.send(encode(messages.Disconnect(reason, message)))
            self._end("timeout" if reason == "timeout" else "connection_lost")

    def _time_out(self, message: str) -> None:
        self.disconnect("timeout", message)

    def _end(self, reason: LeaveReason) -> None:
        if self.ended:
            return
        self.ended = True
        self.keep_alive.stop()
        self.outbox.close()
        self._hub.lobby.log_out(self, reason)

    def _measure_ping(self, echoed_id: int) -> None:
        if (ping_ms := self.keep_alive.answer(echoed_id)) is not None:
            self.ping_ms = ping_ms
            if self.room and self.player:
                self.room.set_ping(self.player.player_id, ping_ms)

    def _serve(self, request: requests.Request) -> Slow | None:
        """Answer the request, or return the work that it must wait for."""
        try:
            outcome = self._dispatch(request)
        except Exception as error:
            self._refuse(request, error)
            return None
        if not isinstance(outcome, Verdict):
            return outcome
        self._acknowledge(request, outcome)
        if isinstance(request, requests.Disconnect):
            self._end("quit")
        return None

    async def _serve_in_turn(self, request: requests.Request, slow: Slow | None) -> None:
        while slow:
            try:
                await slow
            except Exception as error:
                self._refuse(request, error)
            else:
                self._acknowledge(request, OK)
            slow = None
            while self._waiting and not slow and not self.ended:
                request = self._waiting.popleft()
                slow = self._serve(request)
        self._waiting, self._waiting_bytes = None, 0
        if self._input_ended:
            self._end("connection_lost")

    def _dispatch(self, request: requests.Request) -> Verdict | Slow:
        if isinstance(request, Unreadable):
            raise request.refusal
        if isinstance(request, requests.KeepAlive | requests.Disconnect):
            return OK
        if not self._hub.journal.available:
            raise StoreUnavailable
        return route(self._hub, self, request)

    def _acknowledge(self, request: requests.Request, verdict: Verdict) -> None:
        if request.seq is not None or isinstance(request, requests.Move):
            self.outbox.send(encode(messages.Ack(request.seq, *verdict)))

    def _refuse(self, request: requests.Request, error: Exception) -> None:
        if isinstance(error, StoreUnavailable):
            answer = messages.Error("unavailable", DATABASE_AWAY, request.seq)
            self.outbox.send_uncommitted(encode(answer))
            return
        if not isinstance(error, Refusal):
            log.failure("A request failed in {room}", room=self.room)
            error = Refusal("unavailable", "The server failed at this request, and has logged why.")
        self.outbox.send(
            encode(messages.Error(error.code, error.message, request.seq, error.retry_at))
        )
