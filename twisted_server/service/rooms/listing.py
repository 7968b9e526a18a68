"""The list of public rooms."""

from collections.abc import Iterable

from twisted_server.service.rooms.live_room import LiveRoom
from twisted_server.wire.messages import ListedRoom

MOST_LISTED = 50


def public_rooms(
    here: Iterable[LiveRoom], elsewhere: Iterable[ListedRoom] = ()
) -> list[ListedRoom]:
    """Rooms that are waiting for players come first, and then the fullest."""
    listed = [
        room.listed()
        for room in here
        if room.state.settings.public and not room.state.locked and room.attendance
    ]
    listed += elsewhere
    listed.sort(key=lambda room: (room.state != "waiting", -room.players))
    return listed[:MOST_LISTED]
