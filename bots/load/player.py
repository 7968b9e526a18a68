"""One connection of the load. It keeps no copy of the room, and reads only what it times."""

from time import perf_counter
from typing import Any

import msgspec
from msgspec.structs import replace
from twisted.internet.defer import Deferred

from bots.client import LOGIN_PATIENCE_S, Disconnected
from bots.lines import Dial, Line
from bots.load.plan import Plan
from bots.load.sightings import Sightings
from bots.load.tally import Tally, count_in
from twisted_server.wire import messages, requests
from twisted_server.wire.codec import decode_message, encode

_SCORES = b'{"type":"update_player_score"'
_LISTS_OF_PLAYERS = (b'{"type":"player_', b'{"type":"end_game"')


class Player:
    """Fills its empty cells but one, and clears them again.

    With a single cell, every other score would be the same, and could not be told to be late.
    """

    def __init__(self, reactor: Any, plan: Plan, tally: Tally, url: str) -> None:
        self.url = url
        self.player_id = 0
        self.room = ""
        self.ended_by = ""  # the reason for which its connection ended
        self.sightings = Sightings(plan, tally.seen)
        self.unanswered: dict[int, float] = {}  # when each move was due, by `seq`
        self._reactor = reactor
        self._plan = plan
        self._tally = tally
        self._line: Line | None = None
        self._seq = 0
        self._asked: dict[int, Deferred[None]] = {}
        self._ending = f"The connection to {url} was lost."
        self._playing = False
        self._empty_cells: list[int] = []
        self._filled = 0
        self._filling = True
        self._witnessed: dict[int, Sightings] = {}
        self._unread: tuple[bytes, ...] = (_SCORES, *_LISTS_OF_PLAYERS)

    @property
    def connected(self) -> bool:
        return self._line is not None

    async def log_in(self, dial: Dial, name: str, room: str | None) -> None:
        self.ended_by = ""
        try:
            self._line = await dial(self)
        except ConnectionError as error:
            raise Disconnected(str(error)) from None
        await self.ask(requests.Login(name=name, room=room, bot=True))

    async def ask(self, request: requests.Request, patience_s: float = LOGIN_PATIENCE_S) -> None:
        """For all but moves. Raises `Disconnected` unless it is granted."""
        if self._line is None:
            raise Disconnected(self._ending)
        self._seq += 1
        answer = self._asked[self._seq] = Deferred[None]()
        self._line.send(encode(replace(request, seq=self._seq)))
        silence = f"No answer came from {self.url} within {patience_s:g} s."
        impatience = self._reactor.callLater(patience_s, self._end, "no_answer", silence)
        try:
            await answer
        finally:
            if impatience.active():
                impatience.cancel()

    def take_part(self) -> None:
        """From now on, the loss of the connection is counted, and not raised."""
        if self._line is None:
            raise Disconnected(self._ending)
        if len(self._empty_cells) < 2:
            raise Disconnected(f"No game is running in room {self.room}.")
        self._playing = True

    def witness(self, others: list["Player"]) -> None:
        self._witnessed = {other.player_id: other.sightings for other in others}
        self._unread = _LISTS_OF_PLAYERS

    def move(self, due: float) -> None:
        self._tally.moves += 1
        if self._line is None:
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
        self.sightings.expect(cells_left, due)
        self._line.send(encode(requests.ChangeCell(cell, value, seq=self._seq)))
        self._tally.late.add((perf_counter() - due) * 1000)

    def check_patience(self, now: float) -> None:
        """Moves would otherwise pile up without end before a server that has hung."""
        if now - next(iter(self.unanswered.values()), now) > self._plan.patience:
            self._end("no_answer", self._ending)

    def retire(self) -> None:
        self._playing = False

    def hang_up(self) -> None:
        self._end("quit", self._ending)

    def received(self, payload: bytes) -> None:
        if payload.startswith(self._unread) or self._line is None:
            return
        try:
            message = decode_message(payload)
        except (msgspec.DecodeError, UnicodeDecodeError):
            self._end("bad_message", f"What {self.url} sends is not Ninefold's protocol.")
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
                    if sightings := self._witnessed.get(player_id):
                        sightings.see(cells_left, now)
            case messages.KeepAlive():
                self._line.send(encode(requests.KeepAlive(message.id)))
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
                cause = f"{self.url} hung up ({message.reason}): {message.message}"
                self._end(message.reason, cause)

    def lost(self) -> None:
        unanswered_login = f"No answer to a login came from {self.url}. Is that the right port?"
        self._end("connection_lost", self._ending if self.player_id else unanswered_login)

    def _take_refusal(self, error: messages.Error) -> None:
        if answer := self._asked.pop(error.seq or 0, None):
            answer.errback(Disconnected(f"{self.url} refused ({error.code}): {error.message}"))
        elif self._playing:
            self.unanswered.pop(error.seq or 0, None)
            self.sightings.give_up()
            count_in(self._tally.refusals, error.code)

    def _end(self, reason: str, cause: str) -> None:
        if self._line is None:
            return
        line, self._line, self._ending = self._line, None, cause
        self.ended_by = reason
        line.hang_up()
        if self._playing:
            count_in(self._tally.drops, reason)
        self._tally.lost += len(self.unanswered)
        self.unanswered.clear()
        while self._asked:
            self._asked.popitem()[1].errback(Disconnected(cause))
