"""`race`: everyone solves the same puzzles on a grid of their own."""

from twisted_server.games import events, moves, standings
from twisted_server.games.broadcast.interest import SURE_LEADERS
from twisted_server.games.context import RoomContext
from twisted_server.games.effects import Verdict
from twisted_server.games.game import Game, Requests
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
        merit=standings.by_time_then_progress,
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
        verdict = moves.write_digits(self.context, player_id, move.seq, move.sudoku, changes, now)
        if board.version != version:
            self._shadows.tell_watchers(player_id, move.sudoku, changes)
        if board.cells_left != cells_left:
            self.broadcast.gather_score(player_id, board.cells_left)
        if not board.cells_left and moves.is_solved(match, player_id):
            self._finish(match, player_id, now)
        return verdict

    def player_left(self, player_id: int, now: int) -> None:
        self._shadows.watch(player_id, ())
        if self.state.phase == "running":
            self._end_if_decided(self.state.current, now)

    def show(self, match: Match, player_id: int, now: int) -> None:
        super().show(match, player_id, now)
        self._shadows.catch_up(player_id)

    def _finish(self, match: Match, player_id: int, now: int) -> None:
        self.context.record(events.Finished(now, player_id))
        time_ms = match.played_ms(now)
        rank = 1 + sum(other < time_ms for other in _finishing_times(match))
        self.broadcast.send_gathered()
        if rank <= SURE_LEADERS:
            self.broadcast.review_lists()
        self.broadcast.announce_about(player_id, messages.PlayerFinished(player_id, rank, time_ms))
        self._end_if_decided(match, now)

    def _end_if_decided(self, match: Match, now: int) -> None:
        still_racing = any(
            entrant.time_ms is None and self.state.is_playing(player_id)
            for player_id, entrant in match.entrants.items()
        )
        if _finishing_times(match) and (match.settings.end_on == "first" or not still_racing):
            self.end(match, "solved", now)


def _finishing_times(match: Match) -> list[int]:
    return [entrant.time_ms for entrant in match.entrants.values() if entrant.time_ms is not None]
