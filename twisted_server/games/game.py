"""The course of a game, from countdown to result. Each mode is a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from twisted_server.games import events, moves, views
from twisted_server.games.moves import Changes, Verdict, Writing
from twisted_server.games.notes import Notebook
from twisted_server.games.roster import Roster
from twisted_server.games.state import Deal, EndReason, Match, Placing
from twisted_server.games.table import Table
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal

DESERTED_MS = 30 * 60_000

Timer = tuple[int, Callable[[int], None]]  # when it is due, and what to do, given the time


class Game(ABC):
    """Plays one room's matches, one after another."""

    own_boards = False
    shares_notes = False
    own_requests: tuple[type[requests.Request], ...] = ()  # beyond `change_cell`

    def __init__(self, table: Table, roster: Roster) -> None:
        self.table = table
        self.state = table.state
        self._roster = roster
        self._known_requests: tuple[type[requests.Request], ...] = (
            requests.ChangeCell,
            requests.MalformedMove,
            *self.own_requests,
        )
        self._notes = Notebook(table, self.shares_notes)

    @abstractmethod
    def check_access(self, match: Match, player_id: int, move: Writing, changes: Changes) -> None:
        """Refuse a move on cells that are not the player's to write just now."""

    @abstractmethod
    def write(
        self, match: Match, player_id: int, move: Writing, changes: Changes, now: int
    ) -> Verdict:
        """Apply a move that has passed every check."""

    @abstractmethod
    def judge(self, match: Match) -> tuple[tuple[Placing, ...], int | None]:
        """The standings as they are now, and the winner if there is one."""

    @abstractmethod
    def serve(self, player_id: int, request: requests.Request, now: int) -> None:
        """Carry out one of `own_requests` that is not a move."""

    @abstractmethod
    def player_left(self, player_id: int, now: int) -> None:
        """For any reason, in a game or between games."""

    def handle(self, player_id: int, request: requests.Request, now: int) -> Verdict:
        if not isinstance(request, self._known_requests):
            name = request.__struct_config__.tag
            raise Refusal("wrong_mode", f"A {self.state.mode} room has no {name}.")
        if isinstance(request, requests.Move):
            return self._move(player_id, request, now)
        if isinstance(request, requests.Note):
            self._notes.change(self.match_for(player_id, request.match_id), player_id, request)
        else:
            self.serve(player_id, request, now)
        return moves.OK

    def send_gathered(self, now: int) -> None:
        self._notes.commit(now)
        self.table.send_gathered()

    def match_for(self, player_id: int, match_id: int | None = None) -> Match:
        """The running match, for a request that only its seated players may make."""
        match = self.running_match()
        if match_id is not None and match_id != match.deal.match_id:
            raise Refusal("not_running", f"Match {match_id} is not the one being played.")
        if self.state.members[player_id].seat is None:
            raise Refusal("not_seated", "Spectators cannot play. Take a seat first.")
        return match

    def check_may_play(self, match: Match, player_id: int, now: int) -> None:
        moves.check_not_paused(match)
        moves.check_not_locked_out(match.entrants[player_id], now)

    def check_waiting(self) -> None:
        if self.state.match is not None:
            raise Refusal("already_running", "A game has been started already.")

    def running_match(self) -> Match:
        match = self.state.match
        if match is None or not match.running:
            raise Refusal("not_running", "No game is running.")
        return match

    def count_down(self, deal: Deal, now: int) -> None:
        self.check_waiting()
        self.table.record(events.CountdownBegan(now, deal))
        self._roster.unseat_unadmitted(now)
        self.table.announce_room()
        self.table.announce(messages.Countdown(self.state.current.starts_at, now))

    def begin(self, match: Match, now: int) -> None:
        table = self.table
        table.send_gathered()
        table.record(events.GameStarted(now))
        table.announce_room()
        table.announce(views.start_game(match, now))
        for player_id in self.state.connected():
            self.enrol(player_id, now)
            table.tell(player_id, views.snapshot(self.state, player_id, now))
        table.announce(views.clock(match, now))

    def enrol(self, player_id: int, now: int) -> None:
        """Make a seated player part of the running game, unless they are already."""
        match = self.state.match
        seated = self.state.members[player_id].seat is not None
        if match and match.running and seated and player_id not in match.entrants:
            self.table.record(events.Enrolled(now, player_id, self.own_boards))

    def show(self, match: Match, player_id: int, now: int) -> None:
        """Bring someone who enters up to date."""
        if match.running:
            self.table.tell(player_id, views.start_game(match, now))
            self.table.tell(player_id, views.snapshot(self.state, player_id, now))
        self.table.tell(player_id, self._time(match, now))

    def player_seated(self, player_id: int, now: int) -> None:
        """Someone has entered or changed seats, and has been shown the game."""
        self.enrol(player_id, now)

    def stop(self, now: int) -> None:
        if self.state.phase == "countdown":
            self.table.record(events.Abandoned(now))
            self.table.announce_room()
        else:
            self.end(self.running_match(), "stopped", now)

    def end(self, match: Match, reason: EndReason, now: int) -> None:
        table = self.table
        self.send_gathered(now)
        table.review_crowd()
        placings, winner_id = self.judge(match)
        winner_id = None if reason == "stopped" else winner_id
        table.record(events.GameEnded(now, reason, winner_id, placings))
        result = self.state.endings[-1].result
        table.results.append(result)
        table.announce_end(result)
        table.announce_room()
        for player_id in list(self.state.away_since):
            self._roster.release(player_id, now)

    def pause(self, match: Match, now: int, until_return: bool = False) -> None:
        if match.paused_at is None:
            self.table.record(events.Paused(now, until_return))
            self.table.announce(views.clock(match, now))

    def unpause(self, match: Match, now: int) -> None:
        if match.paused_at is not None:
            self.table.record(events.Unpaused(now))
            self._tell_moved_deadlines(match, now)

    def restarted(self, now: int) -> None:  # noqa: B027
        """Every connection went with the server. Most modes just go on."""

    def give_back(self, match: Match, lost_ms: int, now: int) -> None:
        """Add time in which nobody could play."""
        self.table.record(events.TimeLost(now, lost_ms))
        self._tell_moved_deadlines(match, now)

    def timers(self, match: Match) -> list[Timer]:
        """Of those that are due together, the first in the list goes first."""
        if not match.running:
            return [(match.starts_at, lambda now: self.begin(match, now))]
        if match.paused_at is not None:
            return []
        if match.ends_at is not None:
            return [(match.ends_at, lambda now: self.end(match, "time_up", now))]
        # Without this, a closed tab would keep a game, its room and its bots for ever.
        if self.state.deserted_at is not None and self.state.creator_id is not None:
            return [
                (self.state.deserted_at + DESERTED_MS, lambda now: self.end(match, "stopped", now))
            ]
        return []

    def _move(self, player_id: int, move: requests.Move, now: int) -> Verdict:
        """The checks come in the order that the protocol promises."""
        match = self.match_for(player_id, move.match_id)
        if isinstance(move, requests.MalformedMove):
            raise Refusal("bad_message", move.problem)
        assert isinstance(move, Writing)
        changes = moves.changes_of(match, move)
        if move.seq is not None and move.seq <= match.entrants[player_id].last_seq:
            return moves.DUPLICATE
        self.check_may_play(match, player_id, now)
        for cell, _ in changes:
            moves.check_not_given(match, move.sudoku, cell)
        grid = match.board_of(player_id).grids[move.sudoku]
        if isinstance(move, requests.ChangeCell):
            moves.check_expected(grid, move.cell, move.expect)
        self.check_access(match, player_id, move, changes)
        for cell, _ in changes:
            moves.check_not_settled(match, grid, cell)
        return self.write(match, player_id, move, changes, now)

    def _tell_moved_deadlines(self, match: Match, now: int) -> None:
        for player_id, entrant in match.entrants.items():
            if entrant.locked_until > now and self.state.is_connected(player_id):
                self.table.tell(player_id, views.snapshot(self.state, player_id, now))
        self.table.announce(self._time(match, now))
        if match.turn:
            self.table.announce(views.turn(match.turn))

    def _time(self, match: Match, now: int) -> messages.Message:
        return (
            views.clock(match, now) if match.running else messages.Countdown(match.starts_at, now)
        )
