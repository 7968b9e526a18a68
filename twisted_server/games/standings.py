"""Putting a match's players in order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from twisted_server.games.mode import Mode
from twisted_server.games.state import Board, Match, Placing, RoomState, Side


def by_time_then_progress(placing: Placing) -> tuple[int, ...]:
    if placing.time_ms is not None:
        return (0, placing.time_ms)
    return (1, placing.cells_left, placing.mistakes)


def by_cells_placed(placing: Placing) -> tuple[int, ...]:
    return (-(placing.cells or 0),)


def all_equal(placing: Placing) -> tuple[int, ...]:
    return ()


def ranked(state: RoomState, mode: Mode) -> tuple[Placing, ...]:
    """Sides are ranked by their best player. Ties share a rank, and skip the ones they cover."""
    match = state.current
    sides: dict[Side, list[Placing]] = {}
    for placing in sorted(_unranked(state), key=by_cells_placed):
        sides.setdefault(match.side_of(placing.player_id, mode.placings), []).append(placing)
    rank_keys = {side: min(map(mode.rank_key, placings)) for side, placings in sides.items()}
    ranks: dict[tuple[int, ...], int] = {}
    return tuple(
        replace(placing, rank=ranks.setdefault(rank_keys[side], position))
        for position, side in enumerate(sorted(sides, key=rank_keys.__getitem__), start=1)
        for placing in sides[side]
    )


def without(placings: Sequence[Placing], player_ids: Collection[int]) -> Sequence[Placing]:
    """The others move up, and those who shared a rank still do."""
    others = [each for each in placings if each.player_id not in player_ids]
    if len(others) == len(placings):
        return placings
    ranks: dict[int, int] = {}
    return [
        replace(each, rank=ranks.setdefault(each.rank, position))
        for position, each in enumerate(others, start=1)
    ]


def leaders(placings: Sequence[Placing]) -> list[Placing]:
    return [each for each in placings if each.rank == 1]


def finishing_times(state: RoomState) -> list[int]:
    """The finishing times that count in the running game, best first."""
    return sorted(
        entrant.time_ms
        for player_id, entrant in state.current.entrants.items()
        if entrant.time_ms is not None and player_id not in state.banned
    )


def finishing_rank(time_ms: int, times: Sequence[int]) -> int:
    return 1 + bisect_left(times, time_ms)


def _is_ranked(state: RoomState, player_id: int) -> bool:
    """One who only looked in, or only tried digits out for another, takes no place."""
    match = state.current
    if player_id in state.members or not match.deal.puzzles:
        return True
    board = match.board_of(player_id)
    return any(
        value == dealt.solution[cell] != dealt.puzzle.givens[cell]
        and (board.authors is None or board.authors[sudoku][cell] == player_id)
        for sudoku, dealt in enumerate(match.deal.puzzles)
        for cell, value in enumerate(board.grids[sudoku])
    )


def _unranked(state: RoomState) -> list[Placing]:
    match = state.current
    scores: dict[int, tuple[int, Counter[int]]] = {}  # by `id`, so a shared board is read once
    placings = []
    for player_id, entrant in match.entrants.items():
        if not _is_ranked(state, player_id):
            continue
        board = match.board_of(player_id)
        if id(board) not in scores:
            placed = Counter(author for grid in board.authors or () for author in grid)
            scores[id(board)] = _not_right(match, board), placed
        cells_left, placed = scores[id(board)]
        placings.append(
            Placing(
                player_id=player_id,
                namesake=entrant.namesake,
                rank=0,
                cells_left=cells_left,
                mistakes=entrant.mistakes,
                time_ms=entrant.time_ms,
                cells=placed[player_id] if board.authors else None,
                bot=entrant.bot,
                late=entrant.late,
                banned=player_id in state.banned,
            )
        )
    return placings


def _not_right(match: Match, board: Board) -> int:
    return sum(
        value != right
        for grid, dealt in zip(board.grids, match.deal.puzzles, strict=False)  # there may be none
        for value, right in zip(grid, dealt.solution, strict=True)
    )
