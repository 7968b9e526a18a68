"""The games that a group's members have played, read in a fixed number of queries."""

from collections import defaultdict
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from adminsite.common.labels import puzzle_sort
from adminsite.common.modes import modes_where
from adminsite.groups.models import Group
from adminsite.history.models import Match, Standing
from adminsite.progress.period import Period
from twisted_server.games.modes import MODES


class Level(NamedTuple):
    """Speeds are compared only within one of these."""

    difficulty: str
    kind: str
    variant: str

    def __str__(self) -> str:
        return puzzle_sort(*self)


class Occasion(NamedTuple):
    """A match, as far as it is the same for all who played it."""

    match_id: int
    started_at: datetime
    day: date
    mode: str
    sudokus: int
    allowed_hints: bool
    is_lesson: bool  # played in a host's room, and not in one that a member made
    ended_at_first_finish: bool


class Game(NamedTuple):
    """One member's part in a match."""

    occasion: Occasion
    disqualified: bool
    time_ms: int | None
    played_ms: int | None
    cells_dealt: int | None
    cells_left: int
    mistakes: int
    hints: int
    further_solved: int
    team: int | None
    difficulty: str
    kind: str
    variant: str

    @property
    def is_own_work(self) -> bool:
        """Whether the finish and the time are this member's, and not a team's."""
        return MODES[self.occasion.mode].times_each_player

    @property
    def is_race(self) -> bool:
        return self.is_own_work and not MODES[self.occasion.mode].is_solo

    @property
    def finished(self) -> bool:
        return self.time_ms is not None

    @property
    def was_cut_short(self) -> bool:
        return self.is_race and self.occasion.ended_at_first_finish and not self.finished

    @property
    def level(self) -> Level | None:
        return Level(self.difficulty, self.kind, self.variant) if self.kind else None

    @property
    def pace(self) -> float | None:
        """Right cells a minute, which a game has even if it was not finished."""
        ms = self.time_ms or self.played_ms
        if self.disqualified or not (ms and self.cells_dealt and self.is_own_work):
            return None
        return (self.cells_dealt - self.cells_left) * 60_000 / ms


def read_occasions(group: Group, period: Period) -> dict[int, Occasion]:
    hosted = set(group.rooms.filter(hosted=True).values_list("code", flat=True))
    # A host who tries a game out with bots has held no lesson.
    by_people = Standing.objects.filter(match=OuterRef("pk"), player__bot=False)
    rows = _matches(group, period).filter(Exists(by_people))
    return {
        pk: Occasion(
            match_id=pk,
            started_at=started_at,
            day=period.day_of(started_at),
            mode=mode,
            sudokus=settings["sudokus"],
            allowed_hints=settings.get("hints", False) or MODES[mode].is_solo,
            is_lesson=room in hosted,
            ended_at_first_finish=reason == "solved" and settings.get("end_on") == "first",
        )
        for pk, started_at, mode, room, reason, settings in rows.values_list(
            "pk", "started_at", "mode", "room", "reason", "settings"
        )
    }


def read_games(
    group: Group, period: Period, occasions: dict[int, Occasion], player_id: int | None
) -> dict[int, list[Game]]:
    """By player id, earliest first. With `player_id`, only that player's."""
    standings = Standing.objects.filter(match__in=_matches(group, period))
    if player_id is not None:
        standings = standings.filter(player=player_id)
    rows = standings.order_by().values_list("player", "match", *Game._fields[1:])
    games = defaultdict(list)
    for player, match_id, *columns in rows:
        if occasion := occasions.get(match_id):  # one may have ended between the two queries
            games[player].append(Game(occasion, *columns))
    for theirs in games.values():
        theirs.sort(key=lambda game: (game.occasion.started_at, game.occasion.match_id))
    return games


def _matches(group: Group, period: Period) -> QuerySet[Match]:
    with_puzzles = modes_where(lambda mode: mode.has_puzzles)
    return group.matches.filter(started_at__range=period.moments, mode__in=with_puzzles)
