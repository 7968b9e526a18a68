"""The page that starts a stress test, and its report."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import AdminForm
from django.core.exceptions import PermissionDenied
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from adminsite.admin.narrowing import for_host
from adminsite.admin.record_pages import RecordAdmin
from adminsite.admin.stress.figures import figures
from adminsite.admin.stress.forms import StressTestForm
from adminsite.admin.visibility import may_see
from adminsite.store.models import Activity
from adminsite.stress import running
from adminsite.stress.models import StressTest
from adminsite.stress.target import own_urls


@admin.register(StressTest)
class StressTestAdmin(RecordAdmin[StressTest]):
    list_display = ["test", "outcome"]
    ordering = ["-pk"]

    @admin.display(description=gettext_lazy("outcome"))
    def outcome(self, test: StressTest) -> str:
        return test.outcome

    @admin.display(description=gettext_lazy("test"))
    def test(self, test: StressTest) -> str:
        """With its date, which in a column of its own would leave a phone no room."""
        started = date_format(localtime(test.started_at), _("j M Y, H:i"))
        return f"{started} ({test})"

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("stress.add_stresstest")

    def get_urls(self) -> list[URLPattern]:
        stop = self.admin_site.admin_view(require_POST(self.stop_view))
        return [path("<int:test_id>/stop/", stop, name="stress_stop"), *super().get_urls()]

    def record_context(self, request: HttpRequest, record: StressTest) -> dict[str, Any]:
        return figures(record.report) if record.report and record.report["moves"] else {}

    def add_view(self, request: Any, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """Replaces Django's view, which would start the process inside a transaction."""
        self._check_may_run(request)
        form_class = for_host(StressTestForm, request.user)
        form = form_class(request.POST if request.method == "POST" else None)
        if form.is_valid():
            form.instance.started_by = request.user
            if running.start(form.instance):
                form.instance.shared_with.set(form.cleaned_data.get("shared_with", []))
                return _report_page(form.instance)
        if (other := _under_way()) and not may_see(request.user, other):
            text = _("Another host's test is under way, and only one runs at a time.")
            messages.warning(request, text)
            return redirect("admin:stress_stresstest_changelist")
        if other:
            messages.warning(request, _("This test is under way, and only one runs at a time."))
            return _report_page(other)
        context = self.admin_site.each_context(request) | {
            "title": _("Run a stress test"),
            "reachable": bool(own_urls()),
            "connected": Activity.objects.aggregate(all=Sum("connected"))["all"],
            "adminform": AdminForm(form, [(None, {"fields": list(form.fields)})], {}),
        }
        return render(request, "admin/stress/stresstest/new.html", context)

    def stop_view(self, request: HttpRequest, test_id: int) -> HttpResponse:
        self._check_may_run(request)
        test = get_object_or_404(StressTest, pk=test_id)
        StressTest.objects.filter(pk=test.pk).update(stop_asked=True)
        return _report_page(test)

    def _check_may_run(self, request: HttpRequest) -> None:
        if not self.has_add_permission(request):
            raise PermissionDenied


def _under_way() -> StressTest | None:
    test = StressTest.objects.filter(status=StressTest.Status.RUNNING).first()
    return test if test and test.under_way else None


def _report_page(test: StressTest) -> HttpResponse:
    return redirect("admin:stress_stresstest_change", test.pk)
