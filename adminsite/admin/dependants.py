"""What a deletion would change, or must wait for, without naming another host's rooms and plans."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from adminsite.admin.visibility import Host, may_see, visible_to
from adminsite.events.dependants import plans_needing
from adminsite.events.models import Schedule, Tournament
from adminsite.rooms.models import Room


def obstacles(host: Host, field: str, objects: Any) -> list[str]:
    """For the games still to come whose `room`, `preset` or `bank` is among the objects."""
    return [_obstacle(host, plan) for plan in plans_needing(field, objects)]


def _obstacle(host: Host, plan: Schedule | Tournament) -> str:
    if not may_see(host, plan):
        return _("A game that another host has planned. They or an admin can change it.")
    if isinstance(plan, Schedule):
        return _("The schedule {name}: change or delete it first.").format(name=plan)
    return _("The tournament {name}: change or delete its coming rounds first.").format(name=plan)


def room_notes(host: Host, rooms: QuerySet[Room], note: str) -> list[str]:
    notes = [note.format(room=room.label) for room in visible_to(host, rooms)]
    if rooms.count() > len(notes):
        notes.append(_("Another host's room uses it too, and will do without."))
    return notes
