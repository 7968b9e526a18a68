"""A room: a roster and a game at one table. This is all of the rules that the service calls."""

from operator import itemgetter
from typing import Any

import msgspec

from twisted_server.games import events, views
from twisted_server.games.bulletin import PAGE
from twisted_server.games.coop import Coop
from twisted_server.games.freeform import Freeform
from twisted_server.games.game import Game, Timer
from twisted_server.games.hosting import Hosting
from twisted_server.games.moves import OK, Verdict
from twisted_server.games.race import Race
from twisted_server.games.roster import LeaveReason, Newcomer, Roster
from twisted_server.games.solo import Solo, Stuck
from twisted_server.games.state import Deal, RoomState
from twisted_server.games.table import Table
from twisted_server.games.turns import Turns
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal
from twisted_server.wire.settings import Mode, Settings, settings_for

MODES: dict[Mode, type[Game]] = {
    "race": Race,
    "coop": Coop,
    "turns": Turns,
    "freeform": Freeform,
    "solo": Solo,
}


class Room:
    """Call `advance` first whenever time has passed. Whatever raises `Refusal` changed nothing."""

    def __init__(self, code: str, state: RoomState, names: dict[int, str]) -> None:
        self.state = state
        self.table = Table(code, state, names)
        self._roster = Roster(self.table)
        self._game = MODES[state.mode](self.table, self._roster)
        self.hosting = Hosting(self.table, self._roster, self._game)

    def check_entry(self, newcomer: Newcomer) -> None:
        invited = newcomer.skill is not None
        if (
            self._roster.seat_for(newcomer.player_id, newcomer.spectate, invited) is None
            and invited
        ):
            raise Refusal("already_running", "This game is closed to latecomers.")

    def enter(self, newcomer: Newcomer, now: int) -> None:
        table, state, player_id = self.table, self.state, newcomer.player_id
        missed = [ending.result for ending in state.endings if ending.is_owed_to(player_id, now)]
        self._roster.enter(newcomer, now)
        self._game.enrol(player_id, now)
        self._roster.offer_mastery(player_id, now)
        table.spare(player_id)
        table.tell(player_id, views.room(table.code, state))
        table.introduce(player_id)
        for result in missed:
            table.tell_end(player_id, result)
        if state.match:
            self._game.show(state.match, player_id, now)
        self._game.player_seated(player_id, now)
        if state.duel and not state.duel.has_begun:
            self._set_ready(player_id, now)

    def leave(self, player_id: int, reason: LeaveReason, now: int, save: bool = True) -> None:
        if not save and isinstance(self._game, Solo):
            self._game.discard(now)
        self._roster.leave(player_id, reason, now)
        self._game.player_left(player_id, now)
        self.table.announce_room()

    def stuck(self, player_id: int, sudoku: int) -> Stuck:
        if not isinstance(self._game, Solo):
            raise Refusal("wrong_mode", "There are hints in solo games only.")
        return self._game.stuck(player_id, sudoku)

    def handle(self, player_id: int, request: requests.Request, now: int) -> Verdict:
        """Answer a request that concerns this room alone."""
        match request:
            case requests.Move():
                return self._game.handle(player_id, request, now)
            case requests.GetGrid():
                self._game.running_match()
                self.table.tell(player_id, views.snapshot(self.state, player_id, now))
            case requests.GetPlayers():
                self.table.tell(player_id, self._players(player_id, request.offset))
            case requests.GetStandings():
                self.table.tell(player_id, self._standings(request.match_id, request.offset))
            case requests.TakeSeat():
                self._roster.take_seat(player_id, request.seat, now)
                self._game.player_seated(player_id, now)
                self.table.send_arrivals()
            case requests.End():
                self._check_may_end(player_id)
                self.stop(now)
            case requests.Start():  # only a duel's comes here: the others need a deal
                self.check_waiting()
                self._set_ready(player_id, now)
            case requests.Configure():
                self.table.check_may_manage(player_id)
                self.configure(self._changed_settings(request.settings), now)
            case requests.LockRoom():
                self.table.check_may_manage(player_id)
                self.hosting.lock(request.locked, now)
            case _:
                return self._game.handle(player_id, request, now)
        return OK

    def send_gathered(self, now: int) -> None:
        """Call this once a tick, before taking the events."""
        if self.table.events:
            self.table.plan_review(now)
        self._game.send_gathered(now)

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

    def give_back(self, lost_ms: int, now: int) -> None:
        """Go on after a time in which the server could not serve."""
        if self.state.match and lost_ms:
            self._game.give_back(self.state.match, lost_ms, now)

    def follow_clock(self, jump_ms: int, now: int) -> None:
        """The server's clock has been set. Nobody gains or loses time by that."""
        if not self.state.is_idle:
            self.table.record(events.ClockSet(now, jump_ms))
            self.table.review_crowd()
            self.give_back(jump_ms, now)

    def restart(self, stopped_at: int, now: int) -> None:
        self.table.record(events.Restarted(now, stopped_at))
        self.give_back(now - stopped_at, now)  # less than none, if the clock was set back
        self._game.restarted(now)

    def deadline(self) -> int | None:
        """When `advance` next has something to do."""
        timer = self._next_timer()
        return timer[0] if timer else None

    def advance(self, now: int) -> None:
        while (timer := self._next_timer()) and timer[0] <= now:
            timer[1](now)

    def _players(self, player_id: int, offset: int | None) -> messages.Players:
        table = self.table
        players = table.players_for(player_id) if offset is None else table.page_of_players(offset)
        return messages.Players(players, len(self.state.members), offset)

    def _standings(self, match_id: int, offset: int) -> messages.Standings:
        for ending in self.state.endings:
            if ending.result.deal.match_id == match_id:
                placings = ending.result.placings
                page = views.standings(placings[offset : offset + PAGE], self.table.names)
                return messages.Standings(match_id, page, len(placings), offset)
        raise Refusal("no_such_match", f"This room keeps no result of match {match_id}.")

    def _check_may_end(self, player_id: int) -> None:
        if self.state.duel is None:
            self.table.check_master(player_id)
        elif len(self.state.connected()) > 1:  # or whoever is losing would end it
            raise Refusal("wrong_mode", "A duel is played out while both are there.")

    def _set_ready(self, player_id: int, now: int) -> None:
        self.table.record(events.Readied(now, player_id))
        self.table.announce_room()

    def _next_timer(self) -> Timer | None:
        timers = self._game.timers(self.state.match) if self.state.match else []
        if (due := self._roster.deadline()) is not None:
            timers.append((due, self._roster.expire))
        if (due := self.table.review_at) is not None:
            timers.append((due, lambda now: self.table.review_crowd()))
        return min(timers, key=itemgetter(0), default=None)

    def _changed_settings(self, changes: dict[str, Any]) -> Settings:
        self.check_waiting()
        settings = settings_for(self.state.mode, msgspec.to_builtins(self.state.settings) | changes)
        seated = sum(member.seat is not None for member in self.state.members.values())
        if settings.seats < seated:
            raise Refusal("bad_message", f"Bad setting. seats: {seated} players are seated.")
        return settings
