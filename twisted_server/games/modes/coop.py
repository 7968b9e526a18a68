"""`coop`: everyone writes on one grid at once, for one result."""

from twisted_server.games import events, moves, standings
from twisted_server.games.mode import Mode
from twisted_server.games.shared_game import SharedGame
from twisted_server.games.state import Match
from twisted_server.translation import gettext_noop


class Coop(SharedGame):
    mode = Mode(
        name="coop",
        title=gettext_noop("Co-op"),
        summary=gettext_noop("Co-op: all solve one grid together"),
        board="everyone",
        notes="everyone",
        placings="everyone",
        rank_key=standings.all_equal,
        won_by=None,
        is_offered=True,
        options=("feedback", "penalty_s"),
    )

    def after_move(self, match: Match, player_id: int, now: int) -> None:
        if moves.is_solved(match, player_id):
            for each in match.entrants:
                self.context.record(events.Finished(now, each))
            self.end(match, "solved", now)
