"""`watch`: what a race shows of one player's grid to another."""

from collections.abc import Collection, Iterable

from twisted_server.games.context import RoomContext
from twisted_server.games.moves import Changes
from twisted_server.translation import gettext as _
from twisted_server.wire import messages
from twisted_server.wire.errors import Refusal


class Shadows:
    """Who watches whom is not journalled: after a break, a client asks again."""

    def __init__(self, context: RoomContext) -> None:
        self._state = context.state
        self._broadcast = context.broadcast
        self._watched_by: dict[int, list[int]] = {}
        self._watchers_of: dict[int, dict[int, None]] = {}

    def watch(self, watcher: int, player_ids: Collection[int]) -> None:
        if watcher in player_ids:
            raise Refusal("bad_message", _("You can watch only other players."))
        for player_id in self._watched_by.pop(watcher, ()):
            del self._watchers_of[player_id][watcher]
            if not self._watchers_of[player_id]:
                del self._watchers_of[player_id]
        for player_id in dict.fromkeys(player_ids):
            self._watched_by.setdefault(watcher, []).append(player_id)
            self._watchers_of.setdefault(player_id, {})[watcher] = None
        self.catch_up(watcher)

    def catch_up(self, watcher: int) -> None:
        match = self._state.match
        if match is None or match.settings.shadows == "off":
            return
        for player_id in self._watched_by.get(watcher, ()):
            if player_id in match.entrants and self._have_same_puzzles(watcher, player_id):
                grids = match.board_of(player_id).grids
                filled = (
                    (sudoku, cell, value)
                    for sudoku, graded in enumerate(match.first_puzzles_of(player_id))
                    for cell, value in enumerate(grids[sudoku])
                    if value and not graded.puzzle.givens[cell]
                )
                self._broadcast.tell(watcher, messages.Shadow(player_id, self._shown(filled), True))

    def tell_watchers(self, player_id: int, sudoku: int, changes: Changes) -> None:
        watchers = self._watchers_of.get(player_id)
        if watchers and self._state.current.settings.shadows != "off":
            shown = self._shown((sudoku, cell, value) for cell, value in changes)
            audience = list(watchers)
            if self._state.current.deal.levels:
                audience = [each for each in audience if self._have_same_puzzles(each, player_id)]
            self._broadcast.tell_each(audience, messages.Shadow(player_id, shown))

    def tell_teams_watchers(self, player_id: int, sudoku: int, changes: Changes) -> None:
        """The move is on the grid of each of this player's team."""
        entrants = self._state.current.entrants
        for each in self._watchers_of:
            if each in entrants and entrants[each].team == entrants[player_id].team:
                self.tell_watchers(each, sudoku, changes)

    def _have_same_puzzles(self, watcher: int, player_id: int) -> bool:
        match = self._state.current
        return match.first_puzzles_of(watcher) is match.first_puzzles_of(player_id)

    def _shown(self, cells: Iterable[tuple[int, int, int]]) -> list[messages.CellShadow]:
        shows_digits = self._state.current.settings.shadows == "digits"
        return [
            messages.CellShadow(sudoku, cell, value != 0, value if shows_digits else None)
            for sudoku, cell, value in cells
        ]
