"""Finds the puzzles in a JSON value, however they are nested.

Each function returns nothing for a value that holds no puzzle. Its caller then takes the value for
a description: it may name rules, and it is handed on as a remark.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from twisted_server.puzzles.formats.cage_lists import is_cage_list
from twisted_server.puzzles.formats.cells import CELL_COUNTS, agrees, continues
from twisted_server.puzzles.formats.codes import read_string, take_codes
from twisted_server.puzzles.formats.descriptions import described
from twisted_server.puzzles.formats.fields import Role, names_in_member, role_of
from twisted_server.puzzles.formats.fpuzzles import is_fpuzzles, read_fpuzzles
from twisted_server.puzzles.formats.json_entry import has_cages, parse_entry, parts_of
from twisted_server.puzzles.formats.json_grids import is_grid, symbols_of
from twisted_server.puzzles.formats.json_values import Node, leaves
from twisted_server.puzzles.formats.outcomes import Rejected, quoted
from twisted_server.puzzles.formats.readings import (
    Item,
    Reading,
    Remark,
    attempt,
    beside,
    one_of_each,
    under,
    with_solution,
)
from twisted_server.puzzles.formats.rule_names import Name, names_in_key, names_in_prose
from twisted_server.puzzles.formats.sudokupad import is_sudokupad, read_sudokupad
from twisted_server.puzzles.formats.table import tidy
from twisted_server.translation import gettext as _

_SHORTEST_PUZZLE = 7  # "2x2:1o" and less is no puzzle
_SHORTEST_DAMAGED = 60  # a shorter string of digits is likelier an id
_MOST_COMPARED = 4  # grids in one object; more of them are a collection
_GIVENS_KEYS = ("givens", "puzzle", "grid", "board")
_LEVEL = re.compile(r"easy|medium|hard|expert|extreme|evil|\d+", re.IGNORECASE)
_CAGE_MAP = re.compile(r"K[A-Za-z]{81}")
_SUMS = re.compile(r"\[?(?:\d{1,2}, ?){8,}\d{1,2}\]?")


class _Member(NamedTuple):
    key: str
    node: Node
    role: Role
    items: list[Item]

    @property
    def is_one_grid(self) -> bool:
        """Whether its value is itself a plain grid, well-formed or not."""
        value = self.node.value
        if isinstance(value, list):
            return is_grid(value)
        is_alone = len(_outcomes(self.items)) == 1
        return isinstance(value, str | int) and is_alone and not _has_code(value)

    @property
    def reading(self) -> Reading | None:
        found = _outcomes(self.items)
        return found[0] if len(found) == 1 and isinstance(found[0], Reading) else None


def read_value(node: Node, must_hold_puzzle: bool = True) -> list[Item]:
    """A whole document, or one entry of a long list."""
    try:
        if must_hold_puzzle and isinstance(node.value, list) and not _is_one_puzzle(node.value):
            return _in_list(node, must_hold_puzzles=True)
        return _search(node) or (_as_entry(node) if must_hold_puzzle else [])
    except RecursionError:
        return [Rejected(node.line, _("this JSON is nested too deeply"))]


def read_member(key: str, node: Node) -> list[Item]:
    """One member of an object that is too long to be seen whole."""
    return read_value(Node(node.line, {key: node.value}, _as_object(node)), must_hold_puzzle=False)


def remark_on(node: Node) -> list[Item]:
    if isinstance(node.value, int | float | None):
        return []
    text = " ".join(str(leaf) for leaf in leaves(node.value) if not isinstance(leaf, bool))
    return [Remark(node.line, text, is_heading=False)]


def _as_object(node: Node) -> str:
    return f'{{"":{node.source}}}' if node.source else ""


def _search(node: Node) -> list[Item]:
    value = node.value
    if isinstance(value, dict):
        if is_fpuzzles(value):
            return [attempt(node.line, read_fpuzzles, value)]
        if is_sudokupad(value):
            return [attempt(node.line, read_sudokupad, value)]
        return _in_object(node)
    if isinstance(value, list):
        if is_cage_list(value):
            return [attempt(node.line, parse_entry, None, {"cages": value})]
        return [attempt(node.line, parse_entry, value, {})] if is_grid(value) else _in_list(node)
    return _in_string(node) if isinstance(value, str | int) else []


def _is_one_puzzle(value: list[object]) -> bool:
    return is_grid(value) or is_cage_list(value)


def _in_string(node: Node) -> list[Item]:
    text = str(node.value)
    if len(text) < _SHORTEST_PUZZLE or (isinstance(node.value, int) and len(text) < 36):
        return []
    items = read_string(node.line, tidy(text) if "\n" in text else text)
    is_damaged = all(isinstance(item, Rejected) for item in _outcomes(items))
    return [] if is_damaged and len(text) < _SHORTEST_DAMAGED and not _has_code(text) else items


def _has_code(value: object) -> bool:
    return isinstance(value, str) and bool(take_codes(0, value)[0])


def _in_list(node: Node, must_hold_puzzles: bool = False) -> list[Item]:
    if not must_hold_puzzles and not any(isinstance(v, dict | list | str) for v in node.value):
        return []
    entries = [(entry, _search(entry)) for _key, entry in node.members()]
    if not must_hold_puzzles and not any(items for _entry, items in entries):
        return []
    labels = [entry for entry, items in entries if not items and _is_label(entry.value)]
    names = [name for entry in labels for name in names_in_prose(entry.line, str(entry.value))]
    return under(names, (item for entry, items in entries for item in items or _as_entry(entry)))


def _is_label(value: object) -> bool:
    """A list may be a row of a table, with a title and figures beside its puzzle."""
    if isinstance(value, str):
        return len(value) < _SHORTEST_PUZZLE or bool(re.search(r"[a-wyzA-WYZ]{2}", value))
    return not isinstance(value, dict | list)


def _as_entry(node: Node) -> list[Item]:
    """Says why something that stands among puzzles is none."""
    value = node.value
    if _is_label(value):
        return remark_on(node)
    if isinstance(value, dict):
        members = {key.strip().lower(): member for key, member in value.items()}
        value = next((members[key] for key in _GIVENS_KEYS if key in members), None)
    return [attempt(node.line, parse_entry, value, {})]


def _in_object(node: Node) -> list[Item]:
    parts = parts_of(node.value)
    members = [
        _Member(key, child, role_of(key), [] if _is_described(key, node) else _search(child))
        for key, child in _with_killer_joined(node.members())
        if key not in parts
    ]
    members = _without_marks(members, is_entry=bool(_clues_among(members)))
    clues = _clues_among(members)
    sources = [each for each in members if each.items and not _is_played(each)]
    if clues:
        items = _around_clues(node, clues, parts, sources)
    elif has_cages(parts) and not sources:
        items = [attempt(node.line, parse_entry, None, parts)]
    else:
        items = _in_collection(sources)
        members += (_Member(key, Node(node.line, parts[key]), Role.UNKNOWN, []) for key in parts)
    items = _with_played(items, [each for each in members if each.items and _is_played(each)])
    if not items:
        return []
    others = [each for each in members if not each.items]
    if not any(isinstance(each.node.value, list) and not each.is_one_grid for each in sources):
        items = _with_description(items, node)
    remarks = (
        remark
        for each in others
        if each.role not in (Role.PLAYED, Role.SOLUTION) and not _is_described(each.key, node)
        for remark in remark_on(each.node)
    )
    return [*under(list(_names_in(others)), items), *remarks]


def _is_described(key: str, node: Node) -> bool:
    """In our own format, these are text whatever they look like."""
    return key in ("title", "author", "text") and isinstance(node.value.get("rules"), list)


def _with_killer_joined(members: list[tuple[str, Node]]) -> list[tuple[str, Node]]:
    """A cage map and its sums may be two members."""
    maps = [m for m in members if isinstance(m[1].value, str) and _CAGE_MAP.fullmatch(m[1].value)]
    sums = [m for m in members if _SUMS.fullmatch(str(m[1].value))] if len(maps) == 1 else []
    if not sums:
        return members
    (key, code), stated = maps[0], min(sums, key=lambda member: len(str(member[1].value)))
    others = (member for member in members if member not in (maps[0], stated))
    return [(key, Node(code.line, f"{code.value} {stated[1].value}")), *others]


def _without_marks(members: list[_Member], is_entry: bool) -> list[_Member]:
    """Beside a puzzle's clues, what is under a rule's name is its marks, even if it is square."""
    return [
        each._replace(items=[])
        if is_entry and isinstance(each.node.value, list) and each.items and names_in_key(each.key)
        else each
        for each in members
    ]


def _is_played(member: _Member) -> bool:
    return member.role in (Role.PLAYED, Role.SOLUTION) and not _has_code(member.node.value)


def _clues_among(members: list[_Member]) -> _Member | None:
    """The grid whose key says most surely that it is the clues, or else has the fewest digits."""
    grids = [each for each in members if each.items and not _is_played(each) and each.is_one_grid]
    clues = min(grids, key=lambda each: each.role.value, default=None)
    if clues is None or (clues.role is Role.UNKNOWN and len(grids) > 1):
        return None
    if clues.role is Role.UNKNOWN and sum(bool(m.items) and not _is_played(m) for m in members) > 1:
        return None
    for other in grids if clues.role is not Role.CLUES else ():
        earlier, later = other.reading, clues.reading
        if (
            earlier
            and later
            and any(earlier.puzzle.givens)
            and continues(later.puzzle, earlier.puzzle)
        ):
            clues = other if earlier.puzzle != later.puzzle else clues
    return clues


def _around_clues(
    node: Node, clues: _Member, parts: dict[str, object], sources: list[_Member]
) -> list[Item]:
    value, first = clues.node.value, clues.reading
    kind = next((node.value[key] for key in node.value if key.strip().lower() == "kind"), "")
    own: Item
    if not isinstance(value, list) and len(symbols_of(str(value), "givens")) in CELL_COUNTS:
        own = attempt(node.line, parse_entry, str(value), parts, kind)
    elif isinstance(value, list):
        own = attempt(node.line, parse_entry, value, parts, kind)
    elif first and (parts or kind):
        own = attempt(node.line, parse_entry, list(first.puzzle.givens), parts, kind)
    else:
        own = replace(_outcomes(clues.items)[0], line=node.line)
    others = [
        item
        for each in sources
        if each is not clues
        for item in _under_key(each)
        if not _is_state_of(
            first, item, is_board=each.role is not Role.UNKNOWN and each.is_one_grid
        )
    ]
    remarks = (item for item in clues.items if isinstance(item, Remark))
    forms = [item for each in sources if not each.is_one_grid for item in _outcomes(each.items)[:1]]
    own_items = under(names_in_prose(node.line, clues.key), beside(forms, own))
    if isinstance(value, str):
        own_items = under(names_in_prose(node.line, value), own_items)
    return one_of_each([*own_items, *others, *remarks])


def _is_state_of(clues: Reading | None, item: Item, is_board: bool) -> bool:
    """Whether the item is only the same game, further on."""
    if not (clues and isinstance(item, Reading)) or item.is_complete or item.puzzle.rules:
        return False
    if not any(clues.puzzle.givens) and not (is_board or item.is_full):
        return False
    return agrees(item.puzzle, clues.puzzle) if is_board else continues(item.puzzle, clues.puzzle)


def _in_collection(sources: list[_Member]) -> list[Item]:
    grids = [each for each in sources if each.reading and each.is_one_grid]
    compared = [each for each in grids if not _LEVEL.fullmatch(each.key)]
    items: list[Item] = []
    for each in sources:
        is_compared = len(grids) <= _MOST_COMPARED and any(each is grid for grid in compared)
        if earlier := next((one for one in compared if is_compared and _follows(each, one)), None):
            reason = _("%(later)s is %(earlier)s with more digits, so it seems to be a player's")
            parts = {"later": quoted(each.key), "earlier": quoted(earlier.key)}
            items.append(Rejected(each.node.line, reason % parts))
        else:
            items += _under_key(each)
    are_forms = all(len(_outcomes(each.items)) == 1 for each in sources) and not grids
    return one_of_each(items) if are_forms and len(sources) <= _MOST_COMPARED else items


def _follows(later: _Member, earlier: _Member) -> bool:
    one, other = later.reading, earlier.reading
    if not (one and other) or one.is_full or one.puzzle == other.puzzle:
        return False
    return continues(one.puzzle, other.puzzle)


def _under_key(member: _Member) -> list[Item]:
    """A key such as "killer" is a heading for the puzzles that it holds."""
    line = member.node.line
    names = names_in_prose(line, member.key) or [
        Name(rule, line) for rule in names_in_key(member.key)
    ]
    return under(names, member.items)


def _with_played(items: list[Item], played: list[_Member]) -> list[Item]:
    """A solution or a player's entries are never clues, though whole puzzles may be under them."""
    has_puzzle = bool(items)
    places = [at for at, item in enumerate(items) if isinstance(item, Reading)]
    own = [item for item in items if isinstance(item, Reading)]
    for member in played:
        found = [item for item in member.items if isinstance(item, Reading)]
        fulls = [reading for reading in found if reading.is_full]
        if member.role is Role.SOLUTION and len(fulls) == len(places):
            for at, full in zip(places, fulls, strict=True):
                if isinstance(reading := items[at], Reading):
                    items[at] = with_solution(reading, full.puzzle.givens)
        if _has_objects(member.node.value):
            items += (item for item in member.items if not _is_state_of_any(own, item))
        elif not has_puzzle:
            reason = _("%(key)s holds a solution or a player's entries, but no clues are beside it")
            items.append(Rejected(member.node.line, reason % {"key": quoted(member.key)}))
    return items


