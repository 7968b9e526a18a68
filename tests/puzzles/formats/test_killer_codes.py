import json

import pytest
from msgspec.structs import replace

from tests.puzzles.formats.samples import (
    FIRST,
    JIGSAW,
    SECOND,
    line,
    only_rejection,
    outcomes,
    read,
    rows,
    separated,
    workbook,
)
from tests.puzzles.formats.variant_samples import (
    CAGE_LINES,
    CAGE_MAP,
    CAGE_SUMS,
    CAGES,
    KILLER,
    LONG_CODE,
    SHORT_CODE,
    TWO_GRIDS,
    as_variant,
    caged,
    name_of,
)
from twisted_server.puzzles.formats import Found

CODES = {"long": LONG_CODE, "short": SHORT_CODE, "map": f"{CAGE_MAP} {CAGE_SUMS}"}
BLOCKS = {
    "map above sums": [CAGE_MAP, CAGE_SUMS],
    "two grids": TWO_GRIDS,
    "names": ["Cages:", *CAGE_LINES],
    "sum last": [f"{'+'.join(map(name_of, cells))} = {total}" for cells, total in CAGES],
    "pairs": [f"{total} {' '.join(str(divmod(c, 9)) for c in cells)}" for cells, total in CAGES],
    "indexes": [f"{total}: {', '.join(map(str, cells))}" for cells, total in CAGES],
}


@pytest.mark.parametrize("code", CODES.values(), ids=CODES)
@pytest.mark.parametrize(
    "layout", ["{}", "Killer 7: {}", '7,"{}",hard', "7;{};hard", '{{"a":"{}"}}']
)
def test_a_code_is_read_among_other_fields(code, layout):
    assert read(layout.format(code)) == read(workbook([[7, code]])) == [KILLER]


@pytest.mark.parametrize("block", BLOCKS.values(), ids=BLOCKS)
def test_a_killer_of_several_lines_spoils_no_neighbour(block):
    found = outcomes([*rows(FIRST), "No. 2", *block, "No. 3", *rows(SECOND)])
    assert [each.puzzle for each in found] == [FIRST, KILLER, SECOND]
    assert found[1].line == 11


def test_the_long_code_may_add_diagonals_and_leave_cells_out():
    (puzzle,) = read(LONG_CODE.replace("::", ":d:"))
    assert {*puzzle.rules} == {*KILLER.rules, *as_variant(FIRST, "diagonal").rules}
    (puzzle,) = read(LONG_CODE.replace(f":{CAGES[0][1] * 256}", ":0"))
    assert len(puzzle.rules) == 26


def test_the_short_codes_pointers_go_every_way():
    (puzzle,) = read(".v," + "3<<" * 2 + ">j<" + "3<<" * 2 + "'^`" + "3<<" * 20)
    assert [rule.cells for rule in puzzle.rules if rule.sum == 45] == [
        (0, 1, 2, 9, 10, 11, 18, 19, 20)
    ]


def test_cages_under_a_grid_are_its_own():
    assert outcomes(["Killer", *rows(FIRST), "", *CAGE_LINES]) == [Found(2, caged(FIRST))]


def test_two_grids_may_be_clues_and_pieces():
    pieces = separated(replace(JIGSAW, givens=[region + 1 for region in JIGSAW.regions]), " ")
    assert read(["9 9", *separated(JIGSAW, " ", "-"), *pieces]) == [JIGSAW]


@pytest.mark.parametrize(
    "cell",
    [
        lambda at: at,
        lambda at: at + 1,
        name_of,
        lambda at: divmod(at, 9),
        lambda at: {"row": at // 9 + 1, "col": at % 9 + 1},
    ],
)
def test_cages_in_json_count_from_0_or_1(cell):
    cages = [{"sum": total, "cells": list(map(cell, cells))} for cells, total in CAGES]
    assert read(json.dumps({"cages": cages})) == read(json.dumps(cages)) == [KILLER]
    assert read(json.dumps({"cages": cages, "puzzle": line(FIRST)})) == [caged(FIRST)]


def test_cages_may_be_a_column():
    cages = json.dumps([[total, cells] for cells, total in CAGES])
    assert read(["puzzle,cages", f'{line(FIRST)},"{cages}"', f',"{cages}"']) == [
        caged(FIRST),
        KILLER,
    ]


def test_a_map_and_its_sums_may_be_two_keys():
    assert read(json.dumps({"id": 7, "map": CAGE_MAP, "sums": CAGE_SUMS})) == [KILLER]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LONG_CODE.rpartition(":")[0].rpartition(":")[0], "80 cells"),
        (SHORT_CODE[:-1], "80 cells"),
        ("<" + SHORT_CODE[1:], "row 1, column 1 lead to no sum"),
        (">" + SHORT_CODE[1:], "lead to no sum"),
        (CAGE_MAP, "sums of its 27 cages"),
        ("\n".join(TWO_GRIDS).replace(" - ", " 5 ", 1), "more than one sum"),
        (json.dumps({"puzzle": line(FIRST), "cages": [[7, [1, 2]]]}), "from 0 or 1"),
        (json.dumps({"puzzle": line(FIRST), "cages": [{"cells": [0], "op": "*"}]}), "'cages.op'"),
    ],
    ids=lambda each: each[-12:],
)
def test_a_damaged_killer_is_rejected_with_its_cause(text, cause):
    assert cause in only_rejection(text).reason
