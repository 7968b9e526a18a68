"""Reading a room's journal, in which any entry may be damaged or missing.

An entry's position is the one before it plus its number of events, so a missing entry shows in the
next. One that has been set aside is replaced by an entry without events, which marks the loss.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import Q

from adminsite.store import damage
from adminsite.store.models import Activity, Damage, JournalEntry
from adminsite.store.plausibility import are_plausible
from twisted_server.games import stored
from twisted_server.games.events import Event

ENTRIES_AT_ONCE = 2000
_NO_EVENTS = stored.dump_events([])


class Entry(NamedTuple):
    position: int
    events: list[Event]  # none if they are lost
    data: bytes = b""
    is_damaged: bool = False  # or missing, and not yet set aside


def read(
    room_id: int, after: int, up_to: int | None = None, using: str = DEFAULT_DB_ALIAS
) -> Iterator[Entry]:
    """With `up_to`, the journal must reach that position."""
    for position, format, data, checksum in _rows(room_id, after, up_to, using):
        try:
            happened = stored.load_events(format, data, position, checksum)
        except stored.Damaged:
            happened = None
        if happened and checksum is None and not are_plausible(happened):
            happened = None
        if happened and after <= (start := position - len(happened)):
            if after < start:
                yield Entry(start, [], is_damaged=True)
            yield Entry(position, happened, data)
        else:
            marks_a_loss = happened == [] and checksum is not None
            yield Entry(position, [], data, is_damaged=not marks_a_loss)
        after = position
    if up_to is not None and after < up_to:
        yield Entry(up_to, [], is_damaged=True)


def intact_events(room_id: int, first: int, last: int) -> Iterator[Event]:
    """Of the entries from one position to another, until any loss, which is then set aside."""
    earlier = JournalEntry.objects.filter(room_id=room_id, position__lt=first)
    after = earlier.order_by("-position").values_list("position", flat=True).first() or 0
    for entry in read(room_id, after, last):
        if entry.is_damaged:
            set_aside(room_id, entry)
        if entry.position >= first:
            if not entry.events:
                return
            yield from entry.events


def damage_of(room_id: int, entry: Entry, using: str = DEFAULT_DB_ALIAS) -> Damage:
    """A room that has been deleted goes by its id."""
    opened = Activity.objects.using(using).filter(pk=room_id)
    owner = opened.values_list("room__code", flat=True).first() or f"#{room_id}"
    return Damage(kind=Damage.Kind.ENTRY, owner=owner, number=entry.position, remains=entry.data)


def holds(kind: type[Event]) -> Q:
    """The condition that an entry has such an event."""
    return Q(events__contains=f'"{kind.__struct_config__.tag}"')


def gap_mark(position: int) -> dict[str, Any]:
    """The columns of an entry without events, which keeps a gap from being taken for damage."""
    checksum = stored.entry_checksum(position, _NO_EVENTS)
    return {"format": stored.FORMAT, "events": _NO_EVENTS, "checksum": checksum}


@transaction.atomic
def set_aside(room_id: int, entry: Entry) -> None:
    """Of several who find the same damage at once, only one reports it."""
    mark = gap_mark(entry.position)
    place = {"room_id": room_id, "position": entry.position}
    _row, was_missing = JournalEntry.objects.only("pk").get_or_create(mark, **place)
    if was_missing or JournalEntry.objects.filter(**place).exclude(**mark).update(**mark):
        damage.report(damage_of(room_id, entry))


def _rows(
    room_id: int, after: int, up_to: int | None, using: str
) -> Iterator[tuple[int, int, bytes, int | None]]:
    """A page at a time, with no cursor left open, so that the reader may write meanwhile."""
    entries = JournalEntry.objects.using(using).filter(room_id=room_id).order_by("position")
    if up_to is not None:
        entries = entries.filter(position__lte=up_to)
    rows = entries.values_list("position", "format", damage.Bytes("events"), "checksum")
    while True:
        page = list(rows.filter(position__gt=after)[:ENTRIES_AT_ONCE])
        yield from page
        if len(page) < ENTRIES_AT_ONCE:
            return
        after = page[-1][0]
