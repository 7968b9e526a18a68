"""Whether two planned games would want one room at the same time."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from adminsite.common.times import local_text
from adminsite.events.models import Round, Schedule, Tournament
from adminsite.rooms.models import Room

# A little over a year, since two zones change their clocks on different days.
HORIZON = timedelta(days=380)

MaySee = Callable[[Schedule | Tournament], bool]  # whether the reader may know of a plan


class Booking(NamedTuple):
    start: datetime
    end: datetime
    plan: Schedule | Tournament

    def explained(self, room: Room, zone: str, may_see: MaySee) -> str:
        return _("{game} has {room} from {start} to {end}.").format(
            game=self.plan if may_see(self.plan) else _("Another host's game"),
            room=room.label,
            start=local_text(self.start, zone),
            end=f"{self.end.astimezone(ZoneInfo(zone)):%H:%M}",
        )


def schedule_bookings(schedule: Schedule, since: datetime, until: datetime) -> list[Booking]:
    length = schedule.length_in(schedule.room)
    runs = takewhile(lambda start: start < until, schedule.runs_after(since - length))
    return [Booking(start, start + length, schedule) for start in runs]


def tournament_booking(
    tournament: Tournament, start: datetime, rounds: list[Round], room: Room
) -> Booking:
    breaks = timedelta(seconds=sum(round.break_s for round in rounds[:-1]))
    length = sum((round.length_in(room) for round in rounds), breaks)
    return Booking(start, start + length, tournament)


def booking_of(tournament: Tournament, room: Room) -> Booking | None:
    """None if it has no date, or has given its date up by starting early."""
    if (start := tournament.starts_at) is None:
        return None
    rounds = list(tournament.rounds.select_related("preset"))
    if start > timezone.now() and any(round.match_id for round in rounds):
        return None
    return tournament_booking(tournament, start, rounds, room)


def room_bookings(
    room: Room, since: datetime, until: datetime, but: Schedule | Tournament | None = None
) -> Iterator[Booking]:
    """Those of schedules between the two moments, and those of all unfinished tournaments."""
    for schedule in room.schedule_set.filter(enabled=True).select_related("preset"):
        if schedule != but:
            yield from schedule_bookings(schedule, since, until)
    for tournament in room.tournament_set.filter(finished_at=None):
        if tournament != but and (booking := booking_of(tournament, room)):
            yield booking


def first_clash(wanted: list[Booking], room: Room, but: Schedule | Tournament) -> Booking | None:
    if not wanted:
        return None
    others = list(room_bookings(room, max(wanted[0].start, timezone.now()), wanted[-1].end, but))
    clashes = (
        other
        for booking in wanted
        for other in others
        if booking.start < other.end and other.start < booking.end
    )
    return next(clashes, None)
