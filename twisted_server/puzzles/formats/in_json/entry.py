"""One JSON object that has a grid of clues, and the members that complete its puzzle."""

from typing import Any

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.codes import cage_lists
from twisted_server.puzzles.formats.in_json.grids import is_clue_mask, masked, symbols_of
from twisted_server.puzzles.formats.reading.cells import (
    CELL_COUNTS,
    empty_puzzle,
    is_region_map,
    puzzle_from,
)
from twisted_server.puzzles.formats.reading.json_values import Node
from twisted_server.puzzles.formats.reading.outcomes import Rejected
from twisted_server.puzzles.formats.reading.readings import Complete, Reading, attempt
from twisted_server.puzzles.formats.reading.rule_data import is_rule_data, with_rules
from twisted_server.puzzles.formats.reading.rule_names import names_in_key, words_of
from twisted_server.puzzles.puzzle import KINDS, Puzzle
from twisted_server.translation import gettext as _

Members = dict[str, Any]

_GIVENS_KEYS = ("givens", "puzzle", "grid", "board")
_CAGE_KEYS = ("cages", "killer cages")
_REGION_KEYS = ("regions", "pieces", "boxes", "blocks", "areas", "layout", "shapes", "region map")


def parts_of(members: Members) -> Members:
    """The members that `parse_entry` uses besides the clues, by their keys."""
    return {key: value for key, value in members.items() if _is_part(key, value)}


def has_cages(parts: Members) -> bool:
    return any(_are_cages(key, value) for key, value in parts.items())


def has_givens_key(members: Members) -> bool:
    return any(key.strip().lower() in _GIVENS_KEYS for key in members)


def is_own_text(key: str, members: Members) -> bool:
    """In our own format, these are text whatever they look like."""
    return key in ("title", "author", "text") and is_rule_data(members.get("rules"))


def why_no_puzzle(node: Node) -> Reading | Rejected:
    """For a value that is meant as a puzzle, though no grid was found in it."""
    value = node.value
    if isinstance(value, dict):
        members = {key.strip().lower(): member for key, member in value.items()}
        value = next((members[key] for key in _GIVENS_KEYS if key in members), None)
    return attempt(node.line, parse_entry, value, {})


def parse_entry(givens: object, parts: Members, kind: object = "") -> Puzzle | Complete:
    """Without `givens`, it is a killer that has only its cages."""
    by_label = {words_of(key): value for key, value in parts.items()}
    lists = (value for key, value in parts.items() if _are_cages(key, value))
    listed = [cage for value in lists for cage in cage_lists.listed_in_json(value)]
    if givens is None and listed:
        givens = list(empty_puzzle(cage_lists.size_of_cages(listed)).givens)
    symbols = symbols_of(givens, "givens")
    for key, value in parts.items():
        if is_clue_mask(key, value):
            symbols = masked(symbols, key, value)
    maps = [symbols_of(by_label[key], key) for key in _REGION_KEYS if key in by_label]
    kind = str(kind or "").strip().lower()
    puzzle = puzzle_from(symbols, maps[0] if maps else None, jigsaw=kind == "jigsaw")
    if kind in KINDS and kind != puzzle.kind and not (kind == "jigsaw" and puzzle.is_irregular):
        raise InvalidPuzzle(
            _("its kind is %(stated)s, but its givens and regions make a %(actual)s")
            % {"stated": kind, "actual": puzzle.kind}
        )
    if listed:
        puzzle = with_rules(puzzle, cage_lists.cages_from(listed, puzzle.size))
    return Complete(with_rules(puzzle, by_label["rules"])) if "rules" in by_label else puzzle


def _is_part(key: str, value: object) -> bool:
    label = words_of(key[:30])
    if label == "rules":
        return is_rule_data(value)
    if _are_cages(key, value):
        return True
    if label == "regions":
        return bool(value)
    if label in _REGION_KEYS:
        return _is_map(value)
    return is_clue_mask(key, value)


def _are_cages(key: str, value: object) -> bool:
    if words_of(key[:30]) in _CAGE_KEYS:
        return bool(value) and isinstance(value, list)
    return cage_lists.is_cage_list(value) and not names_in_key(key)


def _is_map(value: object) -> bool:
    try:
        symbols = symbols_of(value, "regions")
    except InvalidPuzzle:
        return False
    return len(symbols) in CELL_COUNTS and is_region_map(symbols)
