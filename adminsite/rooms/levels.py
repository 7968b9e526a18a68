"""What the levels and the extra time of a group's members make of a room's settings."""

from django.db.models import QuerySet
from msgspec.structs import replace

from adminsite.groups.models import Member
from adminsite.rooms.models import Room
from twisted_server.games.settings import Settings


def members_with_own_terms(room: Room) -> QuerySet[Member]:
    members = Member.objects.current().filter(group=room.group_id or 0)
    return members.exclude(kind="", difficulty="", extra_time_percent=0).order_by("pk")


def as_played(settings: Settings, room: Room) -> Settings:
    """A mixed race waits for all, or the smallest grid would end it for everyone."""
    if settings.own_levels and members_with_own_terms(room).exists():
        return replace(settings, end_on="all")
    return replace(settings, own_levels=False)
