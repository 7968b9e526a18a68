"""Putting a match's players in order."""

from collections.abc import Callable

from msgspec.structs import replace

from twisted_server.games.state import Match, Placing

Merit = Callable[[Placing], tuple[int, ...]]


def by_time_then_progress(placing: Placing) -> tuple[int, ...]:
    if placing.time_ms is not None:
        return (0, placing.time_ms)
    return (1, placing.cells_left, placing.mistakes)


def unranked(match: Match, player_id: int) -> Placing:
    entrant, board = match.entrants[player_id], match.board_of(player_id)
    not_right = sum(
        value != right
        for grid, dealt in zip(board.grids, match.deal.puzzles, strict=False)
        for value, right in zip(grid, dealt.solution, strict=True)
    )
    return Placing(player_id, entrant.namesake, 0, not_right, entrant.mistakes, entrant.time_ms)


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
