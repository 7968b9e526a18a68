"""`turns`: one grid, one digit at a time, seat after seat. The most right digits win."""

from twisted_server.games import events, moves, standings
from twisted_server.games.broadcast import views
from twisted_server.games.game import Timer
from twisted_server.games.mode import Mode
from twisted_server.games.shared_game import SharedGame
from twisted_server.games.state import Match
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop
from twisted_server.wire import requests
from twisted_server.wire.errors import Refusal


class Turns(SharedGame):
    mode = Mode(
        name="turns",
        title=gettext_noop("Turns"),
        summary=gettext_noop("Turns: one grid, one digit at a time"),
        board="everyone",
        notes="player",
        placings="player",
        rank_key=standings.by_cells_placed,
        won_by="cells",
        has_turns=True,
        is_offered=True,
        options=("turn_s",),
        default_settings={"seats": 4},
        fixed_settings={"feedback": "instant"},
    )
    own_requests = (*SharedGame.own_requests, requests.PassTurn)

    def begin(self, match: Match, now: int) -> None:
        super().begin(match, now)
        self._pass_turn(match, now)

    def serve(self, player_id: int, request: requests.Request, now: int) -> None:
        if isinstance(request, requests.PassTurn):
            match = self.match_for(player_id)
            self.check_may_play(match, player_id, now)
            self._pass_turn(match, now)
        else:
            super().serve(player_id, request, now)

    def check_may_play(self, match: Match, player_id: int, now: int) -> None:
        if match.paused_at is not None:
            raise moves.paused()
        if not match.turn or match.turn.player_id != player_id:
            raise Refusal("not_your_turn", _("It is not your turn."))

    def after_move(self, match: Match, player_id: int, now: int) -> None:
        if moves.is_solved(match, player_id):
            self.end(match, "solved", now)
        else:
            self._pass_turn(match, now)

    def player_seated(self, player_id: int, now: int) -> None:
        super().player_seated(player_id, now)
        match, seated = self.state.match, self.state.members[player_id].seat is not None
        if seated and match and match.turn and match.turn.player_id is None:
            self._pass_turn(match, now)

    def player_left(self, player_id: int, now: int) -> None:
        super().player_left(player_id, now)
        match = self.state.match
        if match and match.turn and match.turn.player_id == player_id:
            self._pass_turn(match, now)

    def show(self, match: Match, player_id: int, now: int) -> None:
        super().show(match, player_id, now)
        # If it is nobody's turn, a seated player is about to be given it, and is told then.
        is_spectator = self.state.members[player_id].seat is None
        if match.turn and (match.turn.player_id is not None or is_spectator):
            self.broadcast.tell(player_id, views.turn(match.turn))

    def timers(self, match: Match) -> list[Timer]:
        timers = super().timers(match)
        if match.turn and match.turn.player_id is not None and match.paused_at is None:
            timers.append((match.turn.ends_at, lambda now: self._pass_turn(match, now)))
        return timers

    def _pass_turn(self, match: Match, now: int) -> None:
        """The turn goes to the next seat whose player is connected, and then round again."""
        last_seat = match.turn.seat if match.turn else -1
        seats = ((self.state.members[each].seat, each) for each in self.state.connected())
        waiting = [(seat <= last_seat, seat, each) for seat, each in seats if seat is not None]
        seat, player_id = min(waiting, default=(True, last_seat, None))[1:]
        self.release_locks()
        self.context.record(events.TurnPassed(now, player_id, seat))
        assert match.turn is not None
        self.broadcast.review_lists()
        self.broadcast.announce(views.turn(match.turn))
