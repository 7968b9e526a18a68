"""What the parts of a room share: its state, and the means to change it and to say so."""

from twisted_server.games.access import Access
from twisted_server.games.broadcast.broadcaster import Broadcaster
from twisted_server.games.broadcast.leavers import Leavers
from twisted_server.games.broadcast.team_lists import TeamLists
from twisted_server.games.effects import OK, Effects, NamedResult, Verdict
from twisted_server.games.events import Event
from twisted_server.games.mode import Mode
from twisted_server.games.needs import CanShow, needs_of_puzzles
from twisted_server.games.state import Puzzles, Result, RoomState, SavedGame
from twisted_server.games.waits import Waits
from twisted_server.wire.names import shown_name


class RoomContext:
    def __init__(
        self, code: str, mode: Mode, state: RoomState, names: dict[int, str], waits: Waits
    ) -> None:
        self.code = code
        self.mode = mode
        self.waits = waits
        self.state = state
        self.names = names  # kept beside the state, which is stored and so must hold none
        self.access = Access(state, mode)
        self.broadcast = Broadcaster(code, mode, state, names)
        self.leavers = Leavers(state, names, self.broadcast)
        self.team_lists = TeamLists(state, self.broadcast)
        self.can_show: dict[int, CanShow] = {}  # by connected player, if their client has limits
        self.has_changed = False  # since the last tick
        self._effects = Effects()

    def record(self, event: Event) -> None:
        event.apply(self.state)
        self._effects.events.append(event)
        self.has_changed = True

    def may_be_dealt(self, player_id: int, puzzles: Puzzles) -> bool:
        can_show = self.can_show.get(player_id)
        return can_show is None or can_show(needs_of_puzzles(puzzles))

    def record_result(self, result: Result) -> None:
        names = {
            each.player_id: shown_name(self.names[each.player_id], each.namesake)
            for each in result.placings
        }
        self._effects.results = [*self._effects.results, NamedResult(result, names, self.mode.name)]

    def record_save(self, save_id: int, saved: SavedGame | None) -> None:
        self._effects.saves = [*self._effects.saves, (save_id, saved)]

    def take_effects(self, verdict: Verdict = OK) -> Effects:
        """Everything since they were last taken."""
        effects, self._effects = self._effects, Effects()
        effects.verdict, broadcast = verdict, self.broadcast
        if broadcast.deliveries:
            effects.deliveries, broadcast.deliveries = broadcast.deliveries, []
        return effects
