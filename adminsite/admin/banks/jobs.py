"""The Import and Generate pages, and the reports that they lead to."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import AdminForm
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from adminsite.admin.banks.forms import FillForm, GenerateForm, ImportForm
from adminsite.admin.narrowing import for_host
from adminsite.admin.readonly import ReadOnlyMixin
from adminsite.admin.visibility import visible_to
from adminsite.banks import jobs
from adminsite.banks.models import Bank, Job
from adminsite.banks.naming import bank_labels
from adminsite.common.labels import grouped, puzzle_sort


@admin.register(Job)
class JobAdmin(ReadOnlyMixin, admin.ModelAdmin[Job]):
    list_display = ["title", "into", "started_at", "outcome"]
    list_select_related = ["bank"]
    fields = ["title"]

    @admin.display(description=gettext_lazy("bank"), ordering="bank")
    def into(self, job: Job) -> str:
        return job.bank_name

    @admin.display(description=gettext_lazy("outcome"))
    def outcome(self, job: Job) -> str:
        if job.interrupted:
            return _("Interrupted")
        return job.summary or _("{percent} done").format(percent=f"{job.progress:.0%}")

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("import/", guarded(self.import_view), name="banks_import"),
            path("generate/", guarded(self.generate_view), name="banks_generate"),
            path("<int:job_id>/again/", guarded(require_POST(self.again_view)), name="banks_again"),
            *super().get_urls(),
        ]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        form = self._form(request, ImportForm)
        if not form.is_valid():
            return self._page(request, form, _("Import puzzles"), _("Import"))
        file = form.cleaned_data["file"]
        title = (
            _("Import of {name}").format(name=file.name) if file else _("Import of pasted puzzles")
        )
        order = {"variant": variant} if (variant := form.cleaned_data["variant"]) else {}
        job = self._create(request, form, Job.Task.IMPORT, title, **order)
        with jobs.upload_path(job).open("wb") as copy:
            copy.writelines(file.chunks() if file else [form.cleaned_data["text"].encode()])
        return self._launch(job)

    def generate_view(self, request: HttpRequest) -> HttpResponse:
        form = self._form(request, GenerateForm)
        if not form.is_valid():
            return self._page(request, form, _("Generate puzzles"), _("Generate"))
        order = {
            name: form.cleaned_data[name] for name in ("count", "kind", "variant", "difficulty")
        }
        sort = puzzle_sort(order["difficulty"], order["kind"], order["variant"])
        title = _("Generation of {count} {sort}").format(count=grouped(order["count"]), sort=sort)
        return self._launch(self._create(request, form, Job.Task.GENERATE, title, **order))

    def again_view(self, request: HttpRequest, job_id: int) -> HttpResponse:
        _check_may_fill(request)
        job = get_object_or_404(Job, pk=job_id)
        unchanged = Job.objects.filter(pk=job.pk, heard_at=job.heard_at)
        if job.interrupted and unchanged.update(heard_at=timezone.now(), progress=0):
            return self._launch(job)
        return redirect("admin:banks_job_change", job.pk)

    def _form(self, request: HttpRequest, form_class: type[FillForm]) -> FillForm:
        _check_may_fill(request)
        form_class = for_host(form_class, request.user)
        if request.method == "POST":
            return form_class(request.POST, request.FILES)
        return form_class(initial={"bank": request.GET.get("bank")})

    def _page(self, request: HttpRequest, form: Any, title: str, verb: str) -> HttpResponse:
        banks = visible_to(request.user, Bank.objects.filter(is_starter=False))
        context = {
            **self.admin_site.each_context(request),
            "title": title,
            "verb": verb,
            "adminform": AdminForm(form, [(None, {"fields": list(form.fields)})], {}),
            "bank_names": bank_labels(banks, request.user.pk).values(),
        }
        return render(request, "admin/banks/job/new.html", context)

    def _create(self, request: Any, form: FillForm, task: str, title: str, **order: Any) -> Job:
        bank: Bank = form.cleaned_data["bank"]
        target = {"bank": bank} if bank.pk else {"new_bank_name": bank.name}
        return Job.objects.create(
            task=task,
            title=title,
            arguments=order,
            started_by=request.user,
            owner=request.user,
            **target,
        )

    def _launch(self, job: Job) -> HttpResponse:
        jobs.launch(job)
        return redirect("admin:banks_job_change", job.pk)


def _check_may_fill(request: HttpRequest) -> None:
    if not request.user.has_perms(["banks.add_bank", "banks.add_puzzle"]):
        raise PermissionDenied
