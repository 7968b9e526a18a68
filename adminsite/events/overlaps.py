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


class Booking(NamedTuple):
    start: datetime
    end: datetime
    name: str


def schedule_bookings(schedule: Schedule, since: datetime, until: datetime) -> list[Booking]:
    length = schedule.length_in(schedule.room)
    runs = takewhile(lambda start: start < until, schedule.runs_after(since - length))
    return [Booking(start, start + length, schedule.name) for start in runs]


def tournament_booking(name: str, start: datetime, rounds: list[Round], room: Room) -> Booking:
    breaks = timedelta(seconds=sum(round.break_s for round in rounds[:-1]))
    return Booking(start, start + sum((round.length_in(room) for round in rounds), breaks), name)


def room_bookings(
    room: Room, since: datetime, but: Schedule | Tournament | None = None
) -> Iterator[Booking]:
    for schedule in room.schedule_set.filter(enabled=True):
        if schedule != but:
            yield from schedule_bookings(schedule, since, since + HORIZON)
    for tournament in room.tournament_set.filter(finished_at=None):
        if tournament != but and tournament.starts_at:
            rounds = list(tournament.rounds.all())
            yield tournament_booking(tournament.name, tournament.starts_at, rounds, room)


def first_clash(wanted: list[Booking], room: Room, but: Schedule | Tournament) -> Booking | None:
    others = list(room_bookings(room, max(wanted[0].start, timezone.now()), but)) if wanted else []
    clashes: Iterable[Booking] = (
        other
        for booking in wanted
        for other in others
        if booking.start < other.end and other.start < booking.end
    )
    return next(iter(clashes), None)
