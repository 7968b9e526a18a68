"""What the host can do to a room from the admin."""

from collections.abc import Collection

from twisted_server.games import events
from twisted_server.games.context import RoomContext
from twisted_server.games.effects import Effects
from twisted_server.games.game import Game
from twisted_server.games.modes import MODES
from twisted_server.games.roster import Roster
from twisted_server.games.settings import Settings
from twisted_server.puzzles.puzzle import Difficulty
from twisted_server.translation import gettext as _
from twisted_server.wire import messages
from twisted_server.wire.errors import Refusal


class HostControls:
    """Nothing here asks who wants it. A master's requests are checked first, by the `Room`."""

    def __init__(self, context: RoomContext, roster: Roster, game: Game) -> None:
        self._context = context
        self._broadcast = context.broadcast
        self._roster = roster
        self._game = game

    def pause(self, now: int) -> Effects:
        self._game.pause(self._game.running_match(), now)
        return self._context.take_effects()

    def resume(self, now: int) -> Effects:
        self._game.unpause(self._game.running_match(), now)
        return self._context.take_effects()

    def add_time(self, seconds: int, now: int) -> Effects:
        match = self._game.running_match()
        if match.ends_at is None:
            raise Refusal("bad_message", _("This game has no time limit."))
        self._context.record(events.TimeAdded(now, seconds * 1000))
        self._broadcast.announce_clock(now)
        return self._context.take_effects()

    def configure(
        self, settings: Settings, now: int, difficulties_in_bank: Collection[Difficulty] = ()
    ) -> Effects:
        """A game that has been started keeps the settings that it began with."""
        self._broadcast.difficulties_in_bank = difficulties_in_bank
        if settings != self._context.state.settings:
            self._context.record(events.Configured(now, settings))
        self._broadcast.announce_room()
        return self._context.take_effects()

    def lock(self, locked: bool, now: int) -> Effects:
        self._context.record(events.LockChanged(now, locked))
        self._roster.settle_master(now)
        self._broadcast.announce_room()
        return self._context.take_effects()

    def announce(self, message: messages.Message) -> Effects:
        self._broadcast.announce(message)
        return self._context.take_effects()

    def rename(self, player_id: int, name: str, now: int) -> Effects:
        if name != self._context.names.get(player_id):
            self._roster.rename(player_id, name, now)
            self._context.leavers.review()
        return self._context.take_effects()

    def ban(self, player_id: int, banned: bool, now: int) -> Effects:
        if banned and player_id not in self._context.state.player_ids():
            raise not_in_this_room(player_id)
        self._context.record(events.BanChanged(now, player_id, banned))
        self._game.ban_changed(player_id, now)
        self._context.leavers.review()
        return self._context.take_effects()

    def correct(self, match_id: int, disqualified: frozenset[int], now: int) -> Effects:
        """Show a result without these players, and with all others, if it is still kept."""
        ending = self._context.state.ending_of(match_id)
        if ending and disqualified != ending.disqualified:
            mode = MODES[self._context.state.mode_of(ending)]
            self._game.disqualify(ending, mode, disqualified, now)
            self._broadcast.announce_changed_result(ending)
            self._broadcast.announce_room()  # for a duel's count of wins
        return self._context.take_effects()


def not_in_this_room(player_id: int) -> Refusal:
    return Refusal("no_such_player", _("Player %(id)d is not in this room.") % {"id": player_id})
