"""When a wall-clock time comes round, in a zone that may change its clocks."""

from collections.abc import Collection, Iterator
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo


def instant(day: date, at: time, zone: ZoneInfo) -> datetime:
    """A time that comes twice is the first. One that is skipped moves on with the clocks."""
    return datetime.combine(day, at, zone).astimezone(UTC)


def exists(day: date, at: time, zone: ZoneInfo) -> bool:
    return instant(day, at, zone).astimezone(zone).time() == at


def occurrences(
    first_day: date, weekdays: Collection[int] | None, at: time, zone: ZoneInfo, after: datetime
) -> Iterator[datetime]:
    """Without end on the `weekdays`, where Monday is 0. With None, on the first day only."""
    if weekdays is None:
        if (only := instant(first_day, at, zone)) > after:
            yield only
        return
    day = max(first_day, after.astimezone(zone).date() - timedelta(days=1))
    while weekdays:
        if day.weekday() in weekdays and (moment := instant(day, at, zone)) > after:
            yield moment
        day += timedelta(days=1)
