"""What readers hand to `accounting`. Whatever they do not use, they hand on as a `Remark`."""

from collections.abc import Callable, Iterable, Sequence
from typing import ParamSpec

from msgspec import Struct
from msgspec.structs import replace

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.reading.outcomes import Rejected
from twisted_server.puzzles.formats.reading.rule_names import Name, narrowed
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.translation import gettext as _

P = ParamSpec("P")


class Complete(Struct, frozen=True):
    """A puzzle in a format that states all of its rules, so that a title can add none."""

    puzzle: Puzzle
    solution: tuple[int, ...] = ()


class Reading(Struct, frozen=True):
    line: int
    puzzle: Puzzle
    solution: tuple[int, ...] = ()
    is_complete: bool = False
    named: tuple[Name, ...] = ()  # the rules that its own line, row or entry names

    @property
    def is_full(self) -> bool:
        return 0 not in self.puzzle.givens


class Remark(Struct, frozen=True):
    """Text that was not read as a puzzle."""

    line: int
    text: str
    is_heading: bool = True  # whether it stands alone, and so speaks of what is under it
    is_attached: bool = False  # whether no empty line parts it from the puzzle above


class EndOfParagraph(Struct, frozen=True):
    """An empty line after a remark."""


class CageList(Struct, frozen=True):
    """Cages as a killer without clues. They belong to the grid above them, if there is one."""

    line: int
    puzzle: Puzzle


class NewSheet(Struct, frozen=True):
    """No heading reaches past this."""

    title: str
    is_one_of_many: bool


class ShortLink(Rejected, frozen=True):
    """Unlike other rejections, it casts no doubt on a grid beside it, whose source it may be."""


Item = Reading | Rejected | Remark | CageList | EndOfParagraph | NewSheet


def attempt(
    line: int, parse: Callable[P, Puzzle | Complete], *args: P.args, **kwargs: P.kwargs
) -> Reading | Rejected:
    try:
        parsed = parse(*args, **kwargs)
    except InvalidPuzzle as error:
        return Rejected(line, str(error))
    if isinstance(parsed, Complete):
        return Reading(line, parsed.puzzle, parsed.solution, is_complete=True)
    return Reading(line, parsed)


def under(names: Sequence[Name], items: Iterable[Item]) -> list[Item]:
    """The items, as they stand under these names of rules."""
    return [
        replace(item, named=narrowed(names, item.named))
        if names and isinstance(item, Reading)
        else item
        for item in items
    ]


def with_solution(reading: Reading, solution: tuple[int, ...]) -> Reading | Rejected:
    if solution and reading.solution and solution != reading.solution:
        return Rejected(reading.line, _("the file states two different solutions for it"))
    return replace(reading, solution=solution or reading.solution)


def one_of_each(items: Iterable[Item]) -> list[Item]:
    """One row or entry may hold a puzzle in several forms, such as a link and its JSON."""
    kept: dict[object, Item] = {}
    for item in items:
        key = _identity(item)
        first = kept.setdefault(key, item)
        if first is not item and isinstance(first, Reading) and isinstance(item, Reading):
            fuller, other = (item, first) if item.is_complete > first.is_complete else (first, item)
            kept[key] = with_solution(fuller, other.solution)
    return list(kept.values())


def beside(forms: Sequence[Item], grid: Item) -> list[Item]:
    """What remains of a plain grid next to links or codes, whose clues it may only repeat."""
    if not isinstance(grid, Reading) or grid.is_complete or grid.puzzle.rules:
        return [grid]
    for form in forms:
        if isinstance(form, Reading) and form.puzzle.givens == grid.puzzle.givens:
            return []
    doubts = (form for form in forms if type(form) is Rejected)
    return [next((replace(doubt, line=grid.line) for doubt in doubts), grid)]


def _identity(item: Item) -> object:
    if isinstance(item, Rejected):
        return item.reason
    if not isinstance(item, Reading):
        return item
    puzzle = item.puzzle
    return puzzle.givens, tuple(map(puzzle.regions.index, puzzle.regions)), puzzle.rules
