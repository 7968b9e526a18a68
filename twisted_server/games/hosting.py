"""What the host can do to a room from the admin."""

from twisted_server.games import events, views
from twisted_server.games.game import Game
from twisted_server.games.roster import Roster
from twisted_server.games.table import Table
from twisted_server.wire import messages
from twisted_server.wire.errors import Refusal


class Hosting:
    def __init__(self, table: Table, roster: Roster, game: Game) -> None:
        self._table = table
        self._state = table.state
        self._roster = roster
        self._game = game

    def pause(self, now: int) -> None:
        self._game.pause(self._game.running_match(), now)

    def resume(self, now: int) -> None:
        self._game.unpause(self._game.running_match(), now)

    def add_time(self, seconds: int, now: int) -> None:
        match = self._game.running_match()
        if match.ends_at is None:
            raise Refusal("bad_message", "This game has no time limit.")
        self._table.record(events.TimeAdded(now, seconds * 1000))
        self._table.announce(views.clock(match, now))

    def lock(self, locked: bool, now: int) -> None:
        self._table.record(events.LockChanged(now, locked))
        self._table.announce_room()

    def announce(self, text: str) -> None:
        self._table.announce(messages.Announcement(text))

    def rename(self, player_id: int, name: str, now: int) -> None:
        self._roster.rename(player_id, name, now)

    def ban(self, player_id: int, banned: bool, now: int) -> None:
        if banned and player_id not in self._state.player_ids():
            raise Refusal("no_such_player", f"Player {player_id} is not in this room.")
        self._table.record(events.BanChanged(now, player_id, banned))
