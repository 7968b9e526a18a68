"""JSON values that know their lines."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from twisted_server.puzzles.formats.reading.readings import Item, Remark

DEEPEST = 40

_PUNCTUATION = re.compile(r"[\s,:]*")


def _keeping_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        members = {}
        for number, (key, value) in enumerate(pairs):
            members[f"{key} {number}" if key in members else key] = value
    return members


def _whole_if_small(text: str) -> float:
    """Data tools write 5 as 5.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**16 else number


DECODER = json.JSONDecoder(
    object_pairs_hook=_keeping_repeated_keys, parse_float=_whole_if_small, strict=False
)


class Node(NamedTuple):
    line: int
    value: Any
    source: str = ""  # kept only if it has several lines
    depth: int = 0

    def members(self) -> list[tuple[str, "Node"]]:
        """Those of a list have no keys. Raises `RecursionError`."""
        if self.depth > DEEPEST:
            raise RecursionError
        is_object = isinstance(self.value, dict)
        pairs = self.value.items() if is_object else (("", value) for value in self.value)
        places = self._places(is_object)
        return [
            (key, Node(line, value, source, self.depth + 1))
            for (key, value), (line, source) in zip(pairs, places, strict=False)
        ]

    def remarks(self) -> list[Item]:
        """For a value in which no puzzle was found."""
        if isinstance(self.value, int | float | None):
            return []
        text = " ".join(str(leaf) for leaf in leaves(self.value) if not isinstance(leaf, bool))
        return [Remark(self.line, text, is_heading=False)]

    def _places(self, is_object: bool) -> Iterator[tuple[int, str]]:
        line, counted, end = self.line, 0, 1
        while not self.source:
            yield line, ""
        while True:
            for _part in range(1 + is_object):
                gap = _PUNCTUATION.match(self.source, end)
                start = gap.end() if gap else end
                _value, end = DECODER.raw_decode(self.source, start)
            line, counted = line + self.source.count("\n", counted, start), start
            yield line, _if_on_several_lines(self.source[start:end])


def node_at(line: int, text: str, start: int) -> tuple[Node, int] | None:
    """The value that begins there, and its end. None if it is broken or does not end in `text`."""
    try:
        value, end = DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None
    return Node(line, value, _if_on_several_lines(text[start:end])), end


def leaves(value: object) -> Iterator[object]:
    """Every string, number, truth value and null in it, in order."""
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, dict | list):
            pending += reversed(value.values() if isinstance(value, dict) else value)
        else:
            yield value


def _if_on_several_lines(source: str) -> str:
    return source if "\n" in source else ""
