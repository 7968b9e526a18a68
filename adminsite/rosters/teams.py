"""The teams that a group keeps from game to game."""

from collections.abc import Mapping

from django.db import transaction

from adminsite.groups.models import Group, Member
from adminsite.rooms import service_commands


@transaction.atomic
def keep_teams(group: Group, teams: Mapping[Member, int | None], play: bool, by: str) -> None:
    """With `play`, the next game in the group's room is one of these teams."""
    for member, team in teams.items():
        member.team = team
    Member.objects.bulk_update(teams, ["team"])
    service_commands.refresh_group(group.code, by)
    if play:
        room = group.rooms.filter(code=group.code)
        room.update(mode="teams", teams_by="kept", teams=max(2, *filter(None, teams.values()), 0))
        service_commands.refresh(room, by)
