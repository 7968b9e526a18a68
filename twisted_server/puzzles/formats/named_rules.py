"""Gives a puzzle the rules that its file only names, or says why it cannot have them."""

from collections.abc import Sequence

from msgspec.structs import replace

from twisted_server.puzzles.conflicts import breaking
from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.codes import fpuzzles_keys
from twisted_server.puzzles.formats.reading.known_names import CLASSIC, KNOWN_NAMES
from twisted_server.puzzles.formats.reading.outcomes import Found, Outcome, Rejected, quoted
from twisted_server.puzzles.formats.reading.readings import Reading
from twisted_server.puzzles.formats.reading.rule_data import checked_rules
from twisted_server.puzzles.formats.reading.rule_names import Name, names_in_prose, narrowed
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.rules import AnyRule, arranged
from twisted_server.puzzles.variants import PLAIN_VARIANTS, plain_rules
from twisted_server.translation import gettext as _

_SHOWN_BY = {rule: frozenset(known.shown_by) for rule, known in KNOWN_NAMES}
# Rules that need no marks, though no variant is named after them, and their keys in f-puzzles.
_FLAGS = {
    "anti-king": "antiking",
    "disjoint groups": "disjointgroups",
    "diagonal+": "diagonal+",
    "diagonal-": "diagonal-",
}
_UNMARKED = ("anti-knight", "anti-king", "non-consecutive", "disjoint groups", "diagonal")
_CHOSEN = 0  # the line of a name that was not in the file


def settled(reading: Reading, heading: Sequence[Name], variant: str | None) -> Outcome:
    """`variant` is the host's word on plain grids. `classic` overrules the file's prose."""
    puzzle, added = reading.puzzle, []
    for name in _names_for(reading, heading, variant):
        if name.rule == CLASSIC or _is_shown(name, reading.puzzle):
            continue
        try:
            rules = _rules_named(name.rule, puzzle)
        except InvalidPuzzle as error:
            return Rejected(reading.line, _with_source(str(error), name))
        puzzle = replace(puzzle, rules=arranged([*puzzle.rules, *rules]))
        added.append(name)
    guessed = next((name for name in added if not name.is_field and name.line != _CHOSEN), None)
    assumption = ""
    if added:
        listed = ", ".join(dict.fromkeys(name.rule for name in added))
        assumption = _("it was read as %(rules)s sudoku") % {"rules": listed}
        assumption = _with_source(assumption, guessed) if guessed else assumption
    only_in_text = () if variant == CLASSIC else _only_in_text(puzzle)
    if only_in_text and not assumption:
        assumption = _(
            "its text names the rule %(rules)s, which its data lacks: add the rule, "
            "or choose the variant classic if the text does not mean it"
        ) % {"rules": ", ".join(only_in_text)}
    return Found(reading.line, puzzle, reading.solution, assumption, only_in_text)


def check_text(found: Found, solution: Sequence[int]) -> None:
    """Raises `InvalidPuzzle` if a player who went by the setter's text could not solve it."""
    puzzle = found.puzzle
    for name in found.only_in_text:
        if any(breaking(rule, puzzle, solution) for rule in _rules_named(name, puzzle)):
            reason = _("its solution breaks the rule %(rule)s")
            raise InvalidPuzzle(reason % {"rule": name})


def _only_in_text(puzzle: Puzzle) -> tuple[str, ...]:
    """Only rules without marks are sought. Prose often has the words of the others by chance."""
    names = names_in_prose(_CHOSEN, puzzle.text) if puzzle.text else ()
    unmarked = (name for name in names if name.rule in _UNMARKED and not _is_shown(name, puzzle))
    return tuple(name.rule for name in unmarked if _fits(name.rule, puzzle))


def _fits(name: str, puzzle: Puzzle) -> bool:
    try:
        _rules_named(name, puzzle)
    except InvalidPuzzle:
        return False
    return True


def _names_for(reading: Reading, heading: Sequence[Name], variant: str | None) -> list[Name]:
    puzzle = reading.puzzle
    if reading.is_complete:
        fields = (name for name in reading.named if name.is_field)
        return [name for name in fields if not puzzle.rules or name.rule in _SHOWN_BY]
    if puzzle.rules and not any(_is_shown(name, puzzle) for name in heading):
        heading = ()  # it is about other puzzles than this one, which has marks
    names = list(narrowed(heading, reading.named))
    if variant == CLASSIC:
        return [name for name in names if name.is_field]
    if variant in (None, "any") or any(name.is_field and name.rule == CLASSIC for name in names):
        return names
    if puzzle.rules and variant not in PLAIN_VARIANTS:
        return names
    return [*names, Name(str(variant), _CHOSEN)]


def _is_shown(name: Name, puzzle: Puzzle) -> bool:
    """Whether the puzzle came with that rule."""
    if name.rule == "jigsaw":
        return puzzle.is_irregular
    return any(rule.type in _SHOWN_BY.get(name.rule, ()) for rule in puzzle.rules)


def _rules_named(name: str, puzzle: Puzzle) -> Sequence[AnyRule]:
    if name in _FLAGS:
        return checked_rules(fpuzzles_keys.read_rules({_FLAGS[name]: True}, puzzle.size), puzzle)
    if name == "jigsaw":
        raise InvalidPuzzle(_("it is a jigsaw, but its regions are missing"))
    if not _SHOWN_BY.get(name):
        raise InvalidPuzzle(_("its rule %(rule)s is not supported") % {"rule": quoted(name)})
    return plain_rules(name, puzzle.size)


def _with_source(reason: str, name: Name) -> str:
    if name.is_field or name.line == _CHOSEN:
        return reason
    return _(
        "%(reason)s; if line %(line)d does not mean that, choose the variant classic to import it"
    ) % {"reason": reason, "line": name.line}
