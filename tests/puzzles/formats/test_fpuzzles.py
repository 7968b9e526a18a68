import json

import pytest

from tests.puzzles.formats.fpuzzles_samples import LINE, MAPPINGS, PAIR
from tests.puzzles.formats.samples import EIGHT, FIRST, JIGSAW, SIX, only_rejection, outcomes, read
from tests.puzzles.formats.variant_samples import SOLUTION, fpuzzles, ruled
from twisted_server.puzzles.formats.codes.fpuzzles_keys import KEYS
from twisted_server.puzzles.formats.reading.descriptions import LONGEST_TEXT, LONGEST_TITLE
from twisted_server.puzzles.rules import RULE_TYPES


def with_cell(**members):
    source = fpuzzles()
    source["grid"][0][1] = members
    return json.dumps(source)


@pytest.mark.parametrize(("keys", "rules"), MAPPINGS, ids=lambda each: str(each)[2:16])
def test_each_key_is_its_rule(keys, rules):
    assert read(json.dumps(fpuzzles(**keys))) == [ruled(FIRST, *rules)]


def test_every_rule_has_a_key_or_lives_in_a_cell():
    assert {key.type for key in KEYS} | {"restricted"} == set(RULE_TYPES)


def test_a_cell_has_marks_of_the_setter_and_of_a_player():
    assert read(with_cell(value=7, centerPencilMarks=[1], c="#FFA0A0")) == [FIRST]
    assert read(with_cell(parity="Even")) == [ruled(FIRST, {"type": "even", "cells": [1]})]
    restricted = {"type": "restricted", "cells": [1], "digits": [1, 5]}
    assert read(with_cell(givenPencilMarks=[5, 1])) == [ruled(FIRST, restricted)]
    assert "'grid.fog'" in only_rejection(with_cell(fog=True)).reason
    assert "no region" in only_rejection(with_cell(region=None)).reason


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "layout", [lambda each: each, lambda each: {"week": {"days": [{"fpuzzles": x} for x in each]}}]
)
def test_it_is_found_in_a_list_or_nested(layout, indent):
    puzzles = [SIX, EIGHT, JIGSAW]
    assert read(json.dumps(layout([*map(fpuzzles, puzzles)]), indent=indent)) == puzzles


def test_a_broken_line_spoils_no_other():
    whole = json.dumps(fpuzzles())
    found = outcomes([whole, whole[:-30], whole, whole.replace("true", "yes"), whole])
    assert [(each.line, hasattr(each, "puzzle")) for each in found] == [
        (line, line % 2 == 1) for line in range(1, 6)
    ]


@pytest.mark.parametrize(
    "solution", [SOLUTION, "".join(map(str, SOLUTION)), ",".join(map(str, SOLUTION))]
)
def test_the_stated_solution_is_carried(solution):
    (found,) = outcomes(json.dumps(fpuzzles(solution=solution)))
    assert found.solution == SOLUTION


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"entropicline": [{"lines": LINE}]}, "'entropicline' is not supported"),
        ({"negative": ["difference"]}, "'negative difference'"),
        ({"killercage": [{"cells": PAIR, "product": 6}]}, "'killercage.product'"),
        ({"killercage": [{"cells": PAIR, "value": "<7"}]}, "'<7'"),
        ({"killercage": [{"cells": ["R0C1"]}]}, "R0C1, which is off the grid"),
        ({"thermometer": {"lines": LINE}}, "'thermometer' is malformed"),
        ({"ratio": [{"cells": ["R1C1", "R5C5"]}]}, "not side by side"),
        ({"text": [{"cells": PAIR, "value": ">"}]}, "a drawing ('text')"),
        ({"cage": [{"cells": PAIR, "value": "7"}]}, "a drawing ('cage')"),
        ({"cage": [{"value": "foglight: r1c1"}]}, "'foglight'"),
        ({"line": [{"lines": LINE, "fromConstraint": "Nabner"}]}, "a drawing ('line')"),
        ({"size": 7, "grid": [[{}] * 7] * 7}, "7x7"),
        ({"size": 6}, "'size' is malformed"),
        ({"solution": [1, 2]}, "'solution' is malformed"),
        ({"odd": [{"cell": "R1C1"}] * 2000}, "too many rules"),
    ],
)
def test_what_may_be_a_rule_is_rejected_by_name(keys, cause):
    assert cause in only_rejection(json.dumps(fpuzzles(**keys))).reason


def test_a_rules_own_picture_and_a_note_are_no_drawings():
    keys = {
        "renban": [{"lines": LINE}],
        "line": [{"lines": LINE, "outlineC": "#F067F0", "isNewConstraint": True}],
        "cage": [{"cells": ["R1C1"], "value": "author: Ann"}],
    }
    (puzzle,) = read(json.dumps(fpuzzles(**keys)))
    assert ([rule.type for rule in puzzle.rules], puzzle.author) == (["renban"], "Ann")


def test_texts_are_bounded_and_fit_to_store():
    keys = {"title": "Killer " * 99, "author": "A\0n\ud800n\x1b\n<b>", "ruleset": "a\r\n\tb" * 2000}
    (puzzle,) = read(json.dumps(fpuzzles(**keys)))
    assert (len(puzzle.title), puzzle.author, puzzle.rules) == (LONGEST_TITLE, "Ann <b>", ())
    assert puzzle.text == ("a\n b" * 2000)[:LONGEST_TEXT]
