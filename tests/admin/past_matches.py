"""A group's past matches, written straight into the history."""

from datetime import UTC, datetime, timedelta
from itertools import count

import msgspec

from adminsite.history.models import Match, Standing
from twisted_server.games.modes import MODES

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)
EASY = {"kind": "9x9", "difficulty": "easy", "variant": "classic", "cells_dealt": 40}
_ids = count(1_000_000)


def took(minutes, **more):
    return {"time_ms": round(minutes * 60_000), "played_ms": round(minutes * 60_000), **more}


def left(cells_left, minutes=10, **more):
    return {"cells_left": cells_left, "played_ms": minutes * 60_000, **more}


def unsaved_match(group, at, results, mode="race", room=None, **settings):
    """`results` has some of a standing's columns for each member, best first."""
    match = Match(
        id=next(_ids),
        group=group,
        owner_id=group.owner_id,
        room=room or group.code,
        mode=mode,
        reason="solved",
        started_at=at,
        ended_at=at + timedelta(minutes=10),
        settings=msgspec.to_builtins(MODES[mode].settings({"end_on": "all"} | settings)),
        journal_room_id=0,
        journal_position=0,
    )
    usual = EASY | {"cells_left": 0, "mistakes": 0}
    return match, [
        Standing(match=match, player=each.player, name=each.player.name, rank=rank, **usual | own)
        for rank, (each, own) in enumerate(results.items(), 1)
    ]


def play(group, when, results, **how):
    """`when` is in UTC, as in "2027-01-04 09:00"."""
    at = datetime.fromisoformat(when).replace(tzinfo=UTC)
    match, standings = unsaved_match(group, at, results, **how)
    match.save()
    Standing.objects.bulk_create(standings)
    return match
