"""Which of an object's members are puzzles, and which belong to the puzzle beside them."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from twisted_server.puzzles.formats.codes.finding import has_code
from twisted_server.puzzles.formats.codes.fpuzzles import is_fpuzzles
from twisted_server.puzzles.formats.codes.sudokupad import is_sudokupad
from twisted_server.puzzles.formats.in_json.entry import (
    Members,
    has_cages,
    has_givens_key,
    is_own_text,
    parse_entry,
    why_no_puzzle,
)
from twisted_server.puzzles.formats.in_json.grids import is_grid, symbols_of
from twisted_server.puzzles.formats.reading.cells import CELL_COUNTS, agrees, continues
from twisted_server.puzzles.formats.reading.descriptions import described
from twisted_server.puzzles.formats.reading.fields import Role, may_be_cells, names_in_member
from twisted_server.puzzles.formats.reading.json_values import Node
from twisted_server.puzzles.formats.reading.outcomes import Rejected, quoted
from twisted_server.puzzles.formats.reading.readings import (
    Item,
    Reading,
    Remark,
    attempt,
    beside,
    one_of_each,
    under,
    with_solution,
)
from twisted_server.puzzles.formats.reading.rule_names import Name, names_in_key, names_in_prose
from twisted_server.translation import gettext as _

_MOST_COMPARED = 4  # puzzles in one object; more of them are a collection
_MOST_PLAYED = 64  # puzzles that a player's grid is compared with
_LEVEL = re.compile(r"easy|medium|hard|expert|extreme|evil|.*\d", re.IGNORECASE)


class Member(NamedTuple):
    key: str
    node: Node
    role: Role
    items: list[Item]  # what a search of its value gave

    @property
    def outcomes(self) -> list[Reading | Rejected]:
        return [item for item in self.items if isinstance(item, Reading | Rejected)]

    @property
    def reading(self) -> Reading | None:
        match self.outcomes:
            case [Reading() as only]:
                return only
        return None

    @property
    def is_one_grid(self) -> bool:
        """Whether its value is itself a plain grid, well-formed or not."""
        value = self.node.value
        if isinstance(value, list | dict):
            return is_grid(value)
        return len(self.outcomes) == 1 and not has_code(value)

    @property
    def is_other_form(self) -> bool:
        """Whether it is one link, code or known format, and so may repeat a puzzle beside it."""
        value = self.node.value
        is_known = isinstance(value, dict) and (is_fpuzzles(value) or is_sudokupad(value))
        return len(self.outcomes) == 1 and (is_known or has_code(value))

    @property
    def is_played(self) -> bool:
        return self.role in (Role.PLAYED, Role.SOLUTION) and not has_code(self.node.value)


def puzzles_among(members: list[Member], node: Node, parts: Members) -> list[Item]:
    """`parts` are the members that complete a grid, such as its regions."""
    played = [each for each in members if each.items and each.is_played]
    sources = [each for each in members if each.items and not each.is_played]
    others = [each for each in members if not each.items]
    if clues := _clues_among(sources):
        marks = [each for each in sources if each is not clues and _are_marks(each)]
        sources = [each for each in sources if not any(each is mark for mark in marks)]
        items, others = _around_clues(node, clues, parts, sources), others + marks
    elif sources:
        items = _in_collection(sources)
        others += (Member(key, Node(node.line, parts[key]), Role.UNKNOWN, []) for key in parts)
    elif has_cages(parts):
        items = [attempt(node.line, parse_entry, None, parts)]
    else:
        items = [why_no_puzzle(node)] if played and has_givens_key(node.value) else []
    if not (items := _with_played(items, played)):
        return []
    if not any(isinstance(each.node.value, list) and not each.is_one_grid for each in sources):
        items = _with_description(items, node, members)
    names: list[Name] = []
    for each in others:
        its_names = _names_in(each, is_beside_clues=bool(clues and clues.role is not Role.UNKNOWN))
        names += its_names
        if not (each.is_played or any(name.is_field for name in its_names)):
            items += each.node.remarks()
    return under(list({(name.rule, name.is_field): name for name in names}.values()), items)


def _clues_among(sources: list[Member]) -> Member | None:
    """The grid whose key says most surely that it is the clues, or else has the fewest digits."""
    grids = [each for each in sources if each.is_one_grid]
    clues = min(grids, key=lambda each: each.role.value, default=None)
    if clues is None or (clues.role is Role.UNKNOWN and len(sources) > 1):
        return None
    for other in grids if clues.role is not Role.CLUES else ():
        if _follows(clues, other):
            clues = other
    return clues


def _are_marks(member: Member) -> bool:
    """Beside a puzzle's clues, a list under a rule's name is that rule's, even if it is square."""
    return isinstance(member.node.value, list) and bool(names_in_key(member.key))


def _follows(later: Member, earlier: Member) -> bool:
    """Whether one grid is the other with more digits."""
    one, other = later.reading, earlier.reading
    if not (one and other and any(other.puzzle.givens)) or one.puzzle == other.puzzle:
        return False
    return continues(one.puzzle, other.puzzle)


