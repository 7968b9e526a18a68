"""The forms that are stored or sent between nodes, and how the installed Ninefold codes each.

Only this file knows internal names. The recorder runs it in a release's own environment, and the
tests in today's.
"""

import dataclasses
import inspect
from collections.abc import Callable
from types import UnionType
from typing import NamedTuple, get_args, get_type_hints

import msgspec

from twisted_server.cluster import exchange, notes
from twisted_server.games import events, stored
from twisted_server.wire import messages, requests


class Form(NamedTuple):
    type: type
    dump: Callable  # from a value to its text
    load: Callable  # from a format number and a text to the value
    parse: Callable  # from a text to plain lists and dicts


def all_forms():
    """By name. An event or a note is named by its tag, which outlasts its class's name."""
    unions = [each for each in vars(notes).values() if isinstance(each, UnionType)]
    note_types = {_tag(note): note for union in unions for note in get_args(union)}
    # The first release called a saved game a position.
    dump_saved_game = getattr(stored, "dump_saved_game", None) or stored.dump_position
    load_saved_game = getattr(stored, "load_saved_game", None) or stored.load_position
    return {
        **{f"event {_tag(event)}": _event_form(event) for event in events.ALL},
        **{f"note {tag}": _node_form(note) for tag, note in note_types.items()},
        "envelope": _node_form(exchange.Envelope[note_types["Ping"] | note_types["Close"]]),
        "checkpoint": _stored_form(stored.dump_state, _load_checkpoint),
        "saved game": _stored_form(dump_saved_game, load_saved_game),
    }


def current_format():
    return stored.FORMAT


def protocol_types():
    return set(map(_tag, requests.ALL)), set(map(_tag, messages.ALL))


def meaning(value):
    """The value as JSON in which every field has its name, also those that are coded by position.

    A struct's field may be renamed if it keeps its old name with `msgspec.field(name=...)`.
    """
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.fields(value)
        return {each.encode_name: meaning(getattr(value, each.name)) for each in fields}
    if dataclasses.is_dataclass(value):
        return {each.name: meaning(getattr(value, each.name)) for each in dataclasses.fields(value)}
    if hasattr(value, "_asdict"):
        return meaning(value._asdict())
    if isinstance(value, dict):
        return {str(key): meaning(each) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(value)
    if isinstance(value, list | tuple):
        return [meaning(each) for each in value]
    return value.decode() if isinstance(value, bytes) else value


def _tag(struct):
    return struct.__struct_config__.tag


def _event_form(event):
    return Form(
        event,
        lambda value: stored.dump_events([value]),
        lambda format, text: stored.load_events(format, text)[0],
        msgspec.json.decode,
    )


def _node_form(type):
    return Form(
        type,
        lambda value: msgspec.msgpack.encode(value).hex(),
        lambda format, text: msgspec.msgpack.decode(bytes.fromhex(text), type=type),
        lambda text: msgspec.msgpack.decode(bytes.fromhex(text)),
    )


def _stored_form(dump, load):
    parameter = next(iter(inspect.signature(dump).parameters))
    return Form(get_type_hints(dump)[parameter], dump, load, msgspec.json.decode)


def _load_checkpoint(format, text):
    return stored.rebuild(format, text, [])
