from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponseBase

from adminsite.downloads import download
from adminsite.history import export
from adminsite.history.models import Match, Standing
from adminsite.readonly import ReadOnly


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    list_display = ["__str__", "started_at", "winner_name", "players", "reason", "bank_name"]
    list_filter = ["started_at", "mode", "reason"]
    search_fields = ["room"]
    search_help_text = "By the room's code."
    ordering = ["-id"]
    fields = ["room"]
    actions = ["export_csv", "export_json"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        standings = Standing.objects.filter(match=OuterRef("pk")).order_by()
        return Match.objects.annotate(
            winner_name=Subquery(standings.filter(player=OuterRef("winner")).values("name")),
            players=Subquery(standings.values("match").annotate(n=Count("pk")).values("n")),
        )

    @admin.display(description="winner")
    def winner_name(self, match: Any) -> str | None:
        name: str | None = match.winner_name
        return name

    @admin.display()
    def players(self, match: Any) -> int:
        return int(match.players or 0)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        match = context["original"]
        standings = match.standings.select_related("player")
        context |= {"title": str(match), "subtitle": None, "standings": standings}
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(description="Download selected matches as CSV", permissions=["view"])
    def export_csv(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponseBase:
        return download(export.as_csv(matches), "matches", "csv")

    @admin.action(description="Download selected matches as JSON", permissions=["view"])
    def export_json(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponseBase:
        return download(export.as_json(matches), "matches", "json")
