"""One connection of the load. It keeps no copy of the room, and reads only what it times."""

from time import perf_counter
from typing import Any

import msgspec
from msgspec.structs import replace
from twisted.internet.defer import Deferred

from bots.client import LOGIN_PATIENCE_S, Disconnected
from bots.connection import Connection, Dial
from bots.load.plan import Plan
from bots.load.score_timer import ScoreTimer
from bots.load.tally import Tally, count_in
from twisted_server.translation import gettext as _
from twisted_server.wire import messages, requests
from twisted_server.wire.codec import decode_message, encode

_SCORES = b'{"type":"update_player_score"'
_LISTS_OF_PLAYERS = (b'{"type":"player_', b'{"type":"end_game"')


class Player:
    """Fills its empty cells but one, and clears them again.

    Using one cell only would repeat each score two moves later, so a late one would look timely.
    """

    def __init__(self, reactor: Any, plan: Plan, tally: Tally, url: str) -> None:
        self.url = url
        self.player_id = 0
        self.room = ""
        self.ended_by = ""  # the reason for which its connection ended
        self.score_timer = ScoreTimer(plan, tally.seen)
        self.unanswered: dict[int, float] = {}  # when each move was due, by `seq`
        self._reactor = reactor
        self._plan = plan
        self._tally = tally
        self._connection: Connection | None = None
        self._seq = 0
        self._asked: dict[int, Deferred[None]] = {}
        self._end_cause = _("The connection to %(server)s was lost.") % {"server": url}
        self._playing = False
        self._empty_cells: list[int] = []
        self._filled = 0
        self._filling = True
        self._observed: dict[int, ScoreTimer] = {}
        self._ignored: tuple[bytes, ...] = (_SCORES, *_LISTS_OF_PLAYERS)

    @property
    def connected(self) -> bool:
        return self._connection is not None

    async def log_in(self, dial: Dial, name: str, room: str | None) -> None:
        self.ended_by = ""
        try:
            self._connection = await dial(self)
        except ConnectionError as error:
            raise Disconnected(str(error)) from None
        await self.ask(requests.Login(name=name, room=room, bot=True))

    async def ask(self, request: requests.Request, patience_s: float = LOGIN_PATIENCE_S) -> None:
        """For all but moves. Raises `Disconnected` unless it is granted."""
        if self._connection is None:
            raise Disconnected(self._end_cause)
        self._seq += 1
        answer = self._asked[self._seq] = Deferred[None]()
        self._connection.send(encode(replace(request, seq=self._seq)))
        silence = _("No answer came from %(server)s within %(seconds)g s.") % {
            "server": self.url,
            "seconds": patience_s,
        }
        timeout = self._reactor.callLater(patience_s, self._end, "no_answer", silence)
        try:
            await answer
        finally:
            if timeout.active():
                timeout.cancel()

    def start_playing(self) -> None:
        """From now on, the loss of the connection is counted, and not raised."""
        if self._connection is None:
            raise Disconnected(self._end_cause)
        if len(self._empty_cells) < 2:
            raise Disconnected(_("No game is running in room %(room)s.") % {"room": self.room})
        self._playing = True

    def observe(self, others: list["Player"]) -> None:
        self._observed = {other.player_id: other.score_timer for other in others}
        self._ignored = _LISTS_OF_PLAYERS

    def move(self, due: float) -> None:
        self._tally.moves += 1
        if self._connection is None:
            self._tally.lost += 1
            return
        if self._filling:
            cell, value = self._empty_cells[self._filled], 1
            self._filled += 1
        else:
            self._filled -= 1
            cell, value = self._empty_cells[self._filled], 0
        cells_left = len(self._empty_cells) - self._filled
        if cells_left == 1 or self._filled == 0:
            self._filling = not self._filling
        self._seq += 1
        self.unanswered[self._seq] = due
        self.score_timer.expect(cells_left, due)
        self._connection.send(encode(requests.ChangeCell(cell, value, seq=self._seq)))
        self._tally.late.add((perf_counter() - due) * 1000)

    def check_patience(self, now: float) -> None:
        """Moves would otherwise pile up without end before a server that has hung."""
        if now - next(iter(self.unanswered.values()), now) > self._plan.patience:
            self._end("no_answer", self._end_cause)

    def stop_playing(self) -> None:
        self._playing = False

    def hang_up(self) -> None:
        self._end("quit", self._end_cause)

    def received(self, payload: bytes) -> None:
        if payload.startswith(self._ignored) or self._connection is None:
            return
        try:
            message = decode_message(payload)
        except (msgspec.DecodeError, UnicodeDecodeError):
            self._end(
                "bad_message",
                _("What %(server)s sends is not Ninefold's protocol.") % {"server": self.url},
            )
            return
        match message:
            case messages.Ack(seq=int(seq)):
                if (due := self.unanswered.pop(seq, None)) is not None:
                    self._tally.ack.add((perf_counter() - due) * 1000)
                elif answer := self._asked.pop(seq, None):
                    answer.callback(None)
            case messages.UpdatePlayerScore():
                now = perf_counter()
                for player_id, cells_left in message.scores:
                    if score_timer := self._observed.get(player_id):
                        score_timer.see(cells_left, now)
            case messages.KeepAlive():
                self._connection.send(encode(requests.KeepAlive(message.id)))
            case messages.Error():
                self._take_refusal(message)
            case messages.ConnectionInfo():
                self.player_id = message.player_id
            case messages.Room():
                self.room = message.code
            case messages.Snapshot() if not self._playing:
                grid = message.grids[0]
                self._empty_cells = [cell for cell, value in enumerate(grid) if not value]
            case messages.Disconnect():
                cause = _("%(server)s hung up (%(reason)s): %(message)s") % {
                    "server": self.url,
                    "reason": message.reason,
                    "message": message.message,
                }
                self._end(message.reason, cause)

    def lost(self) -> None:
        unanswered_login = _(
            "No answer to a login came from %(server)s. Is that the right port?"
        ) % {"server": self.url}
        self._end("connection_lost", self._end_cause if self.player_id else unanswered_login)

    def _take_refusal(self, error: messages.Error) -> None:
        if answer := self._asked.pop(error.seq or 0, None):
            answer.errback(
                Disconnected(
                    _("%(server)s refused (%(code)s): %(message)s")
                    % {"server": self.url, "code": error.code, "message": error.message}
                )
            )
        elif self._playing:
            self.unanswered.pop(error.seq or 0, None)
            self.score_timer.give_up()
            count_in(self._tally.refusals, error.code)

    def _end(self, reason: str, cause: str) -> None:
        if self._connection is None:
            return
        connection, self._connection, self._end_cause = self._connection, None, cause
        self.ended_by = reason
        connection.hang_up()
        if self._playing:
            count_in(self._tally.drops, reason)
        self._tally.lost += len(self.unanswered)
        self.unanswered.clear()
        while self._asked:
            self._asked.popitem()[1].errback(Disconnected(cause))
