"""One JSON object that has a grid of clues, and the members that complete its puzzle."""

from typing import Any

from twisted_server.puzzles.formats import cage_lists
from twisted_server.puzzles.formats.cells import (
    CELL_COUNTS,
    empty_puzzle,
    is_region_map,
    puzzle_from,
)
from twisted_server.puzzles.formats.json_grids import is_clue_mask, masked, symbols_of
from twisted_server.puzzles.formats.readings import Complete
from twisted_server.puzzles.formats.rule_data import is_rule_data, malformed, with_rules
from twisted_server.puzzles.formats.rule_names import words_of
from twisted_server.puzzles.puzzle import KINDS, InvalidPuzzle, Puzzle
from twisted_server.translation import gettext as _

Members = dict[str, Any]

_CAGE_KEYS = ("cages", "killer cages")
_REGION_KEYS = ("regions", "pieces", "boxes", "blocks", "areas", "layout", "shapes", "region map")


def parts_of(members: Members) -> Members:
    """The members that `parse_entry` uses besides the clues, by their keys."""
    return {key: value for key, value in members.items() if _is_part(key, value)}


def has_cages(parts: Members) -> bool:
    return any(words_of(key) in _CAGE_KEYS for key in parts)


def parse_entry(givens: object, parts: Members, kind: object = "") -> Puzzle | Complete:
    """Without `givens`, it is a killer that has only its cages."""
    by_label = {words_of(key): value for key, value in parts.items()}
    listed = [
        cage for key in _CAGE_KEYS for cage in cage_lists.listed_in_json(by_label.get(key, []))
    ]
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
    if "rules" not in by_label:
        return puzzle
    if not is_rule_data(by_label["rules"]):
        raise malformed("rules")
    return Complete(with_rules(puzzle, by_label["rules"]))


def _is_part(key: str, value: object) -> bool:
    label = words_of(key[:30])
    if label == "rules":
        return is_rule_data(value)
    if label in _CAGE_KEYS:
        return bool(value) and isinstance(value, list)
    if label == "regions":
        return bool(value)
    if label in _REGION_KEYS:
        return _is_map(value)
    return is_clue_mask(key, value)


def _is_map(value: object) -> bool:
    try:
        symbols = symbols_of(value, "regions")
    except InvalidPuzzle:
        return False
    return len(symbols) in CELL_COUNTS and is_region_map(symbols)
