"""A group on a real service whose host also sets its games, levels and teams."""

from tests.support.served_group import ServedGroup

_SET_UP = """
group = Group.objects.get(code={code!r})
group.rooms.update(**{room!r})
Preset.objects.filter(name=group.code).update(**{rules!r})
for player_id, fields in {members!r}.items():
    group.members.filter(player_id=player_id).update(**fields)
service_commands.refresh(group.rooms.all(), "admin")
"""


class ServedClass(ServedGroup):
    def set_up(self, rules=None, members=None, **room):
        """`rules` are the preset's fields, and `members` has each pupil's."""
        by_id = {pupil.player_id: fields for pupil, fields in (members or {}).items()}
        script = _SET_UP.format(code=self.code, room=room, rules=rules or {}, members=by_id)
        self._refresh_after(script)

    def sign_in(self, pupil):
        """As an outside client."""
        return self._service.login(pupil.name, group=self.code, pin=pupil.pin)

    @property
    def projector_path(self):
        return f"/r/{self.code}/projector?key={self.projector_key}"
