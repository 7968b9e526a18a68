"""`race`: everyone solves puzzles on a grid of their own: the room's, or those of their level."""

from twisted_server.games import events, further, moves, standings
from twisted_server.games.broadcast import views
from twisted_server.games.effects import Verdict
from twisted_server.games.game import Requests
from twisted_server.games.mode import Mode
from twisted_server.games.moves import Changes, Writing
from twisted_server.games.racing import Racing
from twisted_server.games.state import FurtherPuzzle, Match
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal


class Race(Racing):
    mode = Mode(
        name="race",
        title=gettext_noop("Race"),
        summary=gettext_noop("Race: everyone has their own grid"),
        board="player",
        notes="player",
        placings="player",
        rank_key=standings.by_time_then_progress,
        won_by="finishing",
        mixes_abilities=True,
        is_offered=True,
        options=("feedback", "penalty_s", "end_on", "shadows"),
    )
    own_requests: Requests = (requests.Watch,)

    def begin(self, match: Match, now: int) -> None:
        super().begin(match, now)
        if match.deal.levels:  # only a shadow tells a watcher who has the same puzzles
            for player_id in self.state.connected():
                self.shadows.catch_up(player_id)

    def serve(self, player_id: int, request: requests.Request, now: int) -> None:
        assert isinstance(request, requests.Watch)
        self.shadows.watch(player_id, request.player_ids)

    def write(
        self, match: Match, player_id: int, move: Writing, changes: Changes, now: int
    ) -> Verdict:
        entrant = match.entrants[player_id]
        board = entrant.board
        assert board is not None
        cells_left, version = board.cells_left, board.version
        verdict = moves.write_digits(self.context, match, player_id, move, changes, now)
        if entrant.further:
            if moves.is_solved(match, player_id):
                self.context.record(events.FurtherSolved(now, player_id))
                self.broadcast.announce_further_solved(player_id)
            return verdict
        if board.version != version:
            self.shadows.tell_watchers(player_id, move.sudoku, changes)
        if board.cells_left != cells_left:
            self.broadcast.gather_score(player_id, board.cells_left)
        if not board.cells_left and moves.is_solved(match, player_id):
            self.finish(match, player_id, now)
        return verdict

    def level_for(self, match: Match, player_id: int) -> int | None:
        for place, level in enumerate(match.deal.levels):
            if player_id in level.player_ids:
                return place if self.context.may_be_dealt(player_id, level.puzzles) else None
        return None

    def time_up_at(self, match: Match) -> int | None:
        """Extra time holds the game up while its player races, and briefly once they are away."""
        due = match.ends_at
        if due is None:
            return None
        for player_id in match.deal.extra_time:
            if self.is_racing(match, player_id):
                own = match.ends_at_for(player_id) or due
                if (since := self.state.away_since.get(player_id)) is not None:
                    own = min(own, since + self.context.waits.absentee_grace_ms)
                due = max(due, own)
        return due

    def deal_further(
        self, player_id: int, match_id: int | None, drawn: FurtherPuzzle | None, now: int
    ) -> None:
        if not self.state.settings_in_force.another_puzzle:
            super().deal_further(player_id, match_id, drawn, now)
        match = self.match_for(player_id, match_id)
        entrant = match.entrants[player_id]
        if entrant.time_ms is None:
            raise Refusal("already_running", _("Finish this puzzle first."))
        moves.check_has_time(match, player_id, now)
        if further.is_due(entrant):
            puzzle = further.dealt_to_others(match, entrant) or drawn
            if puzzle is None:
                raise Refusal("no_puzzles", _("No puzzle has been drawn yet. Ask again."))
            if not self.context.may_be_dealt(player_id, (puzzle.graded,)):
                problem = _("The next puzzle has rules that your client cannot show.")
                raise Refusal("unsupported_kind", problem)
            self.context.record(events.FurtherDealt(now, player_id, puzzle))
        *earlier, graded = match.puzzles_of(player_id)
        news = messages.AnotherPuzzle(match.deal.match_id, len(earlier), views.sudoku(graded))
        self.broadcast.tell(player_id, news)
        self.broadcast.tell_snapshot(player_id, now)
