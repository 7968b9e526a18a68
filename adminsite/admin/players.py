from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from adminsite.admin.record_pages import RecordAdmin
from adminsite.history import records
from adminsite.players.models import Player
from adminsite.rooms import service_commands
from adminsite.upkeep.player_deletion import delete_player
from twisted_server.wire.errors import Refusal
from twisted_server.wire.names import LONGEST_NAME, clean_name

MAY_RENAME = "players.change_player"


class NameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("New name"), max_length=LONGEST_NAME)

    def clean_name(self) -> str:
        try:
            return clean_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


@admin.register(Player)
class PlayerAdmin(RecordAdmin[Player]):
    list_display = ["name", "id", "bot", "last_room", "last_seen"]
    list_filter = ["bot"]
    ordering = ["-id"]
    search_fields = ["name"]

    def record_context(self, request: HttpRequest, record: Player) -> dict[str, Any]:
        context: dict[str, Any] = {"may_delete": self.has_delete_permission(request)}
        if request.user.has_perm(MAY_RENAME) and not record.is_deleted:
            context["name_form"] = NameForm()
        if request.user.has_perm("history.view_match"):
            context |= {
                "played": record.standings.count(),
                "latest": records.latest_standings(record),
                "best_times": records.best_times(record),
            }
        return context

    def get_urls(self) -> list[URLPattern]:
        rename, free = (
            self.admin_site.admin_view(require_POST(view)) for view in (self.rename, self.free_name)
        )
        return [
            path("<int:player_id>/rename/", rename, name="players_player_rename"),
            path("<int:player_id>/free-name/", free, name="players_player_free_name"),
            *super().get_urls(),
        ]

    def rename(self, request: HttpRequest, player_id: int) -> HttpResponse:
        player, form = _to_be_renamed(request, player_id), NameForm(request.POST)
        if not form.is_valid():
            context = self.record_context(request, player) | {"name_form": form}
            return self.page(request, player, "record", context)
        Player.rename_as_host(player_id, name := form.cleaned_data["name"])
        return _name_changed(
            request, player, _("The player is now called {name}.").format(name=name)
        )

    def free_name(self, request: HttpRequest, player_id: int) -> HttpResponse:
        player = _to_be_renamed(request, player_id)
        Player.objects.filter(pk=player_id).update(renamed_from="")
        text = _("{name} may choose their own name again.").format(name=player.name)
        return _name_changed(request, player, text)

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


def _to_be_renamed(request: HttpRequest, player_id: int) -> Player:
    if not request.user.has_perm(MAY_RENAME):
        raise PermissionDenied
    if (player := get_object_or_404(Player, pk=player_id)).is_deleted:
        raise Http404
    return player


def _name_changed(request: HttpRequest, player: Player, text: str) -> HttpResponse:
    service_commands.refresh_name(player.pk, request.user.get_username())
    messages.success(request, text)
    return redirect("admin:players_player_change", player.pk)
