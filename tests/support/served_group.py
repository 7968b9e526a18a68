"""A group on a real service, and what its host does to it."""

import json
from typing import NamedTuple

from tests.support.admin import Admin

_PREAMBLE = """
import json
from adminsite.groups.models import Group
from adminsite.players.models import Token
from adminsite.rooms import service_commands
from adminsite.rooms.models import Preset
from adminsite.rosters.creating import create_group
from adminsite.rosters.members import add_members
"""
_CREATE = """
group = create_group({name!r})
add_members(group, {names!r})
Group.objects.filter(pk=group.pk).update(**{fields!r})
rules = dict(kind="4x4", countdown_s=0, penalty_s=0, end_on="all", late_join=True)
group.rooms.update(preset=Preset.objects.create(name=group.code, **rules))
members = group.members.values_list("player__name", "player_id", "pin", "card")
print(json.dumps([group.code, group.rooms.get().pk, group.projector_key, list(members)]))
"""


class Pupil(NamedTuple):
    name: str
    player_id: int
    pin: str
    card: str

    def __str__(self):
        return self.name

    @property
    def wrong_pin(self):
        return "1111" if self.pin == "0000" else "0000"


class ServedGroup:
    """Its room races on 4x4 without a countdown, until all have finished."""

    def __init__(self, service, names=("Ada", "Ben", "Cleo", "Dev"), name="Class 4B", **fields):
        self._service = service
        self._admin = None
        self.name = name
        made = self._run(_CREATE.format(name=name, names=list(names), fields=fields))
        self.code, self._room_id, self.projector_key, members = json.loads(made)
        by_name = {member[0]: Pupil(*member) for member in members}
        self.pupils = [by_name[each] for each in names]

    def press(self, button):
        """On its room's page in the admin. Returns whether it was done."""
        self._admin = self._admin or Admin(self._service)
        return '<li class="success">' in self._admin.post(f"rooms/room/{self._room_id}/{button}/")

    def change(self, **fields):
        self._refresh_after(f"Group.objects.filter(code={self.code!r}).update(**{fields!r})")

    def sign_everyone_out(self):
        self._refresh_after(f"Token.objects.filter(group__code={self.code!r}).delete()")

    def add(self, *names):
        self._refresh_after(f"add_members(Group.objects.get(code={self.code!r}), {list(names)!r})")

    def erase(self):
        self._service.manage("erase_group", self.code, "--yes")

    def _refresh_after(self, statement):
        self._run(f"{statement}\nservice_commands.refresh_group({self.code!r}, 'admin')")

    def _run(self, script):
        return self._service.manage("shell", "--verbosity", "0", "--command", _PREAMBLE + script)
