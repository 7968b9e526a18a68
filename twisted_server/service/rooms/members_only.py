"""A group's room admits only its members, its projector and the server's own bots."""

from twisted_server.games.state import RoomState
from twisted_server.service.rooms.audience import Audience
from twisted_server.service.storage.records import Identity, RoomGroup
from twisted_server.translation import gettext as _
from twisted_server.wire.errors import Refusal


def objection(code: str, group: RoomGroup | None, player: Identity) -> Refusal | None:
    """Why the player may not enter the room with this code."""
    if group and group.group_id != player.group_id:
        # Whoever knows the code of a group's own room has its link already. Others do not learn it.
        is_groups_own = group.code.lower() == code.lower()
        return Refusal("members_only", explanation(), group=group.code if is_groups_own else None)
    if group is None and player.session and player.session.projector_key:
        return Refusal("not_allowed", _("A group's projector shows only that group's rooms."))
    return None


def outsiders(group: RoomGroup, state: RoomState, audience: Audience) -> list[int]:
    """Those who have a place in the group's room, and would not be given one now."""

    def belongs(player_id: int) -> bool:
        if occupant := audience.get(player_id):
            return occupant.group_id == group.group_id
        return player_id in group.member_ids or state.members[player_id].projector

    return [each for each, member in state.members.items() if not (member.skill or belongs(each))]


def explanation() -> str:
    return _("This room is for the members of a group. Sign in with the group's link.")
