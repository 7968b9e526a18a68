"""From a button in the admin to a command, and its result back onto the page."""

from typing import Any, get_args

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from adminsite.rooms import service_commands
from twisted_server.service.storage.records import Action
from twisted_server.wire.names import LONGEST_NAME
from twisted_server.wire.requests import Skill


class NoArguments(forms.Form):
    pass


class PlayerForm(forms.Form):
    player_id = forms.IntegerField(label=gettext_lazy("Player id"), min_value=0, max_value=2**53)


class RenameForm(PlayerForm):
    text = forms.CharField(label=gettext_lazy("New name"), max_length=LONGEST_NAME)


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


def press_in_room(request: HttpRequest, action: Action, code: str) -> None:
    form = ROOM_BUTTONS[action](request.POST)
    if form.is_valid():
        press(request, action, code, **form.cleaned_data)
    for name, problems in form.errors.items():
        messages.error(request, f"{form[name].label}: {problems[0]}")


def press(request: HttpRequest, action: Action, code: str, **arguments: Any) -> bool:
    """Shows the outcome as a notice, and returns whether it was done."""
    by = request.user.get_username()
    try:
        messages.success(request, service_commands.send_and_wait(action, code, by, **arguments))
    except service_commands.CommandFailed as error:
        messages.error(request, str(error))
        return False
    return True
