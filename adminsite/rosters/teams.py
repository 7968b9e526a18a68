"""The teams that a group keeps from game to game."""

from collections.abc import Mapping, Sequence
from random import SystemRandom

from django.db import transaction

from adminsite.events import room_modes
from adminsite.groups.models import Group, Member
from adminsite.history.strengths import strengths
from adminsite.rooms import service_commands
from adminsite.rosters.names import RosterError
from twisted_server.games.team_making import draw_teams


def propose_teams(
    group: Group, members: Sequence[Member], count: int, balanced: bool
) -> dict[Member, int | None]:
    player_ids = [member.player_id for member in members]
    past = strengths(player_ids, group.pk) if balanced else None
    drawn = draw_teams(player_ids, count, SystemRandom(), past)
    return {member: drawn[member.player_id] for member in members}


@transaction.atomic
def keep_teams(group: Group, teams: Mapping[Member, int | None], by: str) -> None:
    for member, team in teams.items():
        member.team = team
    Member.objects.bulk_update(teams, ["team"])
    service_commands.refresh_group(group.code, by)


@transaction.atomic
def play_in_kept_teams(group: Group, by: str) -> None:
    """From the next game in the group's room."""
    room = group.rooms.get(code=group.code)
    if objection := room_modes.objection_to("teams", room):
        raise RosterError(objection)
    kept = group.members.current().values_list("team", flat=True)
    room.mode, room.teams_by, room.teams = "teams", "kept", max([2, *filter(None, kept)])
    room.save(update_fields=["mode", "teams_by", "teams"])
    service_commands.refresh([room], by)
