"""A room: a roster and a game at one table. This is all of the rules that the service calls."""

from twisted_server.games import events, views
from twisted_server.games.game import Game
from twisted_server.games.moves import OK, Verdict
from twisted_server.games.race import Race
from twisted_server.games.roster import LeaveReason, Roster
from twisted_server.games.state import Deal, RoomState
from twisted_server.games.table import Table
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal
from twisted_server.wire.settings import Mode, Settings

MODES: dict[Mode, type[Game]] = {"race": Race}


class Room:
    """Call `advance` first whenever time has passed. Whatever raises `Refusal` changed nothing."""

    def __init__(self, code: str, state: RoomState, names: dict[int, str]) -> None:
        self.state = state
        self.table = Table(code, state, names)
        self._roster = Roster(self.table)
        self._game = MODES[state.mode](self.table, self._roster)

    def check_entry(self, player_id: int, spectate: bool | None) -> None:
        self._roster.seat_for(player_id, spectate)

    def enter(self, player_id: int, name: str, bot: bool, spectate: bool | None, now: int) -> None:
        table, state = self.table, self.state
        missed = [ending.result for ending in state.endings if ending.is_owed_to(player_id, now)]
        self._roster.enter(player_id, name, bot, spectate, now)
        self._game.enrol(player_id, now)
        table.tell(player_id, views.room(table.code, state))
        table.tell(player_id, messages.PlayerJoin(table.players()))
        for result in missed:
            table.tell(player_id, views.end_game(result, table.names))
        if state.match:
            self._game.show(state.match, player_id, now)

    def leave(self, player_id: int, reason: LeaveReason, now: int) -> None:
        if player_id not in self.state.members:
            raise Refusal("no_such_player", f"Player {player_id} is not in this room.")
        self._roster.leave(player_id, reason, now)
        if self.state.phase == "running":
            self._game.player_left(self.state.current, player_id, now)

    def handle(self, player_id: int, request: requests.Request, now: int) -> Verdict:
        """Answer a request that concerns this room alone."""
        match request:
            case requests.Move():
                return self._game.move(player_id, request, now)
            case requests.GetGrid():
                snapshot = views.snapshot(self._game.running_match(), player_id, now)
                self.table.tell(player_id, snapshot)
            case requests.GetPlayers():
                players = self.table.players()
                self.table.tell(player_id, messages.Players(players, len(players)))
            case requests.TakeSeat():
                self._roster.take_seat(player_id, request.seat, now)
                self._game.enrol(player_id, now)
                self.table.send_arrivals()
            case requests.End():
                self.check_master(player_id)
                self.stop(now)
            case _:
                raise NotImplementedError(request)
        return OK

    def check_master(self, player_id: int) -> None:
        if self.state.creator_id is None:
            raise Refusal("not_master", "The host runs this room from the admin.")
        if player_id != self.state.master_id:
            raise Refusal("not_master", "Only the room's master can do that.")

    def check_waiting(self) -> None:
        self._game.check_waiting()

    def configure(self, settings: Settings, now: int) -> None:
        """A game that has been started keeps the settings that it was dealt."""
        if settings != self.state.settings:
            self.table.record(events.Configured(now, settings))
            self.table.announce_room()

    def start(self, deal: Deal, now: int) -> None:
        self._game.count_down(deal, now)
        self.advance(now)

    def stop(self, now: int) -> None:
        self._game.stop(now)

    def resume(self, since: int, now: int) -> None:
        """Go on after a time in which the server could not serve."""
        if self.state.match and now > since:
            self._game.give_back(self.state.match, now - since, now)

    def restart(self, stopped_at: int, now: int) -> None:
        self.table.record(events.Restarted(now, stopped_at))
        self.resume(stopped_at, now)

    def deadline(self) -> int | None:
        """When `advance` next has something to do."""
        match = self.state.match
        game, roster = self._game.deadline(match) if match else None, self._roster.deadline()
        if game is None or roster is None:
            return roster if game is None else game
        return min(game, roster)

    def advance(self, now: int) -> None:
        while (due := self.deadline()) is not None and due <= now:
            if self.state.match and due == self._game.deadline(self.state.match):
                self._game.expire(self.state.match, now)
            else:
                self._roster.expire(now)
