"""From rules as data, in the form of our own JSON, to rules that fit their grid."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.reading.outcomes import quoted
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.rules import RULE_TYPES, RULES, AnyRule, arranged
from twisted_server.translation import gettext as _

RuleData = dict[str, Any]

LONGEST_RULES = 40_000  # as JSON; in every format, they are then short enough to be read again
_CLASSES = dict(zip(RULE_TYPES, RULES, strict=True))


def with_rules(puzzle: Puzzle, data: Iterable[RuleData]) -> Puzzle:
    return replace(puzzle, rules=arranged([*puzzle.rules, *checked_rules(data, puzzle)]))


def checked_rules(data: Iterable[RuleData], puzzle: Puzzle) -> list[AnyRule]:
    rules, length = [], 0
    for fields in data:
        rule = _rule(fields)
        rule.check(puzzle.geometry)
        rules.append(rule)
        length += len(msgspec.json.encode(rule))
        if length > LONGEST_RULES:
            raise InvalidPuzzle(_("it has too many rules"))
    return rules


def is_rule_data(value: object) -> bool:
    """Whether this is meant as a list of our rules, and not as their names or as prose."""
    return isinstance(value, list) and all(
        isinstance(each, dict) and "type" in each for each in value
    )


def cage(cells: Sequence[int], total: int | None) -> RuleData:
    return {"type": "cage", "cells": cells, "sum": total}


def unsupported(key: object) -> InvalidPuzzle:
    return InvalidPuzzle(_("its rule or key %(key)s is not supported") % {"key": quoted(key)})


def malformed(key: object) -> InvalidPuzzle:
    return InvalidPuzzle(_("its %(key)s is malformed") % {"key": quoted(key)})


def _rule(fields: RuleData) -> AnyRule:
    name = fields["type"]
    if not isinstance(name, str) or name not in _CLASSES:
        raise unsupported(name)
    for key in fields.keys() - {"type", *_CLASSES[name].__struct_fields__}:
        raise unsupported(f"{name}.{key}")
    try:
        return msgspec.convert(fields, _CLASSES[name], strict=False)
    except (msgspec.ValidationError, UnicodeError):
        raise malformed(name) from None
