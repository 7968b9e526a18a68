from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from adminsite.admin.readonly import ReadOnlyMixin
from adminsite.common.labels import stored_text
from adminsite.rooms.models import Command

_EDITS = ["refresh", "refresh_group"]  # those are in each row's own history


@admin.register(Command)
class CommandAdmin(ReadOnlyMixin, admin.ModelAdmin[Command]):
    list_display = ["issued_at", "issued_by", "action", "room", "player", "status", "outcome"]
    list_display_links = None
    search_fields = ["room", "issued_by"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Command]:
        return Command.objects.exclude(action__in=_EDITS)

    @admin.display(description=gettext_lazy("result"), ordering="result")
    def outcome(self, command: Command) -> str:
        return stored_text(command.result)

    @admin.display(description=gettext_lazy("player"))
    def player(self, command: Command) -> int | None:
        player_id: int | None = command.arguments.get("player_id")
        return player_id
