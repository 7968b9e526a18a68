"""What a match's page shows."""

from typing import Any

from django.http import QueryDict

from adminsite.history.chart import chart
from adminsite.history.models import Correction, Match
from adminsite.history.replay import replay
from adminsite.history.results import results, with_players
from adminsite.history.timeline import read_timeline


def leaves_bots_out(query: QueryDict) -> bool:
    return "without_bots" in query


def match_context(match: Match, query: QueryDict) -> dict[str, Any]:
    standings = list(with_players().filter(match=match))
    without_bots = leaves_bots_out(query)
    lines, winner_id = results(match, standings, without_bots)
    shown = [line.standing for line in lines]
    asked_for = (each for each in shown if str(each.player_id) == query.get("player"))
    followed = next(asked_for, shown[0] if shown else None)
    context: dict[str, Any] = {
        "lines": lines,
        "winner_id": winner_id,
        "followed": followed,
        "without_bots": without_bots,
        "has_bots": any(each.player.bot for each in standings),
        "is_reranked": any(line.rank != line.standing.rank for line in lines),
        "corrections": Correction.objects.filter(standing__match=match).select_related(
            "standing__player"
        ),
    }
    if followed and (timeline := read_timeline(match, followed.player_id)):
        context |= {
            "timeline": timeline,
            "chart": chart(timeline, shown, followed),
            "replay": replay(timeline, standings),
        }
    return context
