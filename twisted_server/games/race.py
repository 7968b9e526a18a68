"""`race`: everyone solves the same puzzles on a grid of their own."""

from twisted_server.games import events, moves, standings
from twisted_server.games.game import Game
from twisted_server.games.state import Match, Placing
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal


class Race(Game):
    own_boards = True

    def play(self, match: Match, player_id: int, move: requests.Move, now: int) -> moves.Verdict:
        assert isinstance(move, requests.ChangeCell)
        entrant, board = match.entrants[player_id], match.board_of(player_id)
        moves.check_range("sudoku", move.sudoku, len(board.grids) - 1)
        grid, size = board.grids[move.sudoku], match.deal.puzzles[move.sudoku].puzzle.size
        moves.check_range("cell", move.cell, len(grid) - 1)
        moves.check_range("value", move.value, size)
        moves.check_range("expect", move.expect or 0, size)
        if move.seq is not None and move.seq <= entrant.last_seq:
            return moves.DUPLICATE
        moves.check_not_locked_out(entrant, now)
        moves.check_not_given(match, move.sudoku, move.cell)
        moves.check_expected(grid, move.cell, move.expect)
        if entrant.time_ms is not None:
            raise Refusal("cell_settled", "You have finished.")
        moves.check_not_settled(match, grid, move.cell)

        cells_left = board.cells_left
        changes = ((move.cell, move.value),)
        verdict = moves.write_digits(self.table, player_id, move.seq, move.sudoku, changes, now)
        if board.cells_left != cells_left:
            self.table.gather_score(player_id, board.cells_left)
        if moves.is_solved(match, player_id):
            self._finish(match, player_id, now)
        return verdict

    def judge(self, match: Match) -> tuple[tuple[Placing, ...], int | None]:
        placings = standings.ranked(
            [standings.unranked(match, player_id) for player_id in match.entrants],
            standings.by_time_then_progress,
        )
        leader = standings.sole_leader(placings)
        return placings, leader.player_id if leader and leader.time_ms is not None else None

    def player_left(self, match: Match, player_id: int, now: int) -> None:
        self._end_if_decided(match, now)

    def _finish(self, match: Match, player_id: int, now: int) -> None:
        self.table.record(events.Finished(now, player_id))
        time_ms = match.played_ms(now)
        rank = 1 + sum(other < time_ms for other in _finishing_times(match))
        self.table.send_gathered()
        self.table.announce(messages.PlayerFinished(player_id, rank, time_ms))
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
