"""A match's standings without those who do not count: the disqualified, and bots if so wished."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from adminsite.history.models import Match, Standing, name_all
from twisted_server.games.modes import MODES


class RankedStanding(NamedTuple):
    standing: Standing
    rank: int | None  # None for one who is disqualified


class Results(NamedTuple):
    lines: list[RankedStanding]
    winner_id: int | None


def with_players() -> QuerySet[Standing]:
    """Standings that know whether they are a bot's."""
    return Standing.objects.select_related("player").defer(
        "player__first_seen", "player__last_seen"
    )


def results(match: Match, standings: Iterable[Standing], without_bots: bool = False) -> Results:
    """Players who were told the same rank still share one. The disqualified come last."""
    told = sorted(standings, key=lambda standing: standing.rank)
    name_all(told)
    shown = [standing for standing in told if not (without_bots and standing.player.bot)]
    counted = [standing for standing in shown if not standing.disqualified]
    if len(counted) == len(told):
        return Results(
            [RankedStanding(standing, standing.rank) for standing in told], match.told_winner_id
        )
    ranks: dict[int, int] = {}
    lines = [
        RankedStanding(standing, ranks.setdefault(standing.rank, position))
        for position, standing in enumerate(counted, start=1)
    ]
    lines += (RankedStanding(standing, None) for standing in shown if standing.disqualified)
    leaders = [line.standing for line in lines if line.rank == 1]
    return Results(lines, MODES[match.mode].winner_id(match.reason, leaders))
