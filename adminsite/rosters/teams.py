"""The teams that a group keeps from game to game."""

from collections.abc import Mapping, Sequence
from random import SystemRandom

from django.db import transaction

from adminsite.groups.models import Group, Member
from adminsite.history.strengths import strengths
from adminsite.rooms import service_commands
from twisted_server.games.team_making import draw_teams


def propose_teams(
    group: Group, members: Sequence[Member], count: int, balanced: bool
) -> dict[Member, int | None]:
    player_ids = [member.player_id for member in members]
    past = strengths(player_ids, group.pk) if balanced else None
    drawn = draw_teams(player_ids, count, SystemRandom(), past)
    return {member: drawn[member.player_id] for member in members}


@transaction.atomic
def keep_teams(group: Group, teams: Mapping[Member, int | None], play: bool, by: str) -> None:
    """With `play`, the next game in the group's room is one of these teams."""
    for member, team in teams.items():
        member.team = team
    Member.objects.bulk_update(teams, ["team"])
    service_commands.refresh_group(group.code, by)
    if play:
        highest = max([2, *filter(None, teams.values())])
        room = group.rooms.filter(code=group.code)
        room.update(mode="teams", teams_by="kept", teams=highest)
        service_commands.refresh(room, by)
