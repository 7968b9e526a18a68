from itertools import islice
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.forms import modelform_factory
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from adminsite.admin.editing import LockRowMixin
from adminsite.admin.events.choices import PlanAdmin, PlannedGameFields
from adminsite.admin.events.forms import LATEST_YEAR, TIMING, ScheduleForm
from adminsite.admin.events.watching import ShowsProblems
from adminsite.admin.narrowing import for_host
from adminsite.common.times import local_text
from adminsite.events.models import Schedule

RUNS_SHOWN = 5
_WHEN = ["repeat", "weekdays", "day", "time", "time_zone"]


@admin.register(Schedule)
class ScheduleAdmin(ShowsProblems, PlannedGameFields, LockRowMixin, PlanAdmin):
    form = ScheduleForm
    list_display = ["name", "in_room", "repeat", "next_game", "enabled"]
    readonly_fields = ["next_runs", "past_runs"]
    fieldsets = [
        (None, {"fields": ["name", "room", "enabled"]}),
        (gettext_lazy("When"), {"fields": [*_WHEN, "next_runs"]}),
        (
            gettext_lazy("The game"),
            {"fields": ["preset", "bank", "min_players", "stand_ins", "past_runs"]},
        ),
    ]

    class Media:
        js = ["ninefold/preview.js"]

    @admin.display(
        description=gettext_lazy("next game"), ordering=F("next_run").asc(nulls_first=True)
    )
    def next_game(self, schedule: Schedule) -> str | None:
        return local_text(schedule.next_run, schedule.time_zone) if schedule.next_run else None

    @admin.display(description=gettext_lazy("next runs"))
    def next_runs(self, schedule: Schedule) -> str:
        url = reverse("admin:events_schedule_preview")
        runs = _preview(schedule) if schedule.pk else _("Choose a date and a time.")
        return format_html('<div data-preview="{}" aria-live="polite">{}</div>', url, runs)

    @admin.display(description=gettext_lazy("past runs"))
    def past_runs(self, schedule: Schedule) -> str:
        runs = schedule.runs.all()[: 2 * RUNS_SHOWN] if schedule.pk else []
        lines = ((local_text(run.due_at, schedule.time_zone), run) for run in runs)
        return format_html_join("", "{}: {}<br>", lines) or _("None yet.")

    def save_model(self, request: HttpRequest, obj: Schedule, form: Any, change: bool) -> None:
        if TIMING & set(form.changed_data):  # a new time counts from now on, and catches nothing up
            obj.done_until = max(obj.done_until, timezone.now())
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        note = _("{schedule}. Its matches stay in the history.")
        notes = [note.format(schedule=each) for each in objs]
        return notes, {self.opts.verbose_name_plural: len(notes)}, set(), []

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.preview_view)
        return [path("preview/", view, name="events_schedule_preview"), *super().get_urls()]

    def preview_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        form_class = for_host(modelform_factory(Schedule, ScheduleForm, _WHEN), request.user)
        fields = form_class(request.GET)
        fields.clean = lambda: None  # type: ignore[method-assign]
        if not fields.is_valid() or not 2000 <= fields.instance.day.year <= LATEST_YEAR:
            return HttpResponse(_("Choose a date and a time."))
        return HttpResponse(_preview(fields.instance))


def _preview(schedule: Schedule) -> str:
    runs = islice(schedule.runs_after(timezone.now()), RUNS_SHOWN)
    lines = ((local_text(run, schedule.time_zone),) for run in runs)
    return format_html_join("", "{}<br>", lines) or _("None.")
