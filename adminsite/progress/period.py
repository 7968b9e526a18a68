"""A range of days, in weeks from Monday to Sunday in one time zone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Max, Min
from django.utils import timezone

from adminsite.groups.models import Group

USUAL_WEEKS, MOST_WEEKS = 13, 54


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    zone: ZoneInfo

    @classmethod
    def latest(cls, group: Group, zone: ZoneInfo) -> "Period":
        """A term's worth of weeks up to the group's last match, so that no holiday empties it."""
        played = group.matches.aggregate(first=Min("started_at"), last=Max("started_at"))
        first, last = ((at or timezone.now()).astimezone(zone).date() for at in played.values())
        earliest = monday_of(last) - timedelta(weeks=USUAL_WEEKS - 1)
        return cls(max(earliest, monday_of(first)), monday_of(last) + timedelta(days=6), zone)

    @property
    def moments(self) -> tuple[datetime, datetime]:
        return (
            datetime.combine(self.first, time.min, self.zone),
            datetime.combine(self.last, time.max, self.zone),
        )

    @property
    def week_count(self) -> int:
        return (self.last - monday_of(self.first)).days // 7 + 1

    @property
    def mondays(self) -> list[date]:
        return [monday_of(self.first) + timedelta(weeks=n) for n in range(self.week_count)]

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()
