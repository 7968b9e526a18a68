import json
from random import Random
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.puzzles.formats.samples import (
    FIRST,
    FIRST_SOLVED,
    JIGSAW,
    SECOND,
    line,
    only_rejection,
    outcomes,
    read,
    workbook,
)
from tests.puzzles.formats.variant_samples import THERMO, fpuzzles, link, packed, ruled
from twisted_server.puzzles.formats import Found
from twisted_server.puzzles.formats.codes import shortened_json
from twisted_server.puzzles.formats.codes.lz_string import LONGEST_UNPACKED, unpacked
from twisted_server.puzzles.formats.reading.decoding import LONGEST_LINE
from twisted_server.puzzles.puzzle import Puzzle

DATA = packed(json.dumps(fpuzzles(THERMO)))
LINK = link(fpuzzles(THERMO))
PAD = "https://sudokupad.app/scl"


def sudokupad(puzzle=FIRST, **keys):
    cells = [{"value": given} if given else {} for given in puzzle.givens]
    regions = [[divmod(at, 9) for at in range(81) if puzzle.regions[at] == n] for n in range(9)]
    return {"cells": [cells[at : at + 9] for at in range(0, 81, 9)], "regions": regions} | keys


@given(st.text() | st.text("ab", max_size=300))
def test_what_is_packed_unpacks(text):
    assert unpacked(iter(packed(text))) == text


@pytest.mark.parametrize(
    "start",
    [
        "https://www.f-puzzles.com/?load=",
        "f-puzzles.com/?load=",
        "https://sudokupad.app/fpuzzles",
        "sudokupad.app/fpuz",
        "https://app.crackingthecryptic.com/sudoku/fpuzzles",
        "fpuzzles",
        "",
    ],
)
def test_each_address_is_read(start):
    assert read(start + DATA) == [THERMO]


@pytest.mark.parametrize(
    "change", [lambda data: quote(data, safe=""), lambda data: data.replace("+", " ").rstrip("=")]
)
def test_escapes_and_spaces_are_undone(change):
    assert "+" in DATA and "/" in DATA
    assert read(f"Try f-puzzles.com/?load={change(DATA)} and tell me") == [THERMO]


@pytest.mark.parametrize(
    "layout", ["{0}\n{1}", "1;{0};hard\n2;{1};easy", 'id,link\n1,"{0}"\n2,{1}', '["{0}",\n"{1}"]']
)
def test_links_are_found_in_any_file(layout):
    assert read(layout.format(LINK, link(fpuzzles(SECOND)))) == [THERMO, SECOND]
    assert read(workbook([["Monday", LINK], [json.dumps(fpuzzles(SECOND))]])) == [THERMO, SECOND]


def test_two_links_may_share_a_line():
    assert read(f"{LINK} {link(fpuzzles(SECOND))}?setting-nogrid=1") == [THERMO, SECOND]


def test_the_clues_beside_a_link_are_no_classic():
    (found,) = outcomes(f"{line(FIRST)},{LINK},{line(FIRST_SOLVED)}")
    assert (found.puzzle, found.solution) == (THERMO, FIRST_SOLVED.givens)
    assert read(json.dumps({"givens": line(FIRST), "url": LINK})) == [THERMO]
    unknown = link(fpuzzles(xsum=[{"cell": "R0C1"}]))
    for text in f"{line(FIRST)},{unknown}", json.dumps({"givens": line(FIRST), "url": unknown}):
        assert "'xsum'" in only_rejection(text).reason


def test_a_link_may_be_longer_than_other_lines():
    noise = Random(0).randbytes(15_000).hex()
    long = link(fpuzzles(THERMO, disabledlogic=[noise]))
    assert len(long) > LONGEST_LINE
    assert read(long) == read(workbook([[1, long]])) == [THERMO]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINK[:-20], "damaged"),
        (LINK[:90] + LINK[91:], "damaged"),
        (link("[1, 2]"), "damaged"),
        (link("[" * 5000), "damaged"),
        (link('{"title":"' + "a" * LONGEST_UNPACKED + '"}'), "once unpacked"),
        ("https://sudokupad.app/4fq8x7abcd", "short link"),
        ("https://app.crackingthecryptic.com/sudoku/BLLGjtrb4P", "short link"),
        ("https://f-puzzles.com/?id=y5abcdef", "short link"),
        ("See tinyurl.com/abc123", "short link"),
        ("https://sudokupad.app/scfAbCdEfGhIjKlMnOpQrStUv", "scf"),
        (f"# {LINK}", "in a comment"),
    ],
    ids=lambda each: each[-12:],
)
def test_a_link_that_cannot_be_read_is_rejected_with_its_line(text, cause):
    first, rejected, last = outcomes([line(FIRST), text, line(SECOND)])
    assert (first, last) == (Found(1, FIRST), Found(3, SECOND))
    assert rejected.line == 2 and cause in rejected.reason


def test_sudokupad_has_clues_regions_cages_and_two_moves():
    source = sudokupad(
        JIGSAW,
        cages=[{"cells": [[0, 1], [1, 1]], "value": "9", "unique": True}, {"value": "author: Ann"}],
        metadata={"title": "Pad", "rules": "Be kind.", "antiking": True},
        lines=[],
    )
    rules = {"type": "cage", "cells": [1, 10], "sum": 9}, {"type": "anti_king"}
    (puzzle,) = read(link(source, PAD))
    assert read(json.dumps(source)) == [puzzle]
    assert len(set(zip(puzzle.regions, JIGSAW.regions, strict=True))) == 9
    expected = replace(ruled(JIGSAW, *rules), title="Pad", author="Ann", text="Be kind.")
    assert replace(puzzle, regions=JIGSAW.regions) == expected


def test_sudokupads_shortened_form():
    text = (
        "{id:'a',ce:[[,,{v:3},],[,,,],[{v:'1'},,,],[,,,]],ca:[{ce:[[0,0],[0,1]],v:3,unique:t}],"
        "metadata:{t:'Ann\\'s \"first\"',antiknight:f,solution:1234341213244231}}"
    )
    (found,) = outcomes(link(text, "https://sudokupad.app/ctc"))
    givens = Puzzle.with_boxes("4x4", [0, 0, 3, *[0] * 5, 1, *[0] * 7])
    caged = ruled(givens, {"type": "cage", "cells": [0, 1], "sum": 3})
    assert found.puzzle == replace(caged, title='Ann\'s "first"')
    assert found.solution[:4] == (1, 2, 3, 4)
    assert shortened_json.parse("{c:#0,c2:00ff00,w:0.5}") == {
        "color": "#0",
        "backgroundColor": "00ff00",
        "width": "0.5",
    }


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"lines": [{"wayPoints": [[0.5, 0.5], [0.5, 1.5]]}]}, "a drawing ('lines')"),
        ({"overlays": [{"text": "X"}]}, "a drawing ('overlays')"),
        ({"cages": [{"cells": [[0, 0], [0, 1]]}]}, "a drawing ('cages')"),
        ({"cages": [{"cells": [[0, 0]], "value": 3, "unique": False}]}, "a drawing ('cages')"),
        (
            {
                "cages": [{"cells": [[0, 0], [1, 1]], "value": 8}],
                "metadata": {"rules": "Digits may repeat in cages."},
            },
            "a drawing ('cages')",
        ),
        ({"metadata": {"norowcol": True}}, "'norowcol'"),
        ({"foglight": [[0, 0]]}, "'foglight'"),
    ],
)
def test_what_may_be_a_rule_in_sudokupad_is_rejected_by_name(keys, cause):
    assert cause in only_rejection(link(sudokupad(**keys), PAD)).reason
