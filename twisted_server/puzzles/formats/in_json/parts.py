"""Reads a JSON value that comes in parts, because it is long or broken.

An object's keys hold for all that is in it, also those that come last. So the first such object
makes us go through the file once beforehand, to note what each of them says.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from twisted_server.puzzles.formats.in_json.grids import is_grid
from twisted_server.puzzles.formats.in_json.search import read_member, read_value
from twisted_server.puzzles.formats.in_json.stream import Closed, Member, Opened
from twisted_server.puzzles.formats.reading.decoding import LONGEST_ENTRY
from twisted_server.puzzles.formats.reading.fields import Role, names_in_member, role_of
from twisted_server.puzzles.formats.reading.outcomes import Rejected
from twisted_server.puzzles.formats.reading.readings import Item, Reading, Remark, under
from twisted_server.puzzles.formats.reading.rule_names import Name, names_in_key, narrowed
from twisted_server.translation import gettext as _

_MOST_NAMES = 64
_MOST_LOOSE_NUMBERS = 256


@dataclass
class _Survey:
    """What the members of one object say about the rest of it."""

    names: list[Name] = field(default_factory=list)
    has_clues: bool = False  # then it is one puzzle, which cannot be read in parts
    is_whole: bool = False


@dataclass
class _Frame:
    opened: Opened
    names: tuple[Name, ...]
    is_passed_over: bool
    holds_puzzles: bool
    numbers: int = 0


class JsonReader:
    def __init__(self, whole_file: Callable[[], Iterable[object]]) -> None:
        self._whole_file = whole_file
        self._surveys: dict[int, _Survey] | None = None
        self._frames: list[_Frame] = []
        self._opened = 0

    def read(self, event: Opened | Member | Closed) -> Iterator[Item]:
        if isinstance(event, Opened):
            yield from self._open(event)
        elif isinstance(event, Closed):
            frame = self._frames.pop()
            if frame.numbers > _MOST_LOOSE_NUMBERS:
                yield Rejected(frame.opened.line, _("this list has too many numbers for a puzzle"))
        elif not self._frames:
            yield from read_value(event.node)
        elif not self._frames[-1].is_passed_over:
            yield from under(self._frames[-1].names, self._read_member(self._frames[-1], event))

    def _open(self, opened: Opened) -> Iterator[Item]:
        self._opened += 1
        outer = self._frames[-1] if self._frames else None
        keyed = [Name(rule, opened.line) for rule in names_in_key(opened.key)]
        names = narrowed(outer.names if outer else (), keyed)
        is_passed_over = bool(outer and outer.is_passed_over)
        if opened.is_object and not is_passed_over:
            if self._surveys is None:
                self._surveys = _surveys(self._whole_file())
            survey = self._surveys.get(self._opened, _Survey())
            names, is_passed_over = narrowed(names, survey.names), survey.has_clues
            if survey.has_clues and survey.is_whole:
                reason = _("this puzzle's JSON is malformed, or over %(count)s characters long")
                yield Rejected(opened.line, reason % {"count": f"{LONGEST_ENTRY:,}"})
        self._frames.append(_Frame(opened, names, is_passed_over, holds_puzzles=outer is None))

    def _read_member(self, frame: _Frame, member: Member) -> list[Item]:
        key, node = member
        if frame.opened.is_object:
            if role_of(key) is Role.SOLUTION and not isinstance(node.value, dict):
                return []
            return read_member(key, node) or node.remarks()
        if isinstance(node.value, int):
            frame.numbers += 1
        items = read_value(node, must_hold_puzzle=False)
        if role_of(frame.opened.key) in (Role.PLAYED, Role.SOLUTION):
            return [item for item in items if _is_more_than_grid(item, node.value)]
        frame.holds_puzzles |= bool(items)
        return items or (read_value(node) if frame.holds_puzzles else node.remarks())


def _is_more_than_grid(item: Item, value: object) -> bool:
    if isinstance(item, Reading):
        return not item.is_full and (item.is_complete or isinstance(value, dict))
    return not isinstance(item, Remark)


def _surveys(events: Iterable[object]) -> dict[int, _Survey]:
    """By the number of each value that is opened. Those that say nothing are left out."""
    surveys: dict[int, _Survey] = {}
    within: list[tuple[int, _Survey | None]] = []
    count = 0
    for event in events:
        if isinstance(event, Opened):
            count += 1
            within.append((count, _Survey() if event.is_object else None))
        elif isinstance(event, Closed):
            number, survey = within.pop()
            if survey and (survey.names or survey.has_clues):
                survey.is_whole, surveys[number] = event.is_whole, survey
        elif isinstance(event, Member) and within and (survey := within[-1][1]):
            _note(survey, event)
    return surveys


def _note(survey: _Survey, member: Member) -> None:
    key, node = member
    if not read_value(node, must_hold_puzzle=False):
        try:
            survey.names = [*survey.names, *names_in_member(node.line, key, node.value)]
        except RecursionError:
            return  # the pass that reads it says so
        del survey.names[_MOST_NAMES:]
    elif role_of(key).value <= Role.BOARD.value and not any(map(str.isdigit, key)):
        survey.has_clues |= isinstance(node.value, str) or is_grid(node.value)
