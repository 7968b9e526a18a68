"""From a button in the admin to a command, and its result back onto the page."""

from typing import Any, get_args

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from adminsite.admin.renaming import MEMBERS_ARE_RENAMED_IN_GROUPS, NameField
from adminsite.admin.visibility import Host, visible_to
from adminsite.groups.models import Group, Member
from adminsite.players.models import Player
from adminsite.rooms import guest_names, loading, service_commands
from adminsite.rooms.models import Room
from twisted_server.service.storage.records import Action
from twisted_server.wire.nicknames import name_digest
from twisted_server.wire.requests import Skill


class NoArguments(forms.Form):
    pass


class PlayerForm(forms.Form):
    player_id = forms.IntegerField(label=gettext_lazy("Player id"), min_value=0, max_value=2**53)


class RenameForm(PlayerForm):
    text = NameField()


class AnnounceForm(forms.Form):
    text = forms.CharField(label=gettext_lazy("Message"), max_length=200)


class TimeForm(forms.Form):
    seconds = forms.IntegerField(label=gettext_lazy("Seconds"), min_value=1, max_value=3600)


class BotsForm(forms.Form):
    bots = forms.IntegerField(label=gettext_lazy("Bots"), min_value=1, max_value=2000)
    skill = forms.ChoiceField(
        label=gettext_lazy("Skill"), choices=[(skill, skill) for skill in get_args(Skill)]
    )


ROOM_BUTTONS: dict[Action, type[forms.Form]] = {
    "start": NoArguments,
    "pause": NoArguments,
    "resume": NoArguments,
    "lock": NoArguments,
    "unlock": NoArguments,
    "stop_bots": NoArguments,
    "add_time": TimeForm,
    "announce": AnnounceForm,
    "add_bots": BotsForm,
    "kick": PlayerForm,
    "ban": PlayerForm,
    "unban": PlayerForm,
    "rename": RenameForm,
}


def press_in_room(request: HttpRequest, action: Action, room: Room) -> None:
    form = ROOM_BUTTONS[action](request.POST)
    for name, problems in form.errors.items():
        messages.error(request, f"{form[name].label}: {problems[0]}")
    if form.errors:
        return
    if action == "rename":
        _rename(request, room, form.cleaned_data["player_id"], form.cleaned_data["text"])
    else:
        press(request, action, room.code, **form.cleaned_data)


def is_known_to(host: Host, room: Room, player_id: int) -> bool:
    """Whoever the room's page lists is, wherever they have gone since."""
    if visible_to(host, Player).filter(pk=player_id).exists():
        return True
    stored = loading.load(room)
    return stored is not None and player_id in stored.names


def _rename(request: HttpRequest, room: Room, player_id: int, name: str) -> None:
    if not is_known_to(request.user, room, player_id):
        messages.error(request, _("There is no player {number}.").format(number=player_id))
        return
    if Member.objects.filter(player=player_id).exists():
        messages.error(request, MEMBERS_ARE_RENAMED_IN_GROUPS)
        return
    by = request.user.get_username()
    try:
        service_commands.rename(player_id, name, room.code, by)
    except service_commands.CommandFailed as error:
        messages.error(request, str(error))
        return
    if room.guest_names == "approved":  # the host has typed this one
        guest_names.judge(room, player_id, name_digest(player_id, name), approved=True)
        service_commands.refresh([room], by)
    messages.success(request, _("The player is now called {name}.").format(name=name))


def press(request: HttpRequest, action: Action, code: str, **arguments: Any) -> bool:
    """Shows the outcome as a notice, and returns whether it was done."""
    by = request.user.get_username()
    try:
        outcome = service_commands.send_and_wait(action, code, by, **arguments)
    except service_commands.CommandFailed as error:
        messages.error(request, _with_groups_name(str(error), code))
        return False
    messages.success(request, _with_groups_name(outcome, code))
    return True


def _with_groups_name(sentence: str, code: str) -> str:
    """The service knows a group's room only by its code, which says nothing to a host."""
    group = Group.objects.filter(code=code).first()
    return sentence.replace(code, group.name) if group else sentence
