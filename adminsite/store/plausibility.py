"""For rows without a checksum: a changed digit can leave settings that no client can be sent."""

from collections.abc import Iterable

import msgspec

from twisted_server.games import events
from twisted_server.games.settings import Settings
from twisted_server.games.state import RoomState
from twisted_server.wire import settings as wire


def is_plausible(state: RoomState) -> bool:
    return _is_in_bounds(state.settings) and _is_in_bounds(state.settings_in_force)


def are_plausible(happened: Iterable[events.Event]) -> bool:
    return all(
        _is_in_bounds(each.settings if isinstance(each, events.Configured) else each.deal.settings)
        for each in happened
        if isinstance(each, events.Configured | events.CountdownBegan)
    )


def _is_in_bounds(settings: Settings) -> bool:
    try:
        msgspec.convert(msgspec.to_builtins(settings), wire.Settings)
    except msgspec.ValidationError:
        return False
    return True
