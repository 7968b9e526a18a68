"""A task's own page, and what that asks for. Not even an admin sees another's task."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from adminsite.admin.refusals import in_admin
from adminsite.admin.site import site
from adminsite.admin.tasks import waiting
from adminsite.tasks import queue
from adminsite.tasks.delivery import deliver
from adminsite.tasks.keeper import keeper
from adminsite.tasks.models import Lane, State, Task


def task_page(request: HttpRequest, task_id: str) -> HttpResponseBase:
    if (task := _own(request, task_id)) is None:
        return _gone(request)
    if task.state == State.DONE and task.outcome and not _has_file(task):
        if "Location" not in task.outcome.headers:
            return deliver(request, task)  # a refusal
        queue.note_fetched(task)
        return waiting.follow(request, task.outcome)
    if task.state == State.FAILED:
        queue.note_fetched(task)  # so that the first page stops telling of it
    queue.keep(task)
    return waiting.progress_page(request, task)


def state(request: HttpRequest, task_id: str) -> HttpResponse:
    """`tasks.js` asks for this while its page is open, which keeps the task going."""
    if (task := _own(request, task_id)) is None:
        return JsonResponse({"state": "gone"}, status=404)
    queue.keep(task, queue.WHILE_HIDDEN if "hidden" in request.GET else queue.WHILE_WATCHED)
    told = {"state": task.state, "progress": task.progress, "text": waiting.status_text(task)}
    return JsonResponse(told | {"hasFile": _has_file(task)})


def file(request: HttpRequest, task_id: str) -> HttpResponseBase:
    task = _own(request, task_id)
    return deliver(request, task) if task and _has_file(task) else _gone(request)


@require_POST
def cancel(request: HttpRequest, task_id: str) -> HttpResponse:
    if (task := _own(request, task_id)) is None or task.lane == Lane.DELETION:
        return _gone(request)
    queue.drop(Task.objects.filter(pk=task.pk))
    keeper.wake()
    messages.info(request, _("It was cancelled."))
    return redirect(task.back_url)


def _own(request: HttpRequest, task_id: str) -> Task | None:
    return queue.wanted().filter(owner=request.user.pk, pk=task_id).first()


def _has_file(task: Task) -> bool:
    is_made = task.lane == Lane.FILE and task.state == State.DONE
    return is_made and task.outcome is not None and task.outcome.status == 200


def _gone(request: HttpRequest) -> HttpResponse:
    back_url = in_admin(request.GET.get("back", "")) or reverse("admin:index")
    if request.GET.get("lane") == Lane.DELETION:
        title, text = _("The deletion has ended"), _("Go back to see what is left.")
    else:
        title = _("This file or page is no longer kept")
        text = _(
            "The server keeps a file only for a few minutes, and stops making one when its page "
            "is left or someone's data is deleted. Ask for it again."
        )
    context = {"title": title, "text": text, "back_url": back_url}
    return render(
        request, "admin/tasks/gone.html", site.each_context(request) | context, status=404
    )


site.add_page("tasks/<slug:task_id>/", task_page, "task")
site.add_page("tasks/<slug:task_id>/state/", state, "task_state")
site.add_page("tasks/<slug:task_id>/file/", file, "task_file")
site.add_page("tasks/<slug:task_id>/cancel/", cancel, "task_cancel")
