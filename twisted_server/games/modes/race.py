"""`race`: everyone solves the same puzzles on a grid of their own."""

from collections.abc import Iterator

from twisted_server.games import events, moves, standings
from twisted_server.games.broadcast import views
from twisted_server.games.broadcast.interest import SURE_LEADERS
from twisted_server.games.context import RoomContext
from twisted_server.games.effects import Verdict
from twisted_server.games.game import Game, Requests, Timer
from twisted_server.games.mode import Mode
from twisted_server.games.moves import Changes, Writing
from twisted_server.games.roster import Roster
from twisted_server.games.shadows import Shadows
from twisted_server.games.state import Match
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal


class Race(Game):
    mode = Mode(
        name="race",
        title=gettext_noop("Race"),
        summary=gettext_noop("Race: everyone has their own grid"),
        board="player",
        notes="player",
        placings="player",
        rank_key=standings.by_time_then_progress,
        won_by="finishing",
        is_offered=True,
        options=("feedback", "penalty_s", "end_on", "shadows"),
    )
    own_requests: Requests = (requests.Watch,)

    def __init__(self, context: RoomContext, roster: Roster) -> None:
        super().__init__(context, roster)
        self._shadows = Shadows(context)

    def serve(self, player_id: int, request: requests.Request, now: int) -> None:
        assert isinstance(request, requests.Watch)
        self._shadows.watch(player_id, request.player_ids)

    def check_access(self, match: Match, player_id: int, move: Writing, changes: Changes) -> None:
        if match.entrants[player_id].time_ms is not None:
            raise Refusal("cell_settled", _("You have finished."))

    def write(
        self, match: Match, player_id: int, move: Writing, changes: Changes, now: int
    ) -> Verdict:
        board = match.board_of(player_id)
        cells_left, version = board.cells_left, board.version
        verdict = moves.write_digits(self.context, match, player_id, move, changes, now)
        if board.version != version:
            self._shadows.tell_watchers(player_id, move.sudoku, changes)
        if board.cells_left != cells_left:
            self.broadcast.gather_score(player_id, board.cells_left)
        if not board.cells_left and moves.is_solved(match, player_id):
            self._finish(match, player_id, now)
        return verdict

    def player_left(self, player_id: int, now: int) -> None:
        self._shadows.watch(player_id, ())
        self._end_if_decided(now)

    def player_seated(self, player_id: int, now: int) -> None:
        super().player_seated(player_id, now)
        if self.state.match and self.state.match.settings.end_on == "all":
            self._end_if_decided(now)

    def ban_changed(self, player_id: int, now: int) -> None:
        entrants = self.state.match.entrants if self.state.match else {}
        if player_id in entrants and entrants[player_id].time_ms is not None:
            for each, entrant in entrants.items():
                if entrant.time_ms is not None and each != player_id and each in self.state.members:
                    self.broadcast.gather_arrival(each)
            self._end_if_decided(now)

    def timers(self, match: Match) -> list[Timer]:
        timers = super().timers(match)
        if match.closes_at is not None and match.paused_at is None:
            timers.append((match.closes_at, lambda now: self.end(match, "solved", now)))
        return timers

    def show(self, match: Match, player_id: int, now: int) -> None:
        super().show(match, player_id, now)
        self._shadows.catch_up(player_id)

    def _finish(self, match: Match, player_id: int, now: int) -> None:
        self.context.record(events.Finished(now, player_id))
        time_ms = match.played_ms(now)
        rank = standings.finishing_rank(time_ms, standings.finishing_times(self.state))
        self.broadcast.send_gathered()
        if rank <= SURE_LEADERS:
            self.broadcast.review_lists()
        self.broadcast.announce_about(player_id, messages.PlayerFinished(player_id, rank, time_ms))
        self._end_if_decided(now)

    def _end_if_decided(self, now: int) -> None:
        """Once someone has finished, absentees hold the race up only for a while."""
        state = self.state
        if state.phase != "running":
            return
        match = state.current
        waits_for_all = match.settings.end_on == "all"
        is_contested = waits_for_all and any(map(state.is_connected, self._still_racing(match)))
        if is_contested or not standings.finishing_times(state):
            self._set_closing(match, None, now)
        elif waits_for_all and next(self._still_racing(match), None) is not None:
            self._set_closing(match, self.context.waits.absentee_grace_ms, now)
        else:
            self.end(match, "solved", now)

    def _still_racing(self, match: Match) -> Iterator[int]:
        for player_id, entrant in match.entrants.items():
            if entrant.time_ms is None and self.state.is_playing(player_id):
                yield player_id

    def _set_closing(self, match: Match, grace_ms: int | None, now: int) -> None:
        if (grace_ms is None) != (match.closes_at is None):
            self.context.record(events.ClosingSet(now, grace_ms))
            self.broadcast.announce(views.clock(match, now))
