"""What `coop`, `turns` and `freeform` have in common: one grid, locks, versions and cursors."""

from abc import abstractmethod

from twisted_server.games import moves
from twisted_server.games.game import Game, Timer
from twisted_server.games.locks import Locks
from twisted_server.games.moves import Changes, Verdict, Writing
from twisted_server.games.roster import Roster
from twisted_server.games.state import EndReason, Match
from twisted_server.games.table import Table
from twisted_server.wire import messages, requests


class SharedGame(Game):
    own_requests: tuple[type[requests.Request], ...] = (
        requests.Lock,
        requests.Commit,
        requests.Unlock,
        requests.Cursor,
    )

    def __init__(self, table: Table, roster: Roster) -> None:
        super().__init__(table, roster)
        self.locks = Locks()
        self._cursors: dict[int, messages.Pointer] = {}
        self._moved_cursors: dict[int, messages.Pointer] = {}

    @abstractmethod
    def moved(self, match: Match, now: int) -> None:
        """What follows a move, right or wrong, once everyone has been told of it."""

    def record(
        self, match: Match, player_id: int, move: Writing, changes: Changes, now: int
    ) -> Verdict:
        return moves.write_digits(self.table, player_id, move.seq, move.sudoku, changes, now)

    def serve(self, player_id: int, request: requests.Request, now: int) -> None:
        match request:
            case requests.Lock():
                self._lock(self.match_for(player_id), player_id, request, now)
            case requests.Unlock():
                self.locks.release(player_id)
            case requests.Cursor():
                match = self.match_for(player_id)
                moves.check_cells(match, request.sudoku, ((request.cell or 0, 0),), "cell")
                self._point(messages.Pointer(player_id, request.sudoku, request.cell))

    def check_access(self, match: Match, player_id: int, move: Writing, changes: Changes) -> None:
        check = (
            self.locks.check_held if isinstance(move, requests.Commit) else self.locks.check_free
        )
        check(player_id, [(move.sudoku, cell) for cell, _ in changes])

    def write(
        self, match: Match, player_id: int, move: Writing, changes: Changes, now: int
    ) -> Verdict:
        board = match.board
        cells_left, version = board.cells_left, board.version
        verdict = self.record(match, player_id, move, changes, now)
        self.locks.release(player_id)
        if board.version != version:
            values = [messages.CellValue(move.sudoku, cell, value) for cell, value in changes]
            self.table.announce(messages.CellsChanged(board.version, player_id, values))
        if board.cells_left != cells_left and match.deal.puzzles:
            for each, member in self.state.members.items():
                if member.seat is not None and each in match.entrants:
                    self.table.gather_score(each, board.cells_left)
        self.moved(match, now)
        return verdict

    def player_left(self, player_id: int, now: int) -> None:
        self.locks.release(player_id)
        if player_id in self._cursors:
            self._point(messages.Pointer(player_id, 0, None))

    def show(self, match: Match, player_id: int, now: int) -> None:
        super().show(match, player_id, now)
        if self._cursors:
            self.table.tell(player_id, messages.Cursors(list(self._cursors.values())))

    def send_gathered(self, now: int) -> None:
        super().send_gathered(now)
        if self._moved_cursors:
            self.table.announce(messages.Cursors(list(self._moved_cursors.values())))
            self._moved_cursors = {}

    def end(self, match: Match, reason: EndReason, now: int) -> None:
        self.locks.release_all()
        self._cursors, self._moved_cursors = {}, {}
        super().end(match, reason, now)

    def give_back(self, match: Match, lost_ms: int, now: int) -> None:
        if lost_ms < 0:  # the clock was set back, and a lock would last as much longer
            self.locks.release_all()
        super().give_back(match, lost_ms, now)

    def timers(self, match: Match) -> list[Timer]:
        timers = super().timers(match)
        if (until := self.locks.deadline()) is not None:
            timers.append((until, lambda now: self.locks.release_oldest()))
        return timers

    def _lock(self, match: Match, player_id: int, lock: requests.Lock, now: int) -> None:
        expected = tuple((each.cell, each.expect) for each in lock.cells)
        moves.check_cells(match, lock.sudoku, expected, "expect")
        self.check_may_play(match, player_id, now)
        for cell, expect in expected:
            moves.check_expected(match.board.grids[lock.sudoku], cell, expect)
        self.locks.take(player_id, [(lock.sudoku, cell) for cell, _ in expected], now)

    def _point(self, pointer: messages.Pointer) -> None:
        crowd = self.table.crowd
        if crowd and pointer.player_id not in (*crowd.front, *self._cursors):
            return
        self._moved_cursors[pointer.player_id] = self._cursors[pointer.player_id] = pointer
        if pointer.cell is None:
            del self._cursors[pointer.player_id]