def _around_clues(node: Node, clues: Member, parts: Members, sources: list[Member]) -> list[Item]:
    forms = [each.outcomes[0] for each in sources if each.is_other_form]
    names = [*names_in_prose(node.line, clues.key)]
    if isinstance(clues.node.value, str):
        names += names_in_prose(node.line, clues.node.value)
    own = under(names, beside(forms, _entry(node, clues, parts)))
    others: list[Item] = [item for item in clues.items if isinstance(item, Remark)]
    for each in sources:
        if each.is_other_form:
            own += _under_key(each)
        elif each is not clues:
            is_board = each.role is Role.BOARD and each.is_one_grid
            others += (i for i in _under_key(each) if not _is_state_of(clues.reading, i, is_board))
    return one_of_each(own) + others


def _entry(node: Node, clues: Member, parts: Members) -> Reading | Rejected:
    value, bare = clues.node.value, clues.reading
    kind = next((node.value[key] for key in node.value if key.strip().lower() == "kind"), "")
    if bare and not parts and str(kind) in ("", bare.puzzle.kind):
        return replace(bare, line=node.line)
    if isinstance(value, list) or len(symbols_of(str(value), "givens")) in CELL_COUNTS:
        return attempt(
            node.line, parse_entry, value if isinstance(value, list) else str(value), parts, kind
        )
    if bare:
        return attempt(node.line, parse_entry, list(bare.puzzle.givens), parts, kind)
    return replace(clues.outcomes[0], line=node.line)


def _is_state_of(clues: Reading | None, item: Item, is_board: bool) -> bool:
    """Whether the item is only the same game, further on. A board may leave out the clues."""
    if not (clues and isinstance(item, Reading)) or item.is_complete or item.puzzle.rules:
        return False
    if not any(clues.puzzle.givens) and not (is_board or item.is_full):
        return False
    return agrees(item.puzzle, clues.puzzle) if is_board else continues(item.puzzle, clues.puzzle)


def _in_collection(sources: list[Member]) -> list[Item]:
    if len(sources) > _MOST_COMPARED:
        return [item for each in sources for item in _under_key(each)]
    grids = [each for each in sources if each.reading and each.is_one_grid]
    compared = [each for each in grids if not _LEVEL.fullmatch(each.key)]
    items: list[Item] = []
    for each in sources:
        is_partly_filled = each in compared and each.reading and not each.reading.is_full
        if earlier := next(
            (one for one in compared if is_partly_filled and _follows(each, one)), None
        ):
            reason = _("%(later)s is %(earlier)s with more digits, so it seems to be a player's")
            parts = {"later": quoted(each.key), "earlier": quoted(earlier.key)}
            items.append(Rejected(each.node.line, reason % parts))
        else:
            items += _under_key(each)
    return one_of_each(items) if all(each.is_other_form for each in sources) else items


def _under_key(member: Member) -> list[Item]:
    """A key such as "killer" is a heading for the puzzles that it holds."""
    line, key = member.node.line, member.key
    names = names_in_prose(line, key) or [Name(rule, line) for rule in names_in_key(key)]
    return under(names, member.items)


def _with_played(items: list[Item], played: list[Member]) -> list[Item]:
    """A solution or a player's entries are never clues, though whole puzzles may be under them."""
    has_puzzle = bool(items)
    own = {at: item for at, item in enumerate(items) if isinstance(item, Reading)}
    for member in played:
        fulls = [item for item in member.items if isinstance(item, Reading) and item.is_full]
        if member.role is Role.SOLUTION and len(fulls) == len(own):
            for at, full in zip(own, fulls, strict=True):
                if isinstance(reading := items[at], Reading):
                    items[at] = with_solution(reading, full.puzzle.givens)
        if _has_objects(member.node.value):
            puzzles = list(own.values())[:_MOST_PLAYED]
            items += (item for item in member.items if not _is_state_of_any(puzzles, item))
        elif not has_puzzle:
            reason = _("%(key)s holds a solution or a player's entries, but no clues are beside it")
            items.append(Rejected(member.node.line, reason % {"key": quoted(member.key)}))
    return items


def _is_state_of_any(puzzles: list[Reading], item: Item) -> bool:
    is_full = isinstance(item, Reading) and item.is_full
    return any(is_full or _is_state_of(each, item, is_board=True) for each in puzzles)


def _has_objects(value: object) -> bool:
    if isinstance(value, list) and not is_grid(value):
        return any(_has_objects(member) or has_code(member) for member in value)
    return isinstance(value, dict)


def _with_description(items: list[Item], node: Node, members: list[Member]) -> list[Item]:
    """An object's title is its puzzle's, if it has but one."""
    readings = [item for item in items if isinstance(item, Reading)]
    if len(readings) != 1:
        return items
    texts = {each.key.strip().lower(): each.node.value for each in members if not each.items}
    prose = (texts.get(key) for key in ("text", "ruleset", "rules"))
    texts["text"] = next((text for text in prose if isinstance(text, str) and " " in text), "")
    texts |= {key: value for key, value in node.value.items() if is_own_text(key, node.value)}
    puzzle = described(readings[0].puzzle, texts.get("title"), texts.get("author"), texts["text"])
    return [replace(item, puzzle=puzzle) if item is readings[0] else item for item in items]


def _names_in(member: Member, is_beside_clues: bool) -> list[Name]:
    key, line, value = member.key, member.node.line, member.node.value
    if key.lower() == "regions" and value:
        return [Name("jigsaw", line, is_field=True)]
    names = list(names_in_member(line, key, value))
    if not names and is_beside_clues and may_be_cells(key, value):
        return [Name(key[:30], line, is_field=True)]
    return names
