"""A room's settings. `room-form.js` hides those that do not apply to its mode or its players."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from adminsite.admin.sharing import SharingForm
from adminsite.admin.visibility import Host, visible_to
from adminsite.common.modes import modes_where
from adminsite.events import room_modes
from adminsite.events.rehearsal import ROOM_PREFIX
from adminsite.groups.models import Group
from adminsite.rooms import loading
from adminsite.rooms.models import Room
from twisted_server.wire.settings import MAIN_ROOM

_WITH_PUZZLES = modes_where(lambda mode: mode.has_puzzles)
_TEAM_MODES = modes_where(lambda mode: mode.board == "team")
_WITH_LEVELS = modes_where(lambda mode: mode.mixes_abilities)
_ONLY_IN_MODES = {
    "bank": _WITH_PUZZLES,
    "keep_to_difficulty": _WITH_PUZZLES,
    "teams_by": _TEAM_MODES,
    "teams": _TEAM_MODES,
    "own_levels": _WITH_LEVELS,
    "another_puzzle": _WITH_LEVELS,
    "hints": _WITH_PUZZLES,
    "ranks": _WITH_PUZZLES,
}
_ONLY_FOR = {"own_levels": "members", "guest_names": "guests", "public": "guests"}


def room_fieldsets(host: Host, room: Room | None) -> list[Any]:
    """What a host changes for each game comes first. The rest is folded away once it is set."""
    if room and not room.hosted:
        return [(None, {"fields": ["code", "mode"]})]
    game = ["mode", "teams_by", "teams", "preset", "bank", "keep_to_difficulty"]
    abilities = ["another_puzzle", "hints", "ranks"]
    entry = ["seats"] if room and room.is_groups_own else ["guest_names", "seats", "public"]
    if may_choose_group := _may_choose_group(host, room):
        entry.insert(0, "group")
    if may_choose_group or (room and room.group_id):
        abilities.insert(0, "own_levels")
    is_adapted = room and (room.another_puzzle or room.hints or room.ranks != "all")
    return [
        (None, {"fields": game if room else ["code", *game]}),
        (
            _("Mixed abilities"),
            {"fields": abilities, "classes": [] if is_adapted else ["collapse"]},
        ),
        (_("Who can enter"), {"fields": entry, "classes": ["collapse"] if room else []}),
    ]


def _may_choose_group(host: Host, room: Room | None) -> bool:
    """A group takes the room from its other hosts, which only its owner may do."""
    if room and (room.is_groups_own or room.code == MAIN_ROOM):
        return False
    is_theirs = room is None or room.group_id or room.owner_id == host.pk or host.is_superuser
    return bool(is_theirs) and visible_to(host, Group).exists()


def _has_played_in(group: Group, room: Room) -> bool:
    """The room remembers its last games even if their matches have been deleted."""
    if group.matches.filter(journal_room_id=room.pk).exists():
        return True
    stored = loading.load(room)
    if stored is None or not (stored.state.match or stored.state.endings):
        return False
    return group.members.filter(player__in=stored.state.player_ids()).exists()


class RoomForm(SharingForm):
    may_be_omitted = ("owner", "mode", "group", "guest_names", "teams", "teams_by", "ranks")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            widget: Any = field.widget
            attributes = getattr(widget, "widget", widget).attrs  # the admin wraps some
            if name in _ONLY_IN_MODES:
                attributes["data-modes"] = " ".join(_ONLY_IN_MODES[name])
            if name in _ONLY_FOR and "group" in self.fields:
                attributes["data-for"] = _ONLY_FOR[name]
        teams_by = self.fields.get("teams_by")
        if isinstance(teams_by, forms.ChoiceField) and "own_levels" not in self.fields:
            choices: Any = teams_by.choices  # the room has no group, and cannot get one here
            teams_by.choices = [each for each in choices if each[0] != "kept"]

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        if code.lower().startswith(ROOM_PREFIX):
            text = _("Codes that begin with “{prefix}” are kept for rehearsals.")
            raise forms.ValidationError(text.format(prefix=ROOM_PREFIX))
        return code

    def clean_mode(self) -> str:
        mode: str = self.cleaned_data["mode"]
        room = self.instance
        if room.pk and mode != room.mode and (objection := room_modes.objection_to(mode, room)):
            raise forms.ValidationError(objection)
        return mode

    def clean_group(self) -> Group | None:
        group: Group | None = self.cleaned_data["group"]
        room = self.instance
        if room.pk and room.group and group != room.group and _has_played_in(room.group, room):
            text = _(
                "{group} has played here, and whoever came next could read its last result. "
                "Add another room instead."
            )
            raise forms.ValidationError(text.format(group=room.group))
        return group

    def clean(self) -> dict[str, Any] | None:
        chosen, room = self.cleaned_data, self.instance
        if chosen.get("group", room.group):
            room.public = chosen["public"] = False
            return super().clean()
        if chosen.get("teams_by") == "kept":
            if chosen.get("mode") in _TEAM_MODES:
                self.add_error("teams_by", _("Only a group has kept teams."))
            else:  # the field is hidden then
                chosen["teams_by"] = "random"
        if room.group:  # it leaves its group, and must not become every host's by that
            room.owner_id = self.host.pk
        return super().clean()
