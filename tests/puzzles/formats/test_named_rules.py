"""Rules that a file only names."""

import json

import pytest

from tests.puzzles.formats.samples import (
    FIRST,
    SECOND,
    SIX,
    THIRD,
    line,
    only_rejection,
    outcomes,
    read,
    rows,
    separated,
    workbook,
)
from tests.puzzles.formats.variant_samples import (
    KILLER,
    SHORT_CODE,
    SOLUTION,
    THERMO,
    as_variant,
    fpuzzles,
    link,
    ruled,
)
from twisted_server.puzzles.formats import Rejected

X_FIRST, X_SECOND = (as_variant(each, "diagonal") for each in (FIRST, SECOND))


@pytest.mark.parametrize(
    ("title", "variant"),
    [
        ("Diagonal sudoku, sheet 2", "diagonal"),
        ("Sudoku X", "diagonal"),
        ("X-Sudoku no. 12 (hard)", "diagonal"),
        ("# variant: x", "diagonal"),
        ("// Both diagonals hold 1 to 9 too.", "diagonal"),
        ("[Diagonal]", "diagonal"),
        ("Digits may not repeat along the marked diagonals.", "diagonal"),
        ("Diagonal puzzles for Monday", "diagonal"),
        ("Neighbours cannot contain consecutive digits", "non-consecutive"),
        ("Hyper", "windoku"),
        ("Ann's best windokus", "windoku"),
        ("#D Anti‐Knight", "anti-knight"),
        ("Cells a knight’s move apart differ", "anti-knight"),
        ("NonConsecutive_03", "non-consecutive"),
    ],
)
def test_a_title_names_the_rule_of_the_grids_under_it(title, variant):
    lines = [title, "No. 1", *rows(FIRST), "No. 2", line(SECOND)]
    assert read(lines) == [as_variant(FIRST, variant), as_variant(SECOND, variant)]


@pytest.mark.parametrize(
    "title",
    [
        "A killer of a puzzle",
        "This one is a real killer!",
        "Difficulty: Killer",
        "Symmetry: diagonal",
        "Diagonal symmetry, 24 clues",
        "Mirrored in both diagonals for symmetry",
        "Needs an X-Wing",
        "Sudoku X-Wing practice",
        "9 x 9 sudoku",
        "10 x sudoku",
        "Part X",
        "Round XV",
        "Even harder sudoku",
        "An odd sudoku",
        "Thermo Fisher staff club",
        "The Sandwich Town open",
        "Use the arrow keys",
        "Author: Arrow",
        "Knight school, King's Cross",
        "Three consecutive wins",
        "Classic, no diagonals",
        "Not a killer sudoku",
        "diagonal: false",
        "From https://example.org/killer-sudoku/",
        "Variant B",
        "Set by Killer",
        "Rules: fill in the grid",
    ],
)
def test_an_ordinary_title_names_no_rule(title):
    assert read([title, line(FIRST)]) == [FIRST]
    assert read(json.dumps({"name": title, "puzzles": [line(FIRST)]})) == [FIRST]


@pytest.mark.parametrize(
    ("title", "cause"),
    [
        ("Killer", "killer sudoku, but lacks the marks"),
        ("Easy thermo #4", "thermo"),
        ("Kropki for beginners", "kropki"),
        ("Digits in a cage add up to its number.", "killer"),
        ("Arrow by Ann", "arrow"),
        ("Sudoku XV", "xv"),
        ("Odd/even", "odd-even"),
        ("Jigsaw", "regions are missing"),
        ("Argyle sudoku", "'argyle' is not supported"),
        ("Variant: quadro", "'quadro' is not supported"),
    ],
)
def test_a_rule_that_needs_marks_or_is_unknown_rejects_the_grid(title, cause):
    rejection = only_rejection([title, *rows(FIRST)])
    assert rejection.line == 2 and cause in rejection.reason and "line 1" in rejection.reason
    assert read([title, *rows(FIRST)], "classic") == [FIRST]


