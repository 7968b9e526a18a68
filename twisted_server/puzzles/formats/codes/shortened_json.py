"""SudokuPad's shortened JSON: bare and abbreviated keys, single quotes, and nothing for `{}`."""

import json
import re
from typing import Any

_KEYS = {
    "a": "arrows",
    "c": "color",
    "c1": "borderColor",
    "c2": "backgroundColor",
    "ca": "cages",
    "ce": "cells",
    "cs": "cellSize",
    "ct": "center",
    "d": "duration",
    "fs": "fontSize",
    "h": "height",
    "hl": "headLength",
    "l": "lines",
    "o": "overlays",
    "r": "rounded",
    "re": "regions",
    "t": "title",
    "te": "text",
    "th": "thickness",
    "u": "underlays",
    "v": "value",
    "vd": "videos",
    "w": "width",
    "wp": "wayPoints",
}
_WORDS = {"t": True, "true": True, "f": False, "false": False, "null": None}
_TOKEN = re.compile(
    r"""\s*+('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[\[\]{}:,]|[^\s\[\]{}:,'"]+)""", re.DOTALL
)
_QUOTE_OR_ESCAPE = re.compile(r'\\.|"', re.DOTALL)
_INTEGER = re.compile(r"-?(?:0|[1-9][0-9]*)")


def parse(text: str) -> Any:
    """Raises `ValueError`. What is neither a word nor an integer, such as a colour, stays text."""
    tokens, at, end = [], 0, len(text.rstrip())
    while at < end:
        if not (found := _TOKEN.match(text, at)):
            raise ValueError("unclosed string")
        tokens.append(found[1])
        at = found.end()
    tokens = ["", *reversed(tokens)]  # the empty one marks the end
    value = _value(tokens)
    _expect(tokens, "")
    return value


def _value(tokens: list[str]) -> Any:
    token = tokens.pop()
    if token == "[":
        return _list(tokens)
    if token == "{":
        return _object(tokens)
    if token in _WORDS:
        return _WORDS[token]
    return int(token) if _INTEGER.fullmatch(token) else _text(token)


def _list(tokens: list[str]) -> list[Any]:
    values: list[Any] = []
    while values or tokens[-1] != "]":
        values.append({} if tokens[-1] in (",", "]") else _value(tokens))
        if tokens[-1] == "]":
            break
        _expect(tokens, ",")
    tokens.pop()
    return values


def _object(tokens: list[str]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    while tokens[-1] != "}":
        if members:
            _expect(tokens, ",")
        key = _text(tokens.pop())
        _expect(tokens, ":")
        key = _KEYS.get(key, key)
        if key in members:
            raise ValueError("repeated key")
        members[key] = _value(tokens)
    tokens.pop()
    return members


def _text(token: str) -> str:
    if token in ("", *"[]{}:,"):
        raise ValueError("value expected")
    if token[0] not in "'\"":
        return token
    as_json = {"\\'": "'", '"': '\\"'}
    inner = _QUOTE_OR_ESCAPE.sub(lambda found: as_json.get(found[0], found[0]), token[1:-1])
    return str(json.loads(f'"{inner}"', strict=False))


def _expect(tokens: list[str], wanted: str) -> None:
    if tokens.pop() != wanted:
        raise ValueError(f"{wanted!r} expected")
