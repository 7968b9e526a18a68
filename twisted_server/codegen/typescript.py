"""The protocol's schema as TypeScript declarations, against which `tsc` checks the browser game.

What the server sends is in the namespace `Wire`, and what a client sends is in `Wire.Client`.
The server serves the game itself, so a string that may gain values is typed as those of today.
"""

import json
from collections.abc import Iterable, Iterator
from textwrap import indent
from typing import Any

from twisted_server.codegen import schema
from twisted_server.codegen.schema import CLIENT, DEFINITIONS, SERVER, Schema

_HEADER = """\
// Generated from twisted_server/wire by `python -m twisted_server.codegen`. Do not edit.

/** The messages of docs/protocol.md. This file is only for `tsc`, and is never served. */
"""
_SCALARS = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def render() -> str:
    definitions: dict[str, Schema] = schema.build()["$defs"]
    value_sets = {each["title"]: each["examples"] for each in _value_sets_in(definitions)}
    server = [
        *(_union(name, map(json.dumps, value_sets[name])) for name in sorted(value_sets)),
        *_objects(definitions, SERVER),
    ]
    unions = [
        _union(name, map(_type, definitions[name]["oneOf"]))
        for name in ("ServerMessage", "ClientMessage")
    ]
    client = _block("namespace Client", _objects(definitions, CLIENT))
    return _HEADER + _block("declare namespace Wire", [*server, client, *unions]) + "\n"


def _objects(definitions: dict[str, Schema], prefix: str) -> Iterator[str]:
    for name, definition in definitions.items():
        if not name.startswith(prefix):
            continue
        if "description" in definition:
            yield f"/** {' '.join(definition['description'].split())} */"
        fields = (
            _field(key, field, key in definition["required"], is_from_server=prefix == SERVER)
            for key, field in definition["properties"].items()
        )
        yield _block(f"type {name.removeprefix(prefix)} =", fields) + ";"


def _field(key: str, field: Schema, is_required: bool, is_from_server: bool) -> str:
    if is_required:
        return f"{key}: {_type(field)};"
    # The server leaves out an optional field that has its default, so it never sends that null.
    if is_from_server and field.get("default", ...) is None:
        return f"{key}?: {_type(field).removesuffix(' | null')};"
    return f"{key}?: {_type(field)};"


def _type(node: Schema) -> str:
    match node:
        case {"$ref": str(target)}:
            return target.removeprefix(DEFINITIONS).removeprefix(SERVER).replace(CLIENT, "Client.")
        case {"title": str(name), "examples": _}:
            return name
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": options}:
            return " | ".join(sorted(map(_type, options), key=lambda option: option == "null"))
        case {"type": "array", "prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"type": "array"}:
            item = _type(node.get("items", {}))
            return f"({item})[]" if " | " in item else f"{item}[]"
        case {"type": "object"}:
            return f"Record<string, {_type(node.get('additionalProperties', {}))}>"
        case {"type": "null"}:
            return "null"
        case {"type": name}:
            return _SCALARS[name]
    return "unknown"


def _value_sets_in(node: Any) -> Iterator[Schema]:
    """The strings that `messages.known_values` describes, at any depth."""
    match node:
        case {"type": "string", "title": str(), "examples": list()}:
            yield node
        case dict() | list():
            for child in node.values() if isinstance(node, dict) else node:
                yield from _value_sets_in(child)


def _union(name: str, options: Iterable[str]) -> str:
    return f"type {name} =" + "".join(f"\n  | {option}" for option in options) + ";"


def _block(opening: str, lines: Iterable[str]) -> str:
    return opening + " {\n" + indent("\n".join(lines), "  ") + "\n}"
