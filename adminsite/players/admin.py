from django.contrib import admin

from adminsite.players.models import Player
from adminsite.readonly import ReadOnly


@admin.register(Player)
class PlayerAdmin(ReadOnly, admin.ModelAdmin[Player]):
    list_display = ["name", "id", "bot", "last_room", "last_seen"]
    list_filter = ["bot"]
    ordering = ["-id"]
    search_fields = ["name"]
