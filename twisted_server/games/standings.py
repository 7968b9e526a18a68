"""Putting a match's players in order."""

from collections import Counter
from collections.abc import Callable
from itertools import chain

from msgspec.structs import replace

from twisted_server.games.state import Board, Match, Placing

Merit = Callable[[Placing], tuple[int, ...]]


def by_time_then_progress(placing: Placing) -> tuple[int, ...]:
    if placing.time_ms is not None:
        return (0, placing.time_ms)
    return (1, placing.cells_left, placing.mistakes)


def by_cells_placed(placing: Placing) -> tuple[int, ...]:
    return (-(placing.cells or 0),)


def all_equal(placing: Placing) -> tuple[int, ...]:
    return ()


def unranked(match: Match) -> list[Placing]:
    """Those who placed the most on a shared grid come first."""
    placed = Counter(chain.from_iterable(match.board.authors or ()))
    shared_left = _not_right(match, match.board)
    placings = [
        Placing(
            player_id=player_id,
            namesake=entrant.namesake,
            rank=0,
            cells_left=_not_right(match, entrant.board) if entrant.board else shared_left,
            mistakes=entrant.mistakes,
            time_ms=entrant.time_ms,
            cells=placed[player_id] if match.board.authors else None,
        )
        for player_id, entrant in match.entrants.items()
    ]
    return sorted(placings, key=by_cells_placed)


def ranked(placings: list[Placing], merit: Merit) -> tuple[Placing, ...]:
    """Lowest `merit` first. Ties share a rank, and the ranks that they cover are skipped."""
    ranks: dict[tuple[int, ...], int] = {}
    return tuple(
        replace(placing, rank=ranks.setdefault(merit(placing), position))
        for position, placing in enumerate(sorted(placings, key=merit), start=1)
    )


def sole_leader(placings: tuple[Placing, ...]) -> Placing | None:
    leaders = [placing for placing in placings[:2] if placing.rank == 1]
    return leaders[0] if len(leaders) == 1 else None


def _not_right(match: Match, board: Board) -> int:
    return sum(
        value != right
        for grid, dealt in zip(board.grids, match.deal.puzzles, strict=False)  # freeform has none
        for value, right in zip(grid, dealt.solution, strict=True)
    )
