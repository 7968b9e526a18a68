"""What the admin's first page shows."""

from typing import Any

from django.db.models import Q
from django.urls import reverse

from adminsite.common.modes import SOLO_MODES
from adminsite.config.public_address import public_address
from adminsite.events.upcoming import upcoming_games
from adminsite.rooms.models import Room
from adminsite.store.damage import open_reports
from adminsite.store.models import Heartbeat
from twisted_server.wire.settings import MAIN_ROOM

ROWS = 10


def overview() -> dict[str, Any]:
    in_use = Q(activity__connected__gt=0) | Q(
        hosted=True, activity__phase__in=["countdown", "running"]
    )
    live = Room.objects.filter(in_use, activity__active=True).exclude(mode__in=SOLO_MODES)
    return {
        "service_running": Heartbeat.is_fresh(),
        "damage": open_reports()[:ROWS],
        "damage_count": open_reports().count,
        "public_url": public_address.url(),
        "has_other_addresses": public_address.has_choice(),
        "main": Room.objects.with_code(MAIN_ROOM).first(),
        "live_rooms": live.select_related("activity").order_by("-hosted", "-activity__connected")[
            :ROWS
        ],
        "coming": [
            (
                game,
                reverse(
                    f"admin:events_{game.source._meta.model_name}_change", args=[game.source.pk]
                ),
            )
            for game in upcoming_games()[:ROWS]
        ],
    }
