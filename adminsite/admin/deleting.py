"""Deleting the selected rows of any list."""

from typing import Any

from django.contrib import admin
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
    if (count := rows.count()) <= MOST_AT_ONCE:
        return actions.delete_selected(page, request, rows)
    text = _("You have selected {count}, and up to {most} can be deleted at once. Select fewer.")
    page.message_user(
        request, text.format(count=grouped(count), most=grouped(MOST_AT_ONCE)), "error"
    )
    return None