def test_a_heading_holds_until_the_next():
    lines = ["Sudoku X", line(FIRST), "Normal", line(SECOND), "Classic", line(THIRD)]
    assert read(lines) == [X_FIRST, X_SECOND, THIRD]
    lines = ["Puzzle 1 (diagonal)", *rows(FIRST), "Puzzle 2", *rows(SECOND)]
    assert read(lines) == [X_FIRST, SECOND]
    lines = ["# windoku", *rows(FIRST), "", "# diagonal", *rows(SECOND)]
    assert read(lines) == [as_variant(FIRST, "windoku"), X_SECOND]


def test_names_add_up():
    (puzzle,) = read(["Anti-king", "Disjoint groups and anti-knight", line(FIRST)])
    assert {rule.type for rule in puzzle.rules} == {"anti_king", "disjoint_groups", "anti_knight"}
    (puzzle,) = read(["Killer X", SHORT_CODE])
    assert {*puzzle.rules} == {*KILLER.rules, *X_FIRST.rules}


def test_a_name_beside_a_grid_is_that_grids_alone():
    assert read([f"{line(FIRST)} # diagonal", line(SECOND)]) == [X_FIRST, SECOND]
    assert read(["id,puzzle", f"1,{line(FIRST)} (diagonal)"]) == [X_FIRST]
    assert read([f"1,X,{line(FIRST)}", f"2,x,{line(SECOND)}"]) == [X_FIRST, SECOND]
    first, *rest = rows(FIRST)
    assert read([f"{first}  Sudoku X", *rest, "", *rows(SECOND)]) == [X_FIRST, SECOND]


def test_a_heading_leaves_alone_what_states_its_own_rules():
    lines = ["Sudoku X", link(fpuzzles(THERMO)), SHORT_CODE, link(fpuzzles()), line(SECOND)]
    assert read(lines) == [THERMO, KILLER, FIRST, X_SECOND]


def test_a_rule_with_no_puzzle_under_it_is_reported():
    found, rejected = read([line(FIRST), "Anti-knight sudoku"])
    assert (found, rejected.line, "'anti-knight'" in rejected.reason) == (FIRST, 2, True)


def test_a_field_right_under_a_puzzle_is_that_puzzles():
    assert read([*rows(FIRST), "Id: 7", "Variant: X", "", *rows(SECOND)]) == [X_FIRST, SECOND]
    assert read([f"- grid: {line(FIRST)}", "  diagonal: true", f"- grid: {line(SECOND)}"]) == [
        X_FIRST,
        SECOND,
    ]
    assert read([line(FIRST), "Variant: X", line(SECOND)]) == [FIRST, X_SECOND]


def test_a_sheet_a_folder_and_a_title_row_may_name_it():
    book = workbook([["Sudoku X"], [line(FIRST)]], [[line(SECOND)]])
    assert read(book) == [X_FIRST, SECOND]
    assert read(["Sudoku;Diagonal;;;;;;;", *separated(FIRST, ";")]) == [X_FIRST]
    games = [f'<game data="{line(each)}"/>' for each in (FIRST, SECOND)]
    xml = '<opensudoku><folder name="Sudoku X">{}</folder><folder name="Easy">{}</folder>'
    assert read(xml.format(*games) + "</opensudoku>") == [X_FIRST, SECOND]
    caged = games[0].replace("/>", '><cage sum="3"/></game>')
    assert "killer" in only_rejection(f"<opensudoku>{caged}</opensudoku>").reason
    assert read(f"<opensudoku><name>Diagonal</name>{games[0]}</opensudoku>") == [X_FIRST]


@pytest.mark.parametrize(
    ("column", "on", "off"),
    [
        ("variant", "X", "classic"),
        ("Type", "Sudoku-X", "daily"),
        ("diagonal", "yes", "no"),
        ("is_diagonal", "1", "0"),
        ("notes", "diagonal", "x"),
        ("rules", "diagonal", ""),
    ],
)
def test_a_column_or_a_key_names_it_for_each_puzzle(column, on, off):
    lines = [f"{column},puzzle", f"{on},{line(FIRST)}", f"{off},{line(SECOND)}"]
    entries = [{column: on, "puzzle": line(FIRST)}, {column: off, "puzzle": line(SECOND)}]
    assert read(lines) == read(json.dumps(entries)) == [X_FIRST, SECOND]
    assert read([text.replace(",", ", ") for text in lines]) == [X_FIRST, SECOND]


