"""What a host gets in place of an answer that a task has yet to make."""

from urllib.parse import urlencode

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from adminsite.admin import host_zone
from adminsite.tasks.delivery import deliver
from adminsite.tasks.keeper import keeper
from adminsite.tasks.models import Lane, Outcome, State, Task

RETRY_AFTER_S = 30


def wait_for(request: HttpRequest, task: Task) -> HttpResponseBase:
    keeper.wake()
    if not _runs_scripts(request):
        return deliver(request, task)
    if task.lane != Lane.PAGE:
        return redirect(f"{reverse('admin:task', args=[task.pk])}?{_query(task)}")
    # A page stays at its own address, for the sake of its links, and of Back and Reload.
    if task.state != State.DONE:
        return progress_page(request, task)
    return deliver(request, task)


def progress_page(request: HttpRequest, task: Task) -> HttpResponse:
    context = {"title": task.title, "task": task, "status_text": status_text(task)}
    context["query"] = _query(task)
    return render(request, "admin/tasks/task.html", admin.site.each_context(request) | context)


def status_text(task: Task) -> str:
    if task.state == State.WAITING and not task.progress:
        return _("Waiting for its turn.")
    if not task.progress:
        return _("Working on it.")
    return _("{percent} done").format(percent=f"{task.progress:.0%}")


def follow(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    """For an outcome that is a redirect."""
    for level, html in outcome.notices:
        messages.add_message(request, level, mark_safe(html))
    return HttpResponseRedirect(outcome.headers["Location"])


def refuse_as_full(request: HttpRequest, back_url: str) -> HttpResponse:
    text = _("Too much is waiting to be done already, so this was not started. Try again later.")
    if not _runs_scripts(request):
        headers = {"Content-Type": "text/plain; charset=utf-8", "Retry-After": str(RETRY_AFTER_S)}
        return HttpResponse(text + "\n", status=503, headers=headers)
    messages.error(request, text)
    return redirect(back_url)


def _query(task: Task) -> str:
    """What the task's page needs even after the task has gone."""
    return urlencode({"back": task.back_url, "lane": task.lane})


def _runs_scripts(request: HttpRequest) -> bool:
    """A browser that can follow progress. Only the admin's JavaScript sets this cookie."""
    return host_zone.COOKIE in request.COOKIES and "text/html" in request.headers.get("Accept", "")
