"""`freeform`: a shared grid of numbers, whose rules live in the clients."""

from typing import Any

from msgspec import Raw

from twisted_server.games import events, moves, standings, views
from twisted_server.games.moves import Changes, Verdict, Writing
from twisted_server.games.shared import SharedGame
from twisted_server.games.state import Match, Placing
from twisted_server.wire import messages, requests
from twisted_server.wire.codec import encode
from twisted_server.wire.errors import Refusal

# What is passed on must be no harder to take than what the server itself accepts.
LARGEST_RELAY = 16_000
DEEPEST_RELAY = 64


class Freeform(SharedGame):
    own_requests = (*SharedGame.own_requests, requests.SetGrid, requests.Relay)

    def serve(self, player_id: int, request: requests.Request, now: int) -> None:
        match request:
            case requests.SetGrid():
                self._set_grid(self.running_match(), player_id, request.cells, now)
            case requests.Relay():
                self._relay(player_id, request)
            case _:
                super().serve(player_id, request, now)

    def record(
        self, match: Match, player_id: int, move: Writing, changes: Changes, now: int
    ) -> Verdict:
        self.table.record(events.Wrote(now, player_id, move.seq, move.sudoku, changes))
        return moves.OK

    def moved(self, match: Match, now: int) -> None:
        """Nothing: only the master or the clock ends this game."""

    def judge(self, match: Match) -> tuple[tuple[Placing, ...], int | None]:
        return standings.ranked(standings.unranked(match), standings.all_equal), None

    def _set_grid(self, match: Match, player_id: int, cells: list[int], now: int) -> None:
        self.table.check_master(player_id)
        if len(cells) != (size := len(match.board.grids[0])):
            raise Refusal("bad_message", f"The grid has {size} cells, not {len(cells)}.")
        for value in cells:
            moves.check_range("A value", value, moves.HIGHEST_FREE_VALUE)
        self.locks.release_all()
        self.table.record(events.GridSet(now, tuple(cells)))
        for each in self.state.connected():
            self.table.tell(each, views.snapshot(self.state, each, now))

    def _relay(self, player_id: int, relay: requests.Relay) -> None:
        if _is_deeper(relay.data, DEEPEST_RELAY) or len(data := encode(relay.data)) > LARGEST_RELAY:
            raise Refusal(
                "bad_message",
                f"A relay's data is at most {LARGEST_RELAY} bytes, nested {DEEPEST_RELAY} deep.",
            )
        message = messages.Relay(player_id, Raw(data))
        if relay.to is None:
            self.table.announce(message, but=player_id)
        elif self.state.is_connected(relay.to):
            self.table.send_arrivals()
            self.table.tell(relay.to, message)
        else:
            raise Refusal("no_such_player", f"Player {relay.to} is not here.")


def _is_deeper(data: Any, levels: int) -> bool:
    if not isinstance(data, list | dict):
        return False
    inner = data.values() if isinstance(data, dict) else data
    return levels == 0 or any(_is_deeper(each, levels - 1) for each in inner)