def _is_state_of_any(puzzles: list[Reading], item: Item) -> bool:
    if isinstance(item, Reading):
        is_solution = bool(puzzles) and item.is_full
        return is_solution or any(_is_state_of(each, item, is_board=True) for each in puzzles[:64])
    return False


def _has_objects(value: object) -> bool:
    if isinstance(value, list) and not is_grid(value):
        return any(_has_objects(member) or _has_code(member) for member in value)
    return isinstance(value, dict)


def _with_description(items: list[Item], node: Node) -> list[Item]:
    """An object's title is its puzzle's, if it has but one."""
    readings = [item for item in items if isinstance(item, Reading)]
    if len(readings) != 1:
        return items
    members = {key.strip().lower(): value for key, value in node.value.items()}
    texts = (members.get(key) for key in ("text", "ruleset", "rules"))
    is_own = _is_described("text", node)
    prose = (
        text
        for text in texts
        if isinstance(text, str) and (is_own or (" " in text and not _in_string(Node(0, text))))
    )
    puzzle = described(
        readings[0].puzzle, members.get("title"), members.get("author"), next(prose, "")
    )
    return [replace(item, puzzle=puzzle) if item is readings[0] else item for item in items]


def _names_in(members: Iterable[_Member]) -> Iterator[Name]:
    for each in members:
        if each.key.lower() == "regions" and each.node.value:
            yield Name("jigsaw", each.node.line, is_field=True)
        else:
            yield from names_in_member(each.node.line, each.key, each.node.value)


def _outcomes(items: Iterable[Item]) -> list[Reading | Rejected]:
    return [item for item in items if isinstance(item, Reading | Rejected)]
