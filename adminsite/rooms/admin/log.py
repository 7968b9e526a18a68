from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from adminsite.readonly import ReadOnly
from adminsite.rooms.models import Command


@admin.register(Command)
class CommandAdmin(ReadOnly, admin.ModelAdmin[Command]):
    list_display = ["issued_at", "issued_by", "action", "room", "status", "result"]
    list_display_links = None
    search_fields = ["room", "issued_by"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Command]:
        return Command.objects.exclude(action="refresh")  # edits are in each room's own history
