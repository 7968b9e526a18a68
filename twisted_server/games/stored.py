"""Events, checkpoints and saved games as the database holds them."""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce

import msgspec

from twisted_server.games import events
from twisted_server.games.state import RoomState, SavedGame
from twisted_server.translation import gettext as _

# Stored beside every entry and checkpoint. Raise it for a change that defaults cannot bridge,
# and keep reading the older formats here.
FORMAT = 1

_encode = msgspec.json.Encoder().encode
_AnyEvent = reduce(operator.or_, events.ALL)
_decode_events = msgspec.json.Decoder(list[_AnyEvent]).decode  # type: ignore[valid-type]
_decode_state = msgspec.json.Decoder(RoomState).decode


class NewerFormat(Exception):
    """The data was written by a later version of Ninefold."""


def dump_events(happened: Sequence[events.Event]) -> str:
    return _encode(happened).decode()


def dump_state(state: RoomState) -> str:
    return _encode(state).decode()


def dump_saved_game(saved: SavedGame) -> str:
    return _encode(saved).decode()


def load_saved_game(format: int, text: str) -> SavedGame:
    check_format(format)
    return msgspec.json.decode(text, type=SavedGame)


def load_events(format: int, text: str) -> list[events.Event]:
    check_format(format)
    return _decode_events(text)


def rebuild(format: int, checkpoint: str, entries: Iterable[tuple[int, str]]) -> RoomState:
    """Apply journal entries, each a format and its text, to the checkpoint before them."""
    check_format(format)
    state = _decode_state(checkpoint)
    for entry in entries:
        for event in load_events(*entry):
            event.apply(state)
    return state


def check_format(format: int) -> None:
    if format > FORMAT:
        problem = _("The journal has format %(format)d, from a newer version of Ninefold.")
        raise NewerFormat(problem % {"format": format})
