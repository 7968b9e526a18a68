"""The list of public rooms. Guests have one, and each group has its own."""

from collections import defaultdict
from collections.abc import Iterable

from twisted_server.service.rooms.live_room import LiveRoom
from twisted_server.wire.messages import ListedRoom

MOST_LISTED = 50


def public_rooms(
    here: Iterable[LiveRoom], group_id: int | None, elsewhere: Iterable[ListedRoom] = ()
) -> list[ListedRoom]:
    """Rooms that are waiting for players come first, and then the fullest."""
    listed = [room.listed() for room in here if _is_public(room) and room.group_id == group_id]
    listed += elsewhere
    listed.sort(key=lambda room: (room.state != "waiting", -room.players))
    return listed[:MOST_LISTED]


def all_lists(here: Iterable[LiveRoom]) -> dict[int | None, list[ListedRoom]]:
    """By group id."""
    by_group = defaultdict[int | None, list[LiveRoom]](list)
    for room in filter(_is_public, here):
        by_group[room.group_id].append(room)
    return {group_id: public_rooms(rooms, group_id) for group_id, rooms in by_group.items()}


def _is_public(room: LiveRoom) -> bool:
    return room.state.settings.public and not room.state.locked and room.attendance > 0
