"""Finds the puzzles in a JSON value, however they are nested.

A search gives nothing for a value that holds no puzzle. Its caller then takes the value for a
description: it may name rules, and it is handed on as a remark.
"""

import re

from twisted_server.puzzles.formats.codes.cage_lists import is_cage_list
from twisted_server.puzzles.formats.codes.finding import has_code, read_string
from twisted_server.puzzles.formats.codes.fpuzzles import is_fpuzzles, read_fpuzzles
from twisted_server.puzzles.formats.codes.sudokupad import is_sudokupad, read_sudokupad
from twisted_server.puzzles.formats.grids.table import tidy
from twisted_server.puzzles.formats.in_json.entry import (
    is_own_text,
    parse_entry,
    parts_of,
    why_no_puzzle,
)
from twisted_server.puzzles.formats.in_json.grids import is_grid
from twisted_server.puzzles.formats.in_json.objects import Member, puzzles_among
from twisted_server.puzzles.formats.reading.fields import role_of
from twisted_server.puzzles.formats.reading.json_values import Node
from twisted_server.puzzles.formats.reading.outcomes import Rejected
from twisted_server.puzzles.formats.reading.readings import Item, Reading, attempt, under
from twisted_server.puzzles.formats.reading.rule_names import names_in_prose
from twisted_server.translation import gettext as _

_SHORTEST_PUZZLE = 7  # as a Solo ID
_SHORTEST_DAMAGED = 60  # a shorter string of digits is likelier an id
_SMALLEST_NUMBER = 10**35  # that may be a puzzle without its quotes
_WORD = re.compile(r"[a-wyz]{2}", re.IGNORECASE)
_CAGE_MAP = re.compile(r"K[A-Za-z]{81}")
_SUMS = re.compile(r"\[?(?:\d{1,2}, ?){8,}\d{1,2}\]?")


def read_value(node: Node, must_hold_puzzle: bool = True) -> list[Item]:
    """A whole document, or one entry of a long list."""
    value = node.value
    try:
        if not must_hold_puzzle:
            return _search(node)
        if isinstance(value, list) and not (is_grid(value) or is_cage_list(value)):
            return _in_list(node, must_hold_puzzles=True)
        return _search(node) or _as_entry(node)
    except RecursionError:
        return [Rejected(node.line, _("this JSON is nested too deeply"))]


def read_member(key: str, node: Node) -> list[Item]:
    """One member of an object that is too long to be seen whole."""
    source = f'{{"":{node.source}}}' if node.source else ""
    return read_value(Node(node.line, {key: node.value}, source), must_hold_puzzle=False)


def _search(node: Node) -> list[Item]:
    match node.value:
        case dict(value) if is_fpuzzles(value):
            return [attempt(node.line, read_fpuzzles, value)]
        case dict(value) if is_sudokupad(value):
            return [attempt(node.line, read_sudokupad, value)]
        case dict():
            return _in_object(node)
        case list(value) if is_cage_list(value):
            return [attempt(node.line, parse_entry, None, {"cages": value})]
        case list(value) if is_grid(value):
            return [attempt(node.line, parse_entry, value, {})]
        case list():
            return _in_list(node)
        case str(text) if len(text) >= _SHORTEST_PUZZLE:
            return _in_string(node.line, text)
        case int(number) if number >= _SMALLEST_NUMBER:
            return _in_string(node.line, str(number))
    return []


def _in_string(line: int, text: str) -> list[Item]:
    items = read_string(line, tidy(text) if "\n" in text else text)
    is_damaged = bool(items) and not any(isinstance(item, Reading) for item in items)
    return [] if is_damaged and len(text) < _SHORTEST_DAMAGED and not has_code(text) else items


def _in_object(node: Node) -> list[Item]:
    parts = parts_of(node.value)
    members = [
        Member(key, child, role_of(key), _search(child))
        for key, child in _with_killer_joined(node.members())
        if key not in parts and not is_own_text(key, node.value)
    ]
    return puzzles_among(members, node, parts)


def _with_killer_joined(members: list[tuple[str, Node]]) -> list[tuple[str, Node]]:
    """A cage map and its sums may be two members."""
    maps = [m for m in members if isinstance(m[1].value, str) and _CAGE_MAP.fullmatch(m[1].value)]
    sums = [m for m in members if _SUMS.fullmatch(str(m[1].value))] if len(maps) == 1 else []
    if not sums:
        return members
    (key, code), stated = maps[0], min(sums, key=lambda member: len(str(member[1].value)))
    others = (member for member in members if member not in (maps[0], stated))
    return [(key, Node(code.line, f"{code.value} {stated[1].value}")), *others]


def _in_list(node: Node, must_hold_puzzles: bool = False) -> list[Item]:
    if not must_hold_puzzles and not any(isinstance(v, dict | list | str) for v in node.value):
        return []
    entries = [(entry, _search(entry)) for _key, entry in node.members()]
    if not must_hold_puzzles and not any(items for _entry, items in entries):
        return []
    names = {
        name.rule: name
        for entry, items in entries
        if not items and isinstance(entry.value, str)
        for name in names_in_prose(entry.line, entry.value)
    }
    found = (item for entry, items in entries for item in items or _as_entry(entry))
    return under(list(names.values()), found)


def _as_entry(node: Node) -> list[Item]:
    """Says why something among puzzles is none, unless it is a title or a figure in their row."""
    value = node.value
    if isinstance(value, str):
        is_meant = len(value) >= _SHORTEST_PUZZLE and not _WORD.search(value)
    else:
        is_meant = isinstance(value, dict | list)
    return [why_no_puzzle(node)] if is_meant else node.remarks()
