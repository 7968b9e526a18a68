"""The course of a game, from countdown to result. Each mode is a subclass."""

from abc import ABC, abstractmethod

from twisted_server.games import events, views
from twisted_server.games.moves import Verdict
from twisted_server.games.roster import Roster
from twisted_server.games.state import Deal, EndReason, Match, Placing
from twisted_server.games.table import Table
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal


class Game(ABC):
    """Plays one room's matches, one after another."""

    own_boards: bool

    def __init__(self, table: Table, roster: Roster) -> None:
        self.table = table
        self.state = table.state
        self._roster = roster

    @abstractmethod
    def play(self, match: Match, player_id: int, move: requests.Move, now: int) -> Verdict:
        """Check and apply a seated player's move."""

    @abstractmethod
    def judge(self, match: Match) -> tuple[tuple[Placing, ...], int | None]:
        """The standings as they are now, and the winner if there is one."""

    @abstractmethod
    def player_left(self, match: Match, player_id: int, now: int) -> None:
        """A player has left the running game, for any reason."""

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
            table.tell(player_id, views.snapshot(match, player_id, now))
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
            self.table.tell(player_id, views.snapshot(match, player_id, now))
        self.table.tell(player_id, self._time(match, now))

    def move(self, player_id: int, move: requests.Move, now: int) -> Verdict:
        match = self.running_match()
        if move.match_id is not None and move.match_id != match.deal.match_id:
            raise Refusal("not_running", f"Match {move.match_id} is not the one being played.")
        if self.state.members[player_id].seat is None:
            raise Refusal("not_seated", "Spectators cannot play. Take a seat first.")
        if isinstance(move, requests.MalformedMove):
            raise Refusal("bad_message", move.problem)
        return self.play(match, player_id, move, now)

    def stop(self, now: int) -> None:
        if self.state.phase == "countdown":
            self.table.record(events.CountdownCancelled(now))
            self.table.announce_room()
        else:
            self.end(self.running_match(), "stopped", now)

    def end(self, match: Match, reason: EndReason, now: int) -> None:
        table = self.table
        table.send_gathered()
        placings, winner_id = self.judge(match)
        winner_id = None if reason == "stopped" else winner_id
        table.record(events.GameEnded(now, reason, winner_id, placings))
        result = self.state.endings[-1].result
        message = views.end_game(result, table.names)
        table.results.append((result, message))
        table.announce(message)
        table.announce_room()
        for player_id in list(self.state.away_since):
            self._roster.release(player_id, now)

    def give_back(self, match: Match, lost_ms: int, now: int) -> None:
        """Add time in which nobody could play."""
        self.table.record(events.TimeLost(now, lost_ms))
        self.table.announce(self._time(match, now))

    def deadline(self, match: Match) -> int | None:
        return match.ends_at if match.running else match.starts_at

    def expire(self, match: Match, now: int) -> None:
        """Do what was due at `deadline`."""
        if match.running:
            self.end(match, "time_up", now)
        else:
            self.begin(match, now)

    def _time(self, match: Match, now: int) -> messages.Message:
        return (
            views.clock(match, now) if match.running else messages.Countdown(match.starts_at, now)
        )
