"""The importer's one property: whatever looks like a puzzle or a rule is imported, or reported.

Files are put together from puzzles in every form, whole or damaged, under rules or not. Each must
come back exactly, or be rejected on one of its own lines; and nothing else may come back.
"""

import json
from functools import cache
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.puzzles.formats import samples
from tests.puzzles.formats import variant_samples as variants
from tests.puzzles.formats.samples import graded, line, outcomes
from tests.puzzles.formats.variant_samples import KILLER, as_variant, caged, fpuzzles, link, ruled
from twisted_server.puzzles.formats import Found
from twisted_server.puzzles.formats.codes.solo import write_game_id
from twisted_server.puzzles.puzzle import Puzzle


class Planted(NamedTuple):
    content: object  # lines of text, or a JSON value
    puzzle: Puzzle | None  # None if it must be rejected


def thermo(puzzle):
    return ruled(puzzle, {"type": "thermometer", "cells": [0, 1]})


def solved(seed):
    return Puzzle.with_boxes("9x9", graded(seed=seed).solution)


def played(seed):
    return Puzzle.with_boxes("9x9", solved(seed).givens[:30] + graded(seed=seed).puzzle.givens[30:])


def strings(seed):
    """What fits on a line of text, and as well in a JSON string."""
    puzzle = graded(seed=seed).puzzle
    return [
        Planted(line(puzzle), puzzle),
        Planted(line(puzzle)[3:], None),
        Planted(write_game_id(puzzle), puzzle),
        Planted(write_game_id(puzzle).replace(":", "x:"), as_variant(puzzle, "diagonal")),
        Planted(link(fpuzzles(thermo(puzzle))), thermo(puzzle)),
        Planted(link(fpuzzles(puzzle, nabner=[{}])), None),
        Planted(link(fpuzzles(puzzle))[:-25], None),
        Planted("https://sudokupad.app/k3y0nserver", None),
        Planted("https://example.org/#p=" + link(fpuzzles(puzzle), "")[5:], None),
        Planted(variants.LONG_CODE, KILLER),
        Planted(variants.SHORT_CODE, KILLER),
        Planted(variants.SHORT_CODE[2:], None),
        Planted(f"{variants.CAGE_MAP},{variants.CAGE_SUMS}", KILLER),
    ]


def values(seed):
    puzzle = graded(seed=seed).puzzle
    cages = [{"sum": total, "cells": cells} for cells, total in variants.CAGES]
    return [
        Planted({"puzzle": line(puzzle), "solution": line(solved(seed))}, puzzle),
        Planted({"board": played(seed).givens, "initial": samples.table(puzzle)}, puzzle),
        Planted({"entries": played(seed).givens}, None),
        Planted({"grid": puzzle.givens[1:]}, None),
        Planted({"grid": line(puzzle), "antiKnight": True}, as_variant(puzzle, "anti-knight")),
        Planted({"grid": line(puzzle), "variant": "snake"}, None),
        Planted({"grid": line(puzzle), "arrows": [[1, 2]]}, None),
        Planted({"grid": line(puzzle), "cages": cages}, caged(puzzle)),
        Planted(fpuzzles(thermo(puzzle)), thermo(puzzle)),
        Planted(fpuzzles(puzzle, circle=[{"cells": ["R1C1"]}]), None),
    ]


def texts(seed):
    puzzle = graded(seed=seed).puzzle
    rows, windoku = samples.rows(puzzle), as_variant(puzzle, "windoku")
    return [
        Planted(rows, puzzle),
        Planted([*samples.drawn(puzzle), "Solution", *samples.rows(solved(seed))], puzzle),
        Planted(samples.separated(puzzle, ";"), puzzle),
        Planted(samples.rows(puzzle, " "), puzzle),
        Planted(rows[:-2], None),
        Planted([f"# {row}" for row in rows], None),
        Planted(list(line(puzzle)), None),
        Planted([" ".join(f"{at // 9}{at % 9}={n}" for at, n in enumerate(puzzle.givens))], None),
        Planted(["Windoku", *rows, "Classic"], windoku),
        Planted([f"{line(puzzle)},windoku"], windoku),
        Planted(["Killer sudoku", line(puzzle), "Classic"], None),
        Planted(variants.TWO_GRIDS, KILLER),
        Planted([*rows, *variants.CAGE_LINES], caged(puzzle)),
    ]


@cache
def planted(forms, seed):
    return st.sampled_from(forms(seed))


@st.composite
def json_trees(draw, seeds):
    """A value with a puzzle for each seed, and those puzzles in order."""
    if len(seeds) == 1 and draw(st.booleans()):
        leaf = draw(planted(values, seeds[0]) | planted(strings, seeds[0]))
        return leaf.content, [leaf.puzzle]
    cut = draw(st.integers(1, max(1, len(seeds) - 1)))
    trees = [draw(json_trees(part)) for part in (seeds[:cut], seeds[cut:]) if part]
    puzzles = [puzzle for _value, its_puzzles in trees for puzzle in its_puzzles]
    if draw(st.booleans()):
        return [value for value, _puzzles in trees], puzzles
    keys = draw(st.permutations(["easy", "items", "data", "week 2", "puzzles", "results"]))
    return {
        "version": 2,
        **{key: [tree[0]] for key, tree in zip(keys, trees, strict=False)},
    }, puzzles


@st.composite
def parts(draw, seed):
    """Lines of a file, and the puzzles in them."""
    form = draw(st.sampled_from(["text", "string", "json"]))
    if form == "text":
        lines, puzzle = draw(planted(texts, seed))
        return lines, [puzzle]
    if form == "string":
        text, puzzle = draw(planted(strings, seed))
        layout = draw(st.sampled_from(["{}", "Puzzle 3: {}", "7;{};hard", '"{}",2.5']))
        return [layout.format(text)], [puzzle]
    value, puzzles = draw(json_trees(range(seed, seed + draw(st.integers(1, 3)))))
    return json.dumps({"all": [value]}, indent=draw(st.sampled_from([None, 1]))).split(
        "\n"
    ), puzzles


@settings(max_examples=150, deadline=None)
@given(st.data(), st.integers(1, 5))
def test_whatever_looks_like_a_puzzle_is_imported_as_it_is_or_reported_with_its_line(data, count):
    lines, expected = [], []
    for number in range(count):
        lines += data.draw(st.sampled_from([["Next:"], ["", "A killer of a grid", ""]]))
        its_lines, puzzles = data.draw(parts(3 * number))
        expected += [(range(len(lines) + 1, len(lines + its_lines) + 1), each) for each in puzzles]
        lines += its_lines
    results = outcomes(lines)
    imported = [each.puzzle for each in results if isinstance(each, Found)]
    assert imported == [puzzle for _lines, puzzle in expected if puzzle]
    for span in {span for span, _puzzle in expected}:
        rejected = [each for each in results if each.line in span and not isinstance(each, Found)]
        assert bool(rejected) == ((span, None) in expected), rejected
