"""What the name of a JSON key or of a table's column says about its value."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from twisted_server.puzzles.formats.json_values import leaves
from twisted_server.puzzles.formats.rule_names import (
    Name,
    is_off,
    labels_kind,
    labels_other_subject,
    labels_rules,
    names_in_field,
    names_in_key,
    names_in_prose,
    words_of,
)


class Role(Enum):
    """What a grid is, under a key. Of those that may be the clues, the surest comes first."""

    CLUES = auto()
    PUZZLE = auto()
    BOARD = auto()  # the clues, unless another grid has them without a player's entries
    UNKNOWN = auto()
    PLAYED = auto()
    SOLUTION = auto()


_WORDS_OF_ROLE = {
    Role.PLAYED: "current|entries|entered|state|progress|played|player|user|guess(es)?|attempt"
    "|notes|candidates|pencil ?(marks)?|history|moves|undo|redo|saved?|colou?rs|hints|errors",
    Role.SOLUTION: "solutions?|solved|answers?|lösung",
    Role.CLUES: "givens?|clues|initial|original|start|starting|unsolved",
    Role.PUZZLE: "puzzle|sudoku|quiz|question|problem|mission",
    Role.BOARD: "grid|board|cells|values?|data",
}
_ROLES = {role: re.compile(rf"\b(?:{words})\b") for role, words in _WORDS_OF_ROLE.items()}
_ONE_DIAGONAL = ("diagonal+", "diagonal-")
_YES = ("true", "yes", "y", "on", "x", "1", "both")
_CELL_NAME = re.compile(r"R\d{1,2}C\d{1,2}", re.IGNORECASE)
_LETTERS = ("x", "xv")


@lru_cache(maxsize=256)
def role_of(key: str) -> Role:
    words = words_of(key[:100])
    return next((role for role, found in _ROLES.items() if found.search(words)), Role.UNKNOWN)


def names_in_member(line: int, key: str, value: object) -> Iterator[Name]:
    """The rules that are named by a member, or a table's field, in which there is no puzzle."""
    label, keyed = _label(key[:100])
    if not value or (isinstance(value, str) and len(value) < 8 and is_off(value)):
        return
    if keyed and key in _ONE_DIAGONAL:
        yield Name(key, line, is_field=True)
    elif keyed:
        if _turns_on(label, value):
            is_qualified = keyed == ("diagonal",) and str(value).lower() not in _YES
            rules = [f"{label}: {value}"[:30]] if is_qualified else keyed
            yield from (Name(rule, line, is_field=True) for rule in rules)
    elif labels_other_subject(label) or (role_of(key) is Role.PLAYED and label != "notes"):
        return
    elif labels_rules(label):
        yield from _listed_rules(line, value)
    elif isinstance(value, str):
        if labels_kind(label):
            yield from names_in_field(line, value, is_strict=False)
        elif len(value) > 1:
            yield from names_in_prose(line, value)
    elif _holds_marks(value):
        yield Name(key[:30], line, is_field=True)
    elif isinstance(value, dict):
        for inner, member in value.items():
            yield from names_in_member(line, inner, member)
    elif isinstance(value, list):
        for member in value:
            if isinstance(member, dict | list | str):
                yield from names_in_member(line, key, member)


@lru_cache(maxsize=256)
def _label(key: str) -> tuple[str, tuple[str, ...]]:
    return words_of(key), tuple(names_in_key(key))


def _turns_on(label: str, value: object) -> bool:
    """A number is likelier a count or a coordinate."""
    if label in _LETTERS and not isinstance(value, list):
        return (str(value).lower() in _YES and value != 1) or value is True
    return str(value) == "1" or not re.fullmatch(r"[\d.-]+", str(value)[:20])


def _listed_rules(line: int, value: object) -> Iterator[Name]:
    if isinstance(value, str):
        yield from names_in_field(line, value, is_strict=True)
    elif isinstance(value, list):
        for member in value:
            yield from _listed_rules(line, member)
    elif isinstance(value, dict):
        if isinstance(called := value.get("type") or value.get("name"), str):
            yield from names_in_field(line, called, is_strict=True)
            return
        for key, member in value.items():
            if _label(key[:100])[1]:
                yield from names_in_member(line, key, member)
            elif member is True or (member and isinstance(member, list | dict)):
                yield from names_in_field(line, key, is_strict=True)


def _holds_marks(value: object) -> bool:
    """Whether it lists cells, as a rule does whose name we do not know."""
    if not isinstance(value, list):
        return False
    if all(isinstance(each, dict) and each.keys() & {"cells", "lines"} for each in value):
        return True
    return all(
        isinstance(leaf, str) and _CELL_NAME.fullmatch(leaf) for leaf in leaves(value)
    ) and any(leaves(value))
