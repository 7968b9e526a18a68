"""Keeps players' names out of Django's log of changes, where erasure would have to find them."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest

from adminsite.groups.models import Member
from adminsite.players.models import Player


class _Numbered:
    """Stands in for a row, with all that `LogEntry` asks of one."""

    def __init__(self, row: Player | Member) -> None:
        self.pk, self._meta = row.pk, row._meta

    def __str__(self) -> str:
        return f"{self._meta.object_name} #{self.pk}"


def _nameless(row: Any) -> Any:
    return _Numbered(row) if isinstance(row, Player | Member) else row


class LogsPlayersByNumber(admin.ModelAdmin[Any]):
    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> LogEntry:
        return super().log_addition(request, _nameless(obj), message)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> LogEntry:
        return super().log_change(request, _nameless(obj), message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        rows: Any = [_nameless(row) for row in queryset]
        return super().log_deletions(request, rows)
