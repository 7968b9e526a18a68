from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from adminsite.admin.record_pages import RecordAdmin
from adminsite.history import records
from adminsite.players.models import Player
from adminsite.upkeep.player_deletion import delete_player


@admin.register(Player)
class PlayerAdmin(RecordAdmin[Player]):
    list_display = ["name", "id", "bot", "last_room", "last_seen"]
    list_filter = ["bot"]
    ordering = ["-id"]
    search_fields = ["name"]

    def record_context(self, request: HttpRequest, record: Player) -> dict[str, Any]:
        context: dict[str, Any] = {"may_delete": self.has_delete_permission(request)}
        if request.user.has_perm("history.view_match"):
            context |= {
                "played": record.standings.count(),
                "latest": records.latest_standings(record),
                "best_times": records.best_times(record),
            }
        return context

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("players.delete_player")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would refuse because of their matches, but those are kept, without the name."""
        players = [f"{player.name} (#{player.pk})" for player in objs]
        return players, {self.opts.verbose_name_plural: len(players)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        delete_player(obj, request.user.get_username())

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[Player]) -> None:
        for player in queryset:
            self.delete_model(request, player)
