"""`turns`: one grid, one digit at a time, seat after seat. The most right digits win."""

from twisted_server.games import events, moves, standings, views
from twisted_server.games.game import Timer
from twisted_server.games.shared import SharedGame
from twisted_server.games.state import EVERYONE, Match, Placing
from twisted_server.wire import requests
from twisted_server.wire.errors import Refusal


class Turns(SharedGame):
    own_requests = (*SharedGame.own_requests, requests.Note, requests.PassTurn)

    def begin(self, match: Match, now: int) -> None:
        super().begin(match, now)
        self._pass(match, now)

    def serve(self, player_id: int, request: requests.Request, now: int) -> None:
        if isinstance(request, requests.PassTurn):
            match = self.match_for(player_id)
            self.check_may_play(match, player_id, now)
            self._pass(match, now)
        else:
            super().serve(player_id, request, now)

    def check_may_play(self, match: Match, player_id: int, now: int) -> None:
        moves.check_not_paused(match)
        if not match.turn or match.turn.player_id != player_id:
            raise Refusal("not_your_turn", "It is not your turn.")

    def moved(self, match: Match, now: int) -> None:
        if moves.is_solved(match, EVERYONE):
            self.end(match, "solved", now)
        else:
            self._pass(match, now)

    def judge(self, match: Match) -> tuple[tuple[Placing, ...], int | None]:
        placings = standings.ranked(standings.unranked(match), standings.by_cells_placed)
        leader = standings.sole_leader(placings)
        return placings, leader.player_id if leader and leader.cells else None

    def player_seated(self, player_id: int, now: int) -> None:
        super().player_seated(player_id, now)
        match, seated = self.state.match, self.state.members[player_id].seat is not None
        if seated and match and match.turn and match.turn.player_id is None:
            self._pass(match, now)

    def player_left(self, player_id: int, now: int) -> None:
        super().player_left(player_id, now)
        match = self.state.match
        if match and match.turn and match.turn.player_id == player_id:
            self._pass(match, now)

    def show(self, match: Match, player_id: int, now: int) -> None:
        super().show(match, player_id, now)
        # A seated player who finds nobody at play is about to be given the turn instead.
        is_spectator = self.state.members[player_id].seat is None
        if match.turn and (match.turn.player_id is not None or is_spectator):
            self.table.tell(player_id, views.turn(match.turn))

    def timers(self, match: Match) -> list[Timer]:
        timers = super().timers(match)
        if match.turn and match.turn.player_id is not None and match.paused_at is None:
            timers.append((match.turn.ends_at, lambda now: self._pass(match, now)))
        return timers

    def _pass(self, match: Match, now: int) -> None:
        """To the next connected seat, going round."""
        last_seat = match.turn.seat if match.turn else -1
        seats = ((self.state.members[each].seat, each) for each in self.state.connected())
        waiting = [(seat <= last_seat, seat, each) for seat, each in seats if seat is not None]
        _, seat, player_id = min(waiting, default=(True, last_seat, None))
        self.locks.release_all()
        self.table.record(events.TurnPassed(now, player_id, seat))
        assert match.turn is not None
        self.table.review_crowd()
        self.table.announce(views.turn(match.turn))
