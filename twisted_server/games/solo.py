"""`solo`: one player, who may pause, ask for hints, and save the game to go on with later."""

from typing import NamedTuple

from twisted_server.games import events, moves
from twisted_server.games.race import Race
from twisted_server.games.state import EndReason, Match, Position
from twisted_server.puzzles.puzzle import GradedPuzzle
from twisted_server.wire import requests


class Stuck(NamedTuple):
    """What a hint is worked out from."""

    puzzle: GradedPuzzle
    grid: list[int]


class Solo(Race):
    """Whenever its player is away, the game is paused and saved."""

    own_requests = (requests.Note, requests.Pause, requests.Resume, requests.SaveGame)

    def serve(self, player_id: int, request: requests.Request, now: int) -> None:
        match = self.match_for(player_id)
        if isinstance(request, requests.SaveGame):
            self._save(match, player_id, now)
        elif isinstance(request, requests.Pause):
            self.pause(match, now)
        else:
            self.unpause(match, now)

    def stuck(self, player_id: int, sudoku: int) -> Stuck:
        match = self.match_for(player_id)
        moves.check_range("sudoku", sudoku, len(match.deal.puzzles) - 1)
        moves.check_not_paused(match)
        return Stuck(match.deal.puzzles[sudoku], match.board_of(player_id).grids[sudoku].copy())

    def discard(self, now: int) -> None:
        """Drop the game as it is. An earlier save of it stays."""
        self.send_gathered(now)
        if self.state.match:
            self.table.record(events.Abandoned(now))

    def player_left(self, player_id: int, now: int) -> None:
        self.send_gathered(now)
        match = self.state.match
        if match and match.changed_at is not None:
            self._save(match, player_id, now)
        if player_id not in self.state.members or (match and not match.running):
            self.discard(now)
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
            self.table.saves[match.deal.save_id] = None
        super().end(match, reason, now)

    def _save(self, match: Match, player_id: int, now: int) -> None:
        self.send_gathered(now)
        self.table.record(events.Saved(now))
        self.table.saves[match.deal.save_id] = Position.of(match, player_id, now)
