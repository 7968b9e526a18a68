"""`race`: everyone solves the same puzzles on a grid of their own."""

from twisted_server.games import events, moves, standings
from twisted_server.games.crowd import SURE_LEADERS
from twisted_server.games.game import Game
from twisted_server.games.moves import Changes, Verdict, Writing
from twisted_server.games.roster import Roster
from twisted_server.games.shadows import Shadows
from twisted_server.games.state import Match, Placing
from twisted_server.games.table import Table
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal


class Race(Game):
    own_boards = True
    own_requests: tuple[type[requests.Request], ...] = (requests.Watch, requests.Note)

    def __init__(self, table: Table, roster: Roster) -> None:
        super().__init__(table, roster)
        self._shadows = Shadows(table)

    def serve(self, player_id: int, request: requests.Request, now: int) -> None:
        assert isinstance(request, requests.Watch)
        self._shadows.watch(player_id, request.player_ids)

    def check_access(self, match: Match, player_id: int, move: Writing, changes: Changes) -> None:
        if match.entrants[player_id].time_ms is not None:
            raise Refusal("cell_settled", "You have finished.")

    def write(
        self, match: Match, player_id: int, move: Writing, changes: Changes, now: int
    ) -> Verdict:
        board = match.board_of(player_id)
        cells_left, version = board.cells_left, board.version
        verdict = moves.write_digits(self.table, player_id, move.seq, move.sudoku, changes, now)
        if board.version != version:
            self._shadows.cast(player_id, move.sudoku, changes)
        if board.cells_left != cells_left:
            self.table.gather_score(player_id, board.cells_left)
        if moves.is_solved(match, player_id):
            self._finish(match, player_id, now)
        return verdict

    def judge(self, match: Match) -> tuple[tuple[Placing, ...], int | None]:
        placings = standings.ranked(standings.unranked(match), standings.by_time_then_progress)
        leader = standings.sole_leader(placings)
        return placings, leader.player_id if leader and leader.time_ms is not None else None

    def player_left(self, player_id: int, now: int) -> None:
        self._shadows.watch(player_id, ())
        if self.state.phase == "running":
            self._end_if_decided(self.state.current, now)

    def show(self, match: Match, player_id: int, now: int) -> None:
        super().show(match, player_id, now)
        self._shadows.catch_up(player_id)

    def _finish(self, match: Match, player_id: int, now: int) -> None:
        self.table.record(events.Finished(now, player_id))
        time_ms = match.played_ms(now)
        rank = 1 + sum(other < time_ms for other in _finishing_times(match))
        self.table.send_gathered()
        if rank <= SURE_LEADERS:
            self.table.review_crowd()
        self.table.announce_about(player_id, messages.PlayerFinished(player_id, rank, time_ms))
        self._end_if_decided(match, now)

    def _end_if_decided(self, match: Match, now: int) -> None:
        members = self.state.members
        still_racing = any(
            entrant.time_ms is None and player_id in members and members[player_id].seat is not None
            for player_id, entrant in match.entrants.items()
        )
        if _finishing_times(match) and (match.settings.end_on == "first" or not still_racing):
            self.end(match, "solved", now)


def _finishing_times(match: Match) -> list[int]:
    return [entrant.time_ms for entrant in match.entrants.values() if entrant.time_ms is not None]
