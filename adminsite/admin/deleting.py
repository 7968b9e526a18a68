"""Deleting the selected rows of any list."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin import actions
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from adminsite.common.labels import grouped

MOST_AT_ONCE = 10_000  # the confirmation has a field for each: see DATA_UPLOAD_MAX_NUMBER_FIELDS


@admin.action(
    permissions=["delete"], description=gettext_lazy("Delete selected %(verbose_name_plural)s")
)
def delete_selected(page: admin.ModelAdmin[Any], request: HttpRequest, rows: QuerySet[Any]) -> Any:
    return None if refuse_too_many(request, rows) else actions.delete_selected(page, request, rows)


def refuse_too_many(request: HttpRequest, rows: QuerySet[Any]) -> bool:
    """Returns whether it has told the host so."""
    if (count := rows.count()) <= MOST_AT_ONCE:
        return False
    text = _("You have selected {count}, and up to {most} can be deleted at once. Select fewer.")
    messages.error(request, text.format(count=grouped(count), most=grouped(MOST_AT_ONCE)))
    return True
