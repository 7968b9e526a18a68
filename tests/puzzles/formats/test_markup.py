"""OpenSudoku XML and JSON."""

import json

import pytest

from tests.puzzles.formats.samples import (
    FIRST,
    FIRST_SOLVED,
    SECOND,
    line,
    only_rejection,
    outcomes,
    read,
    table,
)
from twisted_server.puzzles.formats import Found, Rejected, UnreadableFile


def test_each_game_has_its_line():
    lines = [
        "",
        '<?xml version="1.0" encoding="ISO-8859-1"?>',
        "<opensudoku><name>Soirée</name>",
        f'<game data="{line(FIRST).replace(".", "0")}"/>',
        f'<game data="{line(FIRST)[1:]}"/>',
        "</opensudoku>",
    ]
    assert outcomes(lines) == [
        Found(4, FIRST),
        Rejected(5, "it has 80 cells, but a 9x9 puzzle has 81"),
    ]


@pytest.mark.parametrize("line_end", ["&#10;", "\n"])
def test_a_players_entries_are_not_givens(line_end):
    cells = "".join(
        f"{value}|-|{0 if given else 1}|"
        for given, value in zip(FIRST.givens, FIRST_SOLVED.givens, strict=True)
    )
    game = f'<game state="1" data="version: 1{line_end}{cells}"/>'
    assert read(f'<opensudoku version="2"><folder name="a">{game}</folder></opensudoku>') == [FIRST]


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        (f'<opensudoku>\n<game data="{line(FIRST)}"/>\n<game', "broken on line 3"),
        ('<?xml version="1.0"?><menu/>', "no OpenSudoku games"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><opensudoku>&b;</opensudoku>', "entities"),
    ],
)
def test_unusable_xml_is_refused(xml, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(xml)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "document",
    [
        [{"givens": FIRST.givens}, {"Puzzle": line(SECOND), "tags": {"by": ["Ann"]}}],
        {"name": "Club", "puzzles": [{"grid": table(FIRST, "0")}, {"givens": SECOND.givens}]},
        [line(FIRST), line(SECOND)],
        [FIRST.givens, SECOND.givens],
    ],
)
def test_json_shapes(document, indent):
    assert read(json.dumps(document, indent=indent)) == [FIRST, SECOND]


def test_json_entries_one_per_line():
    lines = ["# mine", *(json.dumps({"givens": puzzle.givens}) for puzzle in (FIRST, SECOND))]
    assert outcomes(lines) == [Found(2, FIRST), Found(3, SECOND)]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"kind": "killer", "givens": FIRST.givens}, "killer"),
        ({"kind": "jigsaw", "givens": FIRST.givens}, "regions are missing"),
        ({"kind": "6x6", "givens": FIRST.givens}, "its kind is 6x6"),
        ({"givens": FIRST.givens, "regions": [0] * 81}, "not 9 pieces"),
        ({"givens": [-1, *FIRST.givens[1:]]}, "'-1'"),
        ({"name": "Ann"}, '"givens"'),
    ],
)
def test_a_bad_entry_has_its_cause(entry, cause):
    assert cause in only_rejection(json.dumps([entry])).reason


@pytest.mark.parametrize("ending", ["", ',\n{"givens": [1,'])
def test_a_cut_off_list_is_reported(ending):
    puzzle, rejection = read("[" + json.dumps({"givens": FIRST.givens}) + ending)
    assert puzzle == FIRST
    assert "JSON" in rejection.reason
