"""Events, checkpoints and saved games as the database holds them."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import TypeVar
from zlib import crc32

import msgspec

from twisted_server.games import events
from twisted_server.games.state import RoomState, SavedGame
from twisted_server.translation import gettext as _

T = TypeVar("T")

# Stored beside every entry and checkpoint. Raise it for a change that defaults cannot bridge,
# and keep reading the older formats here.
FORMAT = 1

_encode = msgspec.json.Encoder().encode
_AnyEvent = reduce(operator.or_, events.ALL)
_decode_events = msgspec.json.Decoder(list[_AnyEvent]).decode  # type: ignore[valid-type]
_decode_state = msgspec.json.Decoder(RoomState).decode
_decode_saved_game = msgspec.json.Decoder(SavedGame).decode

# An object's checksum is its last field, which the first release neither wrote nor reads.
_CHECKSUM_FIELD = b',"checksum":'


class NewerFormat(Exception):
    """The data was written by a later version of Ninefold."""


class Damaged(Exception):
    """The data is not as it was written."""


def dump_events(happened: Sequence[events.Event]) -> str:
    return _encode(happened).decode()


def entry_checksum(position: int, text: str | bytes) -> int:
    """A list of events has no room for one, so it is stored beside them."""
    return crc32(_as_bytes(text), position % 2**32)


def dump_state(state: RoomState) -> str:
    return _dump_object(state)


def dump_saved_game(saved: SavedGame) -> str:
    return _dump_object(saved)


def has_checksum(state_or_saved_game: bytes) -> bool:
    return _CHECKSUM_FIELD in state_or_saved_game


def load_state(format: int, text: str | bytes) -> RoomState:
    return _load_object(_decode_state, format, _as_bytes(text))


def load_saved_game(format: int, text: str | bytes) -> SavedGame:
    return _load_object(_decode_saved_game, format, _as_bytes(text))


def load_events(
    format: int, text: str | bytes, position: int = 0, checksum: int | None = None
) -> list[events.Event]:
    is_intact = None if checksum is None else checksum == entry_checksum(position, text)
    return _load(_decode_events, format, _as_bytes(text), is_intact)


def rebuild(format: int, checkpoint: str, entries: Iterable[tuple[int, str]]) -> RoomState:
    """Apply journal entries, each a format and its text, to the checkpoint before them."""
    state = load_state(format, checkpoint)
    for entry in entries:
        for event in load_events(*entry):
            event.apply(state)
    return state


def check_format(format: int) -> None:
    if format > FORMAT:
        problem = _("The journal has format %(format)d, from a newer version of Ninefold.")
        raise NewerFormat(problem % {"format": format})


def _dump_object(value: msgspec.Struct) -> str:
    fields = _encode(value)[:-1]
    return (fields + _CHECKSUM_FIELD + _ending_for(fields)).decode()


def _load_object(decode: Callable[[bytes], T], format: int, data: bytes) -> T:
    fields, found, ending = data.rpartition(_CHECKSUM_FIELD)
    return _load(decode, format, data, ending == _ending_for(fields) if found else None)


def _ending_for(fields: bytes) -> bytes:
    return b"%d}" % crc32(fields)


def _load(decode: Callable[[bytes], T], format: int, data: bytes, is_intact: bool | None) -> T:
    """`is_intact` is None for data without a checksum."""
    check_format(format)
    if is_intact is False:
        raise Damaged
    try:
        return decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        # A later version may add an event, or a value, without raising the format.
        if is_intact and isinstance(error, msgspec.ValidationError):
            raise NewerFormat(_("This was stored by a newer version of Ninefold.")) from error
        raise Damaged from error


def _as_bytes(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text
