"""What one player has played, and their best times."""

from typing import Any

from django.db.models import Count, F, OuterRef, QuerySet, Subquery, Window
from django.db.models.functions import Coalesce, RowNumber

from adminsite.banks.models import PUZZLE_VARIANTS
from adminsite.common.modes import TIMED_MODES
from adminsite.history.models import Standing
from adminsite.players.models import Player
from twisted_server.puzzles.puzzle import DIFFICULTIES, KINDS

LATEST_MATCHES = 25


def latest_standings(player: Player) -> QuerySet[Standing]:
    """Each has `place`: its rank once the disqualified are left out."""
    ahead = Standing.objects.filter(
        match=OuterRef("match"), rank__lt=OuterRef("rank"), disqualified=True
    )
    passed = Subquery(ahead.order_by().values("match").annotate(n=Count("pk")).values("n"))
    standings = player.standings.annotate(place=F("rank") - Coalesce(passed, 0))
    return standings.select_related("match").order_by("-match_id")[:LATEST_MATCHES]


def best_times(player: Player) -> list[Any]:
    """Standings of one sudoku on a grid of their own: one for each mode and sort of puzzle."""
    finished = player.standings.filter(
        disqualified=False,
        time_ms__isnull=False,
        match__mode__in=TIMED_MODES,
        match__settings__sudokus=1,
    ).annotate(
        mode=F("match__mode"),
        kind=F("match__puzzles__kind"),
        variant=F("match__puzzles__variant"),
        difficulty=F("match__puzzles__difficulty"),
    )
    place = Window(
        RowNumber(),
        partition_by=["mode", "kind", "variant", "difficulty"],
        order_by=["time_ms", "match_id"],
    )
    return sorted(
        finished.annotate(place=place).filter(place=1),
        key=lambda best: (
            KINDS.index(best.kind),
            PUZZLE_VARIANTS.index(best.variant),
            DIFFICULTIES.index(best.difficulty),
            best.mode,
        ),
    )
