"""The page on which a group's kept teams are made."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from adminsite.admin.groups.pages import by_name, current_members, find_group, page, to_hub
from adminsite.common.labels import team_label
from adminsite.groups.models import Group, Member
from adminsite.rosters.names import RosterError
from adminsite.rosters.teams import keep_teams, play_in_kept_teams, propose_teams
from twisted_server.wire.settings import MOST_TEAMS

_USUAL_SIZE = 4


class DrawForm(forms.Form):
    count = forms.IntegerField(
        label=gettext_lazy("Number of teams"), min_value=2, max_value=MOST_TEAMS
    )
    draw = forms.ChoiceField(choices=[("random", ""), ("balanced", "")])


class TeamsForm(forms.Form):
    play = forms.BooleanField(
        label=gettext_lazy("Play the next game in these teams"), required=False, initial=True
    )

    def __init__(self, sent: Any, teams: dict[Member, int | None]) -> None:
        super().__init__(sent)
        numbers = range(1, MOST_TEAMS + 1)
        choices = [("", _("No team")), *((number, team_label(number)) for number in numbers)]
        self._members = {f"team-{member.pk}": member for member in teams}
        for name, member in self._members.items():
            self.fields[name] = forms.TypedChoiceField(
                label=member.player.name,
                choices=choices,
                coerce=int,
                empty_value=None,
                required=False,
                initial=teams[member],
            )

    def by_team(self) -> list[tuple[int | None, list[forms.BoundField]]]:
        """Those in no team come last."""
        fields = [self[name] for name in self._members]
        numbers = sorted({field.initial for field in fields}, key=lambda n: n or MOST_TEAMS + 1)
        return [(n, [field for field in fields if field.initial == n]) for n in numbers]

    def teams(self) -> dict[Member, int | None]:
        """One who has joined since the page was opened was not on it, and keeps their team."""
        return {
            member: self.cleaned_data[name] if name in self.data else member.team
            for name, member in self._members.items()
        }

    def clean(self) -> None:
        will_play = not self.errors and self.cleaned_data["play"]
        if will_play and len(set(self.teams().values()) - {None}) < 2:
            raise forms.ValidationError(_("A game needs members in at least two teams."))


def teams(request: HttpRequest, group_id: int) -> HttpResponse:
    """A draw is only shown, so that it cannot undo teams that were made by hand."""
    group = find_group(request, group_id)
    members = by_name(current_members(group))
    shown = {member: member.team for member in members}
    usual = len(set(shown.values()) - {None}) or len(members) // _USUAL_SIZE
    drawing = DrawForm(request.GET or None, initial={"count": max(2, min(usual, MOST_TEAMS))})
    if is_drawn := request.method != "POST" and drawing.is_valid():
        count, by = drawing.cleaned_data["count"], drawing.cleaned_data["draw"]
        shown = propose_teams(group, members, count, balanced=by == "balanced")
    form = TeamsForm(request.POST if request.method == "POST" else None, shown)
    if form.is_valid():
        keep_teams(group, form.teams(), request.user.get_username())
        messages.success(request, _("The teams are kept."))
        if form.cleaned_data["play"]:
            _play_in_teams(request, group)
        return to_hub(group)
    title = _("Make teams")
    return page(request, "teams", group, title, form=form, drawing=drawing, is_drawn=is_drawn)


def _play_in_teams(request: HttpRequest, group: Group) -> None:
    try:
        play_in_kept_teams(group, request.user.get_username())
    except RosterError as error:
        text = _("The room is not set to Teams. {cause} Choose Teams there once it is over.")
        messages.warning(request, text.format(cause=error))
