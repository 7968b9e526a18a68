"""Guests' nicknames in a room, and its host's verdicts on the names that they typed."""

from typing import NamedTuple

from adminsite.players.models import NameVerdict
from adminsite.rooms.models import Room
from twisted_server.service.storage.records import StoredRoom
from twisted_server.wire.nicknames import Naming, name_digest, nickname


class GuestName(NamedTuple):
    player_id: int
    typed: str
    nickname: str
    approved: bool | None  # None until the host has answered
    digest: str  # for a form to send back to `judge`


def naming_of(room: Room) -> Naming:
    """A group's room has no guests."""
    if room.group_id or room.guest_names == "typed":
        return Naming()
    if room.guest_names == "generated":
        return Naming(room.pk, "generated")
    verdicts = NameVerdict.objects.filter(room=room).values_list("digest", "approved")
    return Naming(room.pk, "approved", dict(verdicts))


def guests_in(stored: StoredRoom) -> list[GuestName]:
    """Empty for a room that shows names as they are typed."""
    if not stored.naming.hides_names:
        return []
    people = (each for each, member in stored.state.members.items() if not member.is_unattended)
    return [
        GuestName(
            player_id,
            name := stored.names[player_id],
            nickname(stored.room_id, player_id),
            stored.naming.verdict(player_id, name),
            name_digest(player_id, name),
        )
        for player_id in people
    ]


def judge(room: Room, player_id: int, digest: str, approved: bool) -> None:
    """It holds only for the name that the host saw. Have the service `refresh` the room next."""
    verdict = {"digest": digest, "approved": approved}
    NameVerdict.objects.update_or_create(room=room, player_id=player_id, defaults=verdict)
