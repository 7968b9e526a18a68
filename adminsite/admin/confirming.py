"""The page that asks before something that cannot be undone."""

from collections.abc import Iterable, Mapping

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def ask_first(
    request: HttpRequest,
    question: str,
    consequences: Iterable[str],
    yes: str,
    back_url: str,
    fields: Mapping[str, object] | None = None,
    ticks: Mapping[str, str] | None = None,
) -> HttpResponse:
    """Answer a GET with this. Its button posts to the same address, as a script may at once.

    `ticks` are the labels of checkboxes, by name. They start ticked.
    """
    context = {
        "title": question,
        "consequences": consequences,
        "ticks": ticks or {},
        "yes": yes,
        "back_url": back_url,
        "fields": [
            (name, value)
            for name, given in (fields or {}).items()
            for value in (given if isinstance(given, list) else [given])
        ],
    }
    return render(request, "admin/confirm.html", admin.site.each_context(request) | context)
