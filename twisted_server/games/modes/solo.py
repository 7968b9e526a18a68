"""`solo`: one player, who may pause, ask for hints, and save the game to go on with later."""

from twisted_server.games import events, moves, standings
from twisted_server.games.mode import Mode
from twisted_server.games.modes.race import Race
from twisted_server.games.state import EndReason, Match, SavedGame
from twisted_server.translation import gettext_noop
from twisted_server.wire import requests

LAST_MOVES_MS = 5000  # left on a clock that is advanced, for the moves that follow


class Solo(Race):
    """Whenever its player is away, the game is paused and saved.

    A match that goes on from a saved game saves at once. That makes it the game's live copy: see
    `service.features.saved_games`.
    """

    mode = Mode(
        name="solo",
        title=gettext_noop("Solo"),
        summary=gettext_noop("Solo: one player, with hints and saved games"),
        board="player",
        notes="player",
        placings="player",
        rank_key=standings.by_time_then_progress,
        won_by="finishing",
        is_solo=True,
        default_settings={"duration_s": None, "countdown_s": 0, "penalty_s": 0},
        fixed_settings={"seats": 1, "public": False, "late_join": True, "ranks": "all"},
    )
    own_requests = (requests.Pause, requests.Resume, requests.SaveGame, requests.AdvanceClock)

    def serve(self, player_id: int, request: requests.Request, now: int) -> None:
        match = self.match_for(player_id)
        if isinstance(request, requests.SaveGame):
            self._save(match, player_id, now)
        elif isinstance(request, requests.AdvanceClock):
            self._advance_clock(self.match_for(player_id, request.match_id), request.played_ms, now)
        elif isinstance(request, requests.Pause):
            self.pause(match, now)
        else:
            self.unpause(match, now)

    def begin(self, match: Match, now: int) -> None:
        super().begin(match, now)
        if match.deal.resumes:
            for player_id in match.entrants:
                self._save(match, player_id, now)

    def discard_unsaved(self, now: int) -> None:
        self.send_gathered(now)
        if self.state.match:
            self.context.record(events.Abandoned(now))

    def player_left(self, player_id: int, now: int) -> None:
        self.send_gathered(now)
        match = self.state.match
        if match and _is_ahead_of_its_save(match, now):
            self._save(match, player_id, now)
        if player_id not in self.state.members or (match and not match.running):
            self.discard_unsaved(now)
        elif match:
            self.pause(match, now, until_return=True)

    def restarted(self, now: int) -> None:
        for player_id in self.state.members:
            self.player_left(player_id, now)

    def player_seated(self, player_id: int, now: int) -> None:
        super().player_seated(player_id, now)
        if (match := self.state.match) and match.paused_until_return:
            self.unpause(match, now)

    def end(self, match: Match, reason: EndReason, now: int) -> None:
        if reason != "stopped":
            self.context.record_save(match.deal.save_id, None)
        super().end(match, reason, now)

    def _advance_clock(self, match: Match, played_ms: int, now: int) -> None:
        """The client is believed, since it can only make its own time worse."""
        if match.paused_at is not None:
            raise moves.paused()
        if match.limit_ms is not None:
            played_ms = min(played_ms, match.limit_ms - LAST_MOVES_MS)
        if (uncounted_ms := played_ms - match.played_ms(now)) > 0:
            self.give_back(match, -uncounted_ms, now)

    def _save(self, match: Match, player_id: int, now: int) -> None:
        self.send_gathered(now)
        self.context.record(events.Saved(now))
        saved = SavedGame.of(match, player_id, self.context.code, now)
        self.context.record_save(match.deal.save_id, saved)


def _is_ahead_of_its_save(match: Match, now: int) -> bool:
    """Time alone does not make a first save, or every game that was looked at would be listed."""
    has_run_on = match.saved_ms is not None and match.played_ms(now) > match.saved_ms
    return match.changed_at is not None or has_run_on
