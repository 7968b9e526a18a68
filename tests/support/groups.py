"""Groups for tests that have the database."""

from adminsite.groups.models import Group
from adminsite.rosters.creating import create_group
from adminsite.rosters.members import add_members


def make_group(name="4b", members=("Ann", "Bob", "Cem"), owner=None, **rules):
    """Gives the group and its `Member`s. Its room is `group.rooms.get()`, with the same code."""
    group = create_group(name, owner)
    if rules:
        Group.objects.filter(pk=group.pk).update(**rules)
        group.refresh_from_db()
    return group, add_members(group, members)
