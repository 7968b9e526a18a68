"""Whether two planned games would want one room at the same time."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from django.utils import timezone

from adminsite.events.models import Round, Schedule, Tournament
from adminsite.rooms.models import Room

# A little over a year, since two zones change their clocks on different days.
HORIZON = timedelta(days=380)


class Span(NamedTuple):
    start: datetime
    end: datetime
    name: str


def schedule_spans(schedule: Schedule, since: datetime, until: datetime) -> list[Span]:
    length = schedule.length_in(schedule.room)
    runs = takewhile(lambda start: start < until, schedule.runs_after(since - length))
    return [Span(start, start + length, schedule.name) for start in runs]


def tournament_span(name: str, start: datetime, rounds: list[Round], room: Room) -> Span:
    breaks = timedelta(seconds=sum(round.break_s for round in rounds[:-1]))
    return Span(start, start + sum((round.length_in(room) for round in rounds), breaks), name)


def planned(
    room: Room, since: datetime, but: Schedule | Tournament | None = None
) -> Iterator[Span]:
    for schedule in room.schedule_set.filter(enabled=True):
        if schedule != but:
            yield from schedule_spans(schedule, since, since + HORIZON)
    for tournament in room.tournament_set.filter(finished_at=None):
        if tournament != but and tournament.starts_at:
            rounds = list(tournament.rounds.all())
            yield tournament_span(tournament.name, tournament.starts_at, rounds, room)


def first_clash(wanted: list[Span], room: Room, but: Schedule | Tournament) -> Span | None:
    others = list(planned(room, max(wanted[0].start, timezone.now()), but)) if wanted else []
    clashes: Iterable[Span] = (
        other
        for span in wanted
        for other in others
        if span.start < other.end and other.start < span.end
    )
    return next(iter(clashes), None)
