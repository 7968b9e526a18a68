"""What a room's page shows of the present. It is read from the journal, as an outsider would."""

from typing import Any

from django.utils import timezone

from adminsite.rooms import remote
from adminsite.rooms.models import Room
from adminsite.store import loading
from adminsite.store.models import Heartbeat
from adminsite.times import stopwatch, to_ms
from twisted_server.games import views
from twisted_server.games.state import Board, Match


def describe(room: Room) -> dict[str, Any]:
    stored = loading.load(room)
    state, names = (stored.state, stored.names) if stored else (None, {})
    match = state.match if state else None
    members = state.members if state else {}
    players = [views.player(state, each, names[each], None) for each in members if state]
    service_running = Heartbeat.is_fresh()
    return {
        "service_running": service_running,
        "phase": state.phase if state else "waiting",
        "clock": _clock(match) if match and service_running else None,
        # By seat, so that no Kick button moves under the pointer as the scores change.
        "players": sorted(players, key=lambda player: (player.seat is None, player.seat)),
        "cells": Board.dealt(match.deal).cells_left if match else 0,
        "stock_warning": remote.stock_warning(room) if room.hosted else None,
    }


def _clock(match: Match) -> str:
    now = to_ms(timezone.now())
    if not match.running:
        return f"starts in {stopwatch(max(0, match.starts_at - now))}"
    if match.ends_at is None:
        return f"{stopwatch(match.played_ms(now))} played"
    return f"{stopwatch(max(0, match.ends_at - now))} left"
