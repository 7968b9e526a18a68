"""What the modes share in which sides race on boards of their own: watching, and the end."""

from collections.abc import Iterator

from twisted_server.games import events, standings
from twisted_server.games.broadcast.interest import SURE_LEADERS
from twisted_server.games.context import RoomContext
from twisted_server.games.game import Game, Timer
from twisted_server.games.moves import Changes, Writing
from twisted_server.games.roster import Roster
from twisted_server.games.shadows import Shadows
from twisted_server.games.state import Match
from twisted_server.translation import gettext as _
from twisted_server.wire import messages
from twisted_server.wire.errors import Refusal


class Racing(Game):
    def __init__(self, context: RoomContext, roster: Roster) -> None:
        super().__init__(context, roster)
        self.shadows = Shadows(context)

    def check_access(self, match: Match, player_id: int, move: Writing, changes: Changes) -> None:
        entrant = match.entrants[player_id]
        if entrant.time_ms is not None:
            solved = len(match.first_puzzles_of(player_id)) + entrant.further_solved
            if move.sudoku < solved:
                raise Refusal("cell_settled", _("You have finished."))

    def player_left(self, player_id: int, now: int) -> None:
        self.shadows.watch(player_id, ())
        self._end_if_decided(now)

    def player_seated(self, player_id: int, now: int) -> None:
        super().player_seated(player_id, now)
        if self.state.match and self.state.match.settings.end_on == "all":
            self._end_if_decided(now)

    def ban_changed(self, player_id: int, now: int) -> None:
        match = self.state.match
        if not (match and player_id in match.entrants):
            return
        if match.entrants[player_id].time_ms is not None:
            if match.settings.ranks != "all":  # to name only the finishers would give them away
                self.broadcast.announce_players()
            else:
                for each, entrant in match.entrants.items():
                    is_listed = each != player_id and each in self.state.members
                    if is_listed and entrant.time_ms is not None:
                        self.broadcast.gather_arrival(each)
            self._end_if_decided(now)

    def timers(self, match: Match) -> list[Timer]:
        timers = super().timers(match)
        if match.closes_at is not None and match.paused_at is None:
            timers.append((match.closes_at, lambda now: self.end(match, "solved", now)))
        return timers

    def show(self, match: Match, player_id: int, now: int) -> None:
        super().show(match, player_id, now)
        self.shadows.catch_up(player_id)

    def finish(self, match: Match, player_id: int, now: int) -> None:
        """For the whole side of this player."""
        finishers = list(match.players_of(match.side_of(player_id, self.mode.board)))
        for each in finishers:
            self.context.record(events.Finished(now, each))
        time_ms, ranks = match.played_ms(now), match.settings.ranks
        rank = standings.finishing_rank(time_ms, standings.finishing_times(self.state))
        self.broadcast.send_gathered()
        if rank <= SURE_LEADERS:
            self.broadcast.review_lists()
        for each in filter(self.state.is_playing, finishers):
            self.broadcast.announce_about(each, messages.PlayerFinished(each, rank, time_ms))
            if ranks != "all" and standings.is_shown(rank, ranks):  # their score was withheld
                self.broadcast.gather_arrival(each)
        self._end_if_decided(now)

    def is_racing(self, match: Match, player_id: int) -> bool:
        entrant = match.entrants.get(player_id)
        return entrant is not None and entrant.time_ms is None and self.state.is_playing(player_id)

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
        return (each for each in match.entrants if self.is_racing(match, each))

    def _set_closing(self, match: Match, grace_ms: int | None, now: int) -> None:
        if (grace_ms is None) != (match.closes_at is None):
            self.context.record(events.ClosingSet(now, grace_ms))
            self.broadcast.announce_clock(now)
