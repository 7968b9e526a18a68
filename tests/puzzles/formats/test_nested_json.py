"""Puzzles at any depth of JSON, among solutions and a player's entries."""

import json

import pytest

from tests.puzzles.formats.samples import (
    FIRST,
    FIRST_SOLVED,
    SECOND,
    SMALL,
    drawn,
    line,
    only_rejection,
    outcomes,
    read,
    rows,
    table,
)
from tests.puzzles.formats.variant_samples import SOLUTION, as_variant
from twisted_server.puzzles.formats import Found
from twisted_server.puzzles.formats.reading.decoding import LONGEST_ENTRY
from twisted_server.puzzles.puzzle import Puzzle

PLAYED = Puzzle.with_boxes("9x9", SOLUTION[:40] + FIRST.givens[40:])
CLUES, BOARD, SOLVED = (table(each, "0") for each in (FIRST, PLAYED, FIRST_SOLVED))
ENTRIES = [
    now if now != given else 0 for now, given in zip(PLAYED.givens, FIRST.givens, strict=True)
]
CELLS = [
    {"value": now, "isGiven": bool(given)}
    for now, given in zip(SOLUTION, FIRST.givens, strict=True)
]
MANY = 3 * LONGEST_ENTRY // 2 // 81


@pytest.mark.parametrize(
    "document",
    [
        {"api": {"grids": [{"value": CLUES, "solution": SOLVED, "difficulty": "Easy"}]}},
        {"board": BOARD, "initial": CLUES},
        {"puzzle": BOARD, "startBoard": CLUES, "solvedBoard": SOLVED},
        {"board": BOARD, "grid": CLUES},
        {"current_state": BOARD, "initial_state": CLUES},
        {"givens": CLUES, "board": ENTRIES, "notes": [[[1, 2]] * 9] * 9},
        {"puzzle": CLUES, "history": [BOARD, BOARD], "userAnswer": SOLVED[::-1]},
        {"game": {"puzzle": CLUES}, "save": {"board": BOARD}},
        {"state": {"puzzle": CLUES, "current": BOARD}},
        {"board": BOARD, "fixed": [bool(given) for given in FIRST.givens]},
        {"cells": CELLS},
        {"puzzles": [line(FIRST)], "solutions": [line(FIRST_SOLVED)]},
        {"rows": [[7, line(FIRST), line(FIRST_SOLVED), "easy"]]},
        {"anything": rows(FIRST), "id": "1234567890123456789012345678901234"},
        {"puzzle": "Monday", "clues": 30, "data": "\n".join(drawn(FIRST))},
    ],
    ids=lambda document: "-".join(document),
)
@pytest.mark.parametrize("indent", [None, 1])
def test_only_the_clues_are_read(document, indent):
    assert read(json.dumps(document, indent=indent)) == [FIRST]


@pytest.mark.parametrize("key", ["solution", "current", "userEntries"])
def test_what_is_not_clues_is_reported_if_it_is_alone(key):
    assert repr(key) in only_rejection(json.dumps({key: BOARD})).reason


def test_a_fuller_copy_under_an_unknown_key_is_reported():
    found, rejected = read(json.dumps({"eins": CLUES, "zwei": BOARD}))
    assert (found, "'zwei' is 'eins' with more digits" in rejected.reason) == (FIRST, True)


def test_each_nested_puzzle_has_its_line():
    text = json.dumps({"a": {"b": [line(FIRST), line(FIRST)[1:]], "c": line(SECOND)}}, indent=1)
    first, rejected, second = outcomes(text)
    assert (first, rejected.line, second) == (Found(4, FIRST), 5, Found(7, SECOND))


@pytest.mark.parametrize("indent", [None, 1])
def test_a_bare_array_is_a_grid(indent):
    values = [given or None for given in FIRST.givens]
    for array in values, [values[at : at + 9] for at in range(0, 81, 9)]:
        assert read(json.dumps(array, indent=indent)) == [FIRST]


def test_damage_beside_a_puzzle_is_reported_each_time_and_spoils_it_not():
    text = json.dumps({"puzzle": line(FIRST), "more": [line(SECOND)[1:]] * 2}, indent=1)
    found, *rejected = outcomes(text)
    assert (found.puzzle, [each.line for each in rejected]) == (FIRST, [4, 5])


def test_a_repeated_key_loses_nothing():
    assert read(f'{{"puzzle": "{line(FIRST)}", "puzzle": "{line(SECOND)}"}}') == [FIRST, SECOND]


def test_sixteen_small_puzzles_are_no_grid():
    assert read(json.dumps({"puzzles": [line(SMALL)] * 16})) == [SMALL] * 16


def test_a_grid_in_a_form_that_we_cannot_read_is_reported():
    sparse = [[*divmod(at, 9), given] for at, given in enumerate(FIRST.givens) if given]
    found, rejected = outcomes(json.dumps({"one": line(SECOND), "two": sparse}, indent=1))
    assert (found.puzzle, rejected.line) == (SECOND, 3)


def test_json_and_lines_may_take_turns():
    lines = [line(FIRST), json.dumps({"grid": table(SECOND)}), "#" * 5000, *rows(FIRST)]
    entry = json.dumps({"puzzle": line(FIRST), "type": "killer"})
    *found, alone, within = read([*lines, entry, f"var daily = {entry};"])
    assert found == [FIRST, SECOND, FIRST]
    assert "killer" in alone.reason and "killer" in within.reason


def test_a_long_objects_last_key_holds_for_all_of_it():
    document = {"puzzles": [line(FIRST)] * MANY, "solutions": [line(FIRST_SOLVED)] * MANY}
    found = read(json.dumps({"week": document | {"variant": "X"}, "bonus": line(SECOND)}))
    assert found == [as_variant(FIRST, "diagonal")] * MANY + [SECOND]


@pytest.mark.parametrize("rest", [f'"cages": "{"x" * 99}", "a": {[[0, 1]] * 40_000}', '"a": 1,'])
def test_an_entry_that_cannot_be_seen_whole_is_rejected(rest):
    rejected, found = read(f'[{{"givens": "{line(FIRST)}", {rest}}},\n"{line(SECOND)}"]')
    assert ("malformed, or over" in rejected.reason, found) == (True, SECOND)


@pytest.mark.parametrize("depth", [100, 5000])
def test_deep_nesting_is_rejected(depth):
    assert "JSON" in only_rejection('{"a":' * depth + json.dumps(line(FIRST)) + "}" * depth).reason
