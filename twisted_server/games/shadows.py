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
            if player_id in match.entrants:
                filled = (
                    (sudoku, cell, value)
                    for sudoku, grid in enumerate(match.board_of(player_id).grids)
                    for cell, value in enumerate(grid)
                    if value and not match.board.grids[sudoku][cell]
                )
                self._broadcast.tell(watcher, messages.Shadow(player_id, self._shown(filled), True))

    def tell_watchers(self, player_id: int, sudoku: int, changes: Changes) -> None:
        watchers = self._watchers_of.get(player_id)
        if watchers and self._state.current.settings.shadows != "off":
            shown = self._shown((sudoku, cell, value) for cell, value in changes)
            self._broadcast.tell_each(list(watchers), messages.Shadow(player_id, shown))

    def _shown(self, cells: Iterable[tuple[int, int, int]]) -> list[messages.CellShadow]:
        shows_digits = self._state.current.settings.shadows == "digits"
        return [
            messages.CellShadow(sudoku, cell, value != 0, value if shows_digits else None)
            for sudoku, cell, value in cells
        ]