@pytest.mark.parametrize(
    "members",
    [
        {"diagonal": True},
        {"diagonal+": True, "diagonal-": True},
        {"options": {"sudokuX": True, "timer": True}},
        {"constraints": ["diagonal"]},
        {"tags": ["daily", "diagonal"]},
    ],
)
def test_a_key_names_it_for_all_that_is_beside_it(members):
    assert read(json.dumps({"puzzle": line(FIRST), **members})) == [X_FIRST]
    assert read(json.dumps({"all": [line(FIRST), line(SECOND)], **members})) == [X_FIRST, X_SECOND]


@pytest.mark.parametrize(
    "members",
    [
        {"difficulty": "killer", "symmetry": "diagonal"},
        {"x": 1, "y": 2, "min": 3, "diagonal": False, "cages": [], "showArrows": True},
        {"rules": "Standard rules apply", "scores": [[1, 20]], "selected": [[0, 1]]},
        {"type": "puzzle", "variant": None, "published": True},
    ],
)
def test_an_ordinary_key_names_no_rule(members):
    (puzzle,) = read(json.dumps({"puzzle": line(FIRST), **members}))
    assert (puzzle.givens, puzzle.rules) == (FIRST.givens, ())


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"thermos": [[0, 1, 2, 3]] * 4}, "thermo"),
        ({"diagonal": "main"}, "'diagonal: main'"),
        ({"rules": {"magicSquare": True}}, "'magic square'"),
        ({"rules": [{"type": "entropic", "cells": [0, 1]}]}, "'entropic'"),
        ({"rules": [{"type": "cage", "cells": [0, 1], "product": 6}]}, "'cage.product'"),
        ({"rules": [{"type": "cage", "cells": [0, 81]}]}, "off the grid"),
        ({"evenCells": [1, 2]}, "odd-even"),
        ({"links": [[0, 1], [2, 3]]}, "'links'"),
        ({"snakes": [["R1C1", "R1C2"]]}, "'snakes'"),
    ],
)
def test_a_key_that_may_be_a_rule_rejects_its_puzzle(members, cause):
    assert cause in only_rejection(json.dumps({"puzzle": line(FIRST), **members})).reason


def test_a_key_is_a_heading_for_what_it_holds():
    document = {"classic": [line(SECOND)], "diagonal": [line(FIRST)], "killer": [line(THIRD)]}
    *found, rejected = read(json.dumps(document))
    assert (found, "killer" in rejected.reason) == ([SECOND, X_FIRST], True)


def test_the_hosts_choice_is_for_plain_grids():
    assert read([line(FIRST), link(fpuzzles(THERMO))], "diagonal") == [X_FIRST, THERMO]
    assert read(SHORT_CODE, "killer") == [KILLER]
    for puzzle, variant in (FIRST, "killer"), (SIX, "windoku"):
        (rejected,) = read(line(puzzle), variant)
        assert isinstance(rejected, Rejected) and variant in rejected.reason


@pytest.mark.parametrize("layout", [str, lambda cells: [cells[at:][:9] for at in range(0, 81, 9)]])
def test_e_and_o_are_even_and_odd_cells(layout):
    blanks = [at for at, given in enumerate(FIRST.givens) if not given][::2]
    cells = "".join(
        "EO"[SOLUTION[at] % 2] if at in blanks else c for at, c in enumerate(line(FIRST))
    )
    rules = ({"type": ("even", "odd")[SOLUTION[at] % 2], "cells": [at]} for at in blanks)
    text = layout(cells)
    assert read(text) == [ruled(FIRST, *rules)]
    assert outcomes(["Even/odd sudoku", cells])[0].puzzle == read(text)[0]
