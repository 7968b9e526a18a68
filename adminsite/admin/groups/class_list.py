"""Adding members from a class list, to a new group or to one that exists."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from adminsite.admin.groups import preview
from adminsite.admin.groups.pages import find_group, page, to_hub
from adminsite.admin.groups.preview import Choice, Reading, ReadingForm
from adminsite.groups.models import Group, Member
from adminsite.rosters import importing
from adminsite.rosters.creating import create_group
from adminsite.rosters.importing import Verdict
from adminsite.rosters.lists.tables import read_pasted, read_tables
from adminsite.rosters.members import lock, remove
from adminsite.rosters.names import RosterError
from adminsite.rosters.unlisted import Unlisted, unlisted
from twisted_server.puzzles.formats import UnreadableFile


class NameForm(forms.Form):
    """Empty for a group that exists."""

    name = forms.CharField(
        label=gettext_lazy("The group's name"),
        max_length=Group.LONGEST_NAME,
        help_text=gettext_lazy("Such as Class 4b. Its members see it."),
    )

    def __init__(self, group: Group | None, *args: Any) -> None:
        super().__init__(*args)
        if group:
            del self.fields["name"]


class ListForm(NameForm):
    pasted = forms.CharField(
        label=gettext_lazy("Type or paste the names"),
        help_text=gettext_lazy("One on each line. Columns copied from a spreadsheet work too."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocomplete": "off"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or upload a class list"),
        help_text=gettext_lazy("CSV or .xlsx, as your school exports it. Only names are stored."),
        required=False,
    )

    def clean(self) -> None:
        pasted, file = self.cleaned_data.get("pasted", ""), self.cleaned_data.get("file")
        if file and pasted.strip():
            raise forms.ValidationError(_("Paste the names or upload a file, but not both."))
        if not (file or pasted.strip() or "name" in self.fields or self.errors):
            raise forms.ValidationError(_("Type a name, or choose a file."))
        try:
            self.tables = read_tables(file) if file else read_pasted(pasted)
        except UnreadableFile as error:
            problem = _("The list cannot be read: {error}.").format(error=error)
            self.add_error("file" if file else "pasted", problem)


def add_group(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("groups.add_group"):
        raise PermissionDenied
    return _take_list(request, None)


def add_members(request: HttpRequest, group_id: int) -> HttpResponse:
    return _take_list(request, find_group(request, group_id))


def _take_list(request: HttpRequest, group: Group | None) -> HttpResponse:
    if "list" in request.POST:
        return _answer_preview(request, group)
    form = ListForm(group, *((request.POST, request.FILES) if request.method == "POST" else ()))
    if not form.is_valid():
        title = _("Add members") if group else _("Add a class or a club")
        return page(request, "class_list", group, title, form=form)
    if not (group or form.cleaned_data["file"] or form.tables[0].rows):
        return to_hub(_create(request, form))
    reading = Reading.guessed(form.tables)
    return _preview(request, group, reading, preview.proposed(reading.lines(group)))


def _answer_preview(request: HttpRequest, group: Group | None) -> HttpResponse:
    """Only what has been shown is saved: after a change to the columns, it is shown again."""
    reading = Reading.unsigned(str(request.POST["list"]))
    form, named = ReadingForm(reading, request.POST), NameForm(group, request.POST)
    if form.is_valid() and form.reading() != reading:
        reading = form.reading()
        return _preview(request, group, reading, preview.proposed(reading.lines(group)))
    problem = ""
    try:
        with transaction.atomic():
            if group:
                lock(group.pk)
            choices = preview.chosen(reading.lines(group), request.POST)
            if any(choice.error for choice in choices):
                problem = _("Nothing is saved yet. Correct the names that are marked.")
            elif "save" in request.POST and not any(map(_is_in, choices)):
                problem = _("Tick at least one name, or use another list.")
            elif "save" in request.POST and form.is_valid() and named.is_valid():
                return _save(request, group or _create(request, named), choices)
    except RosterError as error:
        problem = str(error)
    return _preview(request, group, reading, choices, form, problem)


def _is_in(choice: Choice) -> bool:
    return choice.is_ticked or choice.line.verdict == Verdict.MEMBER


def _create(request: HttpRequest, form: NameForm) -> Group:
    return create_group(form.cleaned_data["name"], cast(User, request.user))


def _preview(
    request: HttpRequest,
    group: Group | None,
    reading: Reading,
    choices: list[Choice],
    form: ReadingForm | None = None,
    problem: str = "",
) -> HttpResponse:
    verdicts = [choice.line.verdict for choice in choices]
    missing = unlisted(group, [choice.line for choice in choices])
    return page(
        request,
        "preview",
        group,
        _("Check the names"),
        named=NameForm(group, request.POST),
        form=form or ReadingForm(reading),
        reading=reading,
        choices=choices,
        problem=problem,
        new=verdicts.count(Verdict.NEW),
        known=verdicts.count(Verdict.MEMBER),
        doubtful=[choice for choice in choices if choice.is_doubtful],
        missing=missing,
        missing_count=sum(each.lacking for each in missing),
        leaving=_ticked_to_leave(request, missing),
    )


def _ticked_to_leave(request: HttpRequest, missing: list[Unlisted]) -> list[Member]:
    members = (member for each in missing for member in each.members)
    return [member for member in members if f"remove-{member.pk}" in request.POST]


def _save(request: HttpRequest, group: Group, choices: list[Choice]) -> HttpResponse:
    ticked = [choice.line for choice in choices if choice.is_ticked]
    wanted = [line.name for line in ticked]
    leaving = _ticked_to_leave(request, unlisted(group, [choice.line for choice in choices]))
    importing.add(group, ticked, request.user.get_username())
    text = ngettext("Added {count} member.", "Added {count} members.", len(ticked))
    messages.success(request, text.format(count=len(ticked)))
    if leaving:
        remove(group, leaving, request.user.get_username())
        text = ngettext("Removed {count} member.", "Removed {count} members.", len(leaving))
        messages.success(request, text.format(count=len(leaving)))
    if wanted != [line.name for line in ticked]:
        messages.warning(request, _("A name that was taken has been given a number."))
    if left_out := [each for each in choices if not (_is_in(each) or each.line.entry.is_total)]:
        text = ngettext("{count} line was left out.", "{count} lines were left out.", len(left_out))
        messages.warning(request, text.format(count=len(left_out)))
    return to_hub(group)
