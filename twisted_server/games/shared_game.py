"""What the modes have in common in which several players write on one board: locks and cursors."""

from abc import abstractmethod
from collections import defaultdict

from twisted_server.games import moves
from twisted_server.games.context import RoomContext
from twisted_server.games.effects import Verdict
from twisted_server.games.game import Game, Requests, Timer
from twisted_server.games.locks import Locks
from twisted_server.games.moves import Changes, Writing
from twisted_server.games.roster import Roster
from twisted_server.games.state import EVERYONE, EndReason, Match, Side
from twisted_server.wire import messages, requests

Cursors = defaultdict[Side, dict[int, messages.Pointer]]  # by side, and then by player


class SharedGame(Game):
    """Each side that has a board has its own locks, and sees only its own moves and cursors."""

    own_requests: Requests = (requests.Lock, requests.Commit, requests.Unlock, requests.Cursor)

    def __init__(self, context: RoomContext, roster: Roster) -> None:
        super().__init__(context, roster)
        self._locks = defaultdict[Side, Locks](Locks)
        self._cursors = Cursors(dict)
        self._moved_cursors = Cursors(dict)  # in this tick

    @abstractmethod
    def after_move(self, match: Match, player_id: int, now: int) -> None:
        """What follows a move, right or wrong, once the player's side has been told of it."""

    def record_move(self, player_id: int, move: Writing, changes: Changes, now: int) -> Verdict:
        match = self.state.current
        return moves.write_digits(self.context, match, player_id, move, changes, now)

    def release_locks(self) -> None:
        self._locks.clear()

    def serve(self, player_id: int, request: requests.Request, now: int) -> None:
        match request:
            case requests.Lock():
                self._lock(self.match_for(player_id), player_id, request, now)
            case requests.Unlock():
                self._locks[self._side_of(player_id)].release(player_id)
            case requests.Cursor():
                match = self.match_for(player_id)
                cells = ((request.cell or 0, 0),)
                moves.check_cells(match, match.deal.puzzles, request.sudoku, cells, "cell")
                self._move_cursor(messages.Pointer(player_id, request.sudoku, request.cell))

    def check_access(self, match: Match, player_id: int, move: Writing, changes: Changes) -> None:
        locks = self._locks[self._side_of(player_id)]
        check = locks.check_held if isinstance(move, requests.Commit) else locks.check_free
        check(player_id, [(move.sudoku, cell) for cell, _ in changes])

    def write(
        self, match: Match, player_id: int, move: Writing, changes: Changes, now: int
    ) -> Verdict:
        side, board = self._side_of(player_id), match.board_of(player_id)
        cells_left, version = board.cells_left, board.version
        verdict = self.record_move(player_id, move, changes, now)
        self._locks[side].release(player_id)
        if board.version != version:
            values = [messages.CellValue(move.sudoku, cell, value) for cell, value in changes]
            self.broadcast.announce_to(
                side, messages.CellsChanged(board.version, player_id, values)
            )
        if board.cells_left != cells_left and self.mode.has_puzzles:
            players = match.players_of(side)
            for each, member in self.state.members.items():
                if member.seat is not None and each in players:
                    self.broadcast.gather_score(each, board.cells_left)
        self.after_move(match, player_id, now)
        return verdict

    def player_left(self, player_id: int, now: int) -> None:
        side = self._side_of(player_id)
        self._locks[side].release(player_id)
        if player_id in self._cursors[side]:
            self._move_cursor(messages.Pointer(player_id, 0, None))

    def show(self, match: Match, player_id: int, now: int) -> None:
        super().show(match, player_id, now)
        if cursors := self._cursors[self._side_of(player_id)]:
            self.broadcast.tell(player_id, messages.Cursors(list(cursors.values())))

    def send_gathered(self, now: int) -> None:
        super().send_gathered(now)
        while self._moved_cursors:
            side, moved = self._moved_cursors.popitem()
            self.broadcast.announce_to(side, messages.Cursors(list(moved.values())))

    def end(self, match: Match, reason: EndReason, now: int) -> None:
        self.release_locks()
        self._cursors.clear()
        self._moved_cursors.clear()
        super().end(match, reason, now)

    def give_back(self, match: Match, lost_ms: int, now: int) -> None:
        if lost_ms < 0:  # the clock was set back, and a lock would last that much longer
            self.release_locks()
        super().give_back(match, lost_ms, now)

    def timers(self, match: Match) -> list[Timer]:
        timers = super().timers(match)
        for locks in self._locks.values():
            if (until := locks.deadline()) is not None:
                timers.append((until, locks.expire))
        return timers

    def _side_of(self, player_id: int) -> Side:
        match = self.state.match
        return match.side_of(player_id, self.mode.board) if match else EVERYONE

    def _lock(self, match: Match, player_id: int, lock: requests.Lock, now: int) -> None:
        expected = tuple((each.cell, each.expect) for each in lock.cells)
        moves.check_cells(match, match.deal.puzzles, lock.sudoku, expected, "expect")
        self.check_may_play(match, player_id, now)
        for cell, expect in expected:
            moves.check_expected(match.board_of(player_id).grids[lock.sudoku], cell, expect)
        places = [(lock.sudoku, cell) for cell, _ in expected]
        self._locks[self._side_of(player_id)].take(player_id, places, now)

    def _move_cursor(self, pointer: messages.Pointer) -> None:
        """In a large room, only a featured player's cursor appears."""
        player_id, interest = pointer.player_id, self.broadcast.interest
        side = self._side_of(player_id)
        cursors = self._cursors[side]
        if interest and player_id not in (*interest.featured, *cursors):
            return
        self._moved_cursors[side][player_id] = cursors[player_id] = pointer
        if pointer.cell is None:
            del cursors[player_id]
