"""A room's coming games, as a file for players' calendars."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe
from icalendar import Calendar, Event

from adminsite.events.overlaps import room_bookings
from adminsite.rooms.models import Room

MOST_EVENTS = 12


@require_safe
def room_calendar(request: HttpRequest, code: str) -> HttpResponse:
    room = Room.objects.with_code(code).first()
    if room is None:
        raise Http404
    now, url = timezone.now(), f"{settings.PUBLIC_URL}/r/{room.code}"
    calendar = Calendar(prodid="-//Ninefold//EN", version="2.0")
    for booking in sorted(each for each in room_bookings(room, now) if each.end > now)[
        :MOST_EVENTS
    ]:
        event = Event(
            uid=f"{booking.start:%Y%m%dT%H%M%SZ}-{url}", summary=booking.name, url=url, location=url
        )
        for name, moment in (("dtstamp", now), ("dtstart", booking.start), ("dtend", booking.end)):
            event.add(name, moment)
        calendar.add_component(event)
    response = HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{room.code}.ics") or ""
    return response
