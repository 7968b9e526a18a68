"""What the name of a JSON key or of a table's column says about its value."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from twisted_server.puzzles.formats.reading.json_values import leaves
from twisted_server.puzzles.formats.reading.rule_names import (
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


# The first that matches counts: "user answer" is a player's, and "initial state" is the clues.
_WORDS_OF_ROLE = [
    (Role.PLAYED, "players?|users?|entries|entered|guess(es)?"),
    (Role.SOLUTION, r"solutions?\d*|solved|answers?|lösung"),
    (Role.CLUES, "givens?|clues|initial|original|start|starting|unsolved"),
    (Role.PLAYED, "current|state|progress|played|attempt|history|moves|undo|redo|saved?|steps"),
    (Role.PLAYED, "notes|candidates|pencil ?(marks)?|colou?rs|hints|errors|mistakes|conflicts"),
    (Role.PLAYED, "selected|selection|^(empty cells|blanks|holes|removed)$"),
    (Role.PUZZLE, "puzzle|sudoku|quiz|question|problem|mission"),
    (Role.BOARD, "grid|board|cells|values?|data"),
]
_ROLES = [(role, re.compile(rf"\b(?:{words})\b")) for role, words in _WORDS_OF_ROLE]
_ONE_DIAGONAL = ("diagonal+", "diagonal-")
_YES = ("true", "yes", "y", "on", "x", "1", "both")
_CELL_NAME = re.compile(r"R\d{1,2}C\d{1,2}", re.IGNORECASE)
_LETTERS = ("x", "xv")


def role_of(key: str) -> Role:
    return _role_of(key[:100])


@lru_cache(maxsize=256)
def _role_of(key: str) -> Role:
    words = words_of(key)
    return next((role for role, found in _ROLES if found.search(words)), Role.UNKNOWN)


def names_in_member(line: int, key: str, value: object) -> Iterator[Name]:
    """The rules that are named by a member, or a table's field, in which there is no puzzle."""
    label, keyed = words_of(key[:100]), names_in_key(key)
    if not value or (isinstance(value, str) and len(value) < 8 and is_off(value)):
        return
    if keyed and key in _ONE_DIAGONAL:
        yield Name(key, line, is_field=True)
    elif keyed:
        if _turns_on(label, value):
            is_qualified = keyed == ("diagonal",) and str(value).lower() not in _YES
            rules = [f"{label}: {value}"[:30]] if is_qualified else keyed
            yield from (Name(rule, line, is_field=True) for rule in rules)
    elif labels_other_subject(label) or (
        role_of(key) is Role.PLAYED and not isinstance(value, str)
    ):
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


def may_be_cells(key: str, value: object) -> bool:
    """Whether lists of small numbers, beside a puzzle's clues, may be the marks of some rule."""
    if not (isinstance(value, list) and all(isinstance(each, list) for each in value)):
        return False
    if role_of(key) is not Role.UNKNOWN or labels_other_subject(words_of(key[:100])):
        return False
    numbers = list(leaves(value))
    return bool(numbers) and all(type(each) is int and 0 <= each <= 256 for each in numbers)


def _turns_on(label: str, value: object) -> bool:
    """A number is likelier a count or a coordinate."""
    if label in _LETTERS and not isinstance(value, list):
        return value is True or (isinstance(value, str) and value.lower() in _YES)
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
            if names_in_key(key):
                yield from names_in_member(line, key, member)
            elif member is True or (member and isinstance(member, list | dict)):
                yield from names_in_field(line, key, is_strict=True)


def _holds_marks(value: object) -> bool:
    """Whether it lists cells, as a rule does whose name we do not know."""
    if not isinstance(value, list):
        return False
    if all(isinstance(each, dict) and each.keys() & {"cells", "lines"} for each in value):
        return True
    found = list(leaves(value))
    return bool(found) and all(
        isinstance(leaf, str) and _CELL_NAME.fullmatch(leaf) for leaf in found
    )
