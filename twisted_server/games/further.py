"""Which puzzle a finisher gets next. Those of one level get the same ones, in the same order."""

from typing import NamedTuple

from twisted_server.games.state import Entrant, FurtherPuzzle, Match
from twisted_server.puzzles.puzzle import Difficulty, Kind
from twisted_server.puzzles.variants import Variant


class Wanted(NamedTuple):
    """A puzzle that must be drawn from a bank."""

    match_id: int
    bank_id: int | None
    kind: Kind
    difficulty: Difficulty
    variant: Variant
    played_ids: tuple[int, ...]  # those that the match has already


def is_due(entrant: Entrant) -> bool:
    return entrant.time_ms is not None and entrant.further_solved == len(entrant.further)


def dealt_to_others(match: Match, entrant: Entrant) -> FurtherPuzzle | None:
    had = len(entrant.further)
    ahead = (each for each in match.entrants.values() if len(each.further) > had)
    return next((each.further[had] for each in ahead if each.level == entrant.level), None)


def wanted(match: Match | None, player_id: int) -> Wanted | None:
    """None if the player is due no puzzle, or the match has it already."""
    if not (match and match.settings.another_puzzle and player_id in match.entrants):
        return None
    entrant, deal = match.entrants[player_id], match.deal
    if not is_due(entrant) or dealt_to_others(match, entrant):
        return None
    first = match.first_puzzles_of(player_id)[-1]
    played_ids = (
        *deal.puzzle_ids,
        *(each for level in deal.levels for each in level.puzzle_ids),
        *(each.puzzle_id for each in entrant.further),
    )
    variant = deal.settings.variant if first.puzzle.rules else "classic"
    return Wanted(
        deal.match_id, deal.bank_id, first.puzzle.kind, first.difficulty, variant, played_ids
    )
