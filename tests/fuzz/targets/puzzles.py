"""Any file is read or refused as documented, and what is read can be written and read again."""

import io
import json
import re
from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from tests.puzzles.formats import samples
from tests.puzzles.formats import variant_samples as variants
from tests.puzzles.formats.fpuzzles_samples import MAPPINGS
from tests.puzzles.formats.samples import FIRST, JIGSAW, LARGE, SECOND, SIX, SMALL, UPRIGHT, line
from twisted_server.puzzles.formats import (
    CannotExport,
    Found,
    Rejected,
    UnreadableFile,
    read_puzzles,
    write_puzzles,
)
from twisted_server.puzzles.formats.codes import shortened_json
from twisted_server.puzzles.formats.codes.solo import write_game_id
from twisted_server.puzzles.puzzle import SIZES, GradedPuzzle

LONGEST = 4096
VALUE = re.compile(rb"\w+|[^\w\n]")
AWKWARD = [
    *(b"", b" ", b"\t", b"\n", b"\n\n", b"\r", b"\0", b"\xff", b"\n,,,,\n", b"\n----\n"),
    *rb"""" , ; | + - . 0 16 17 A G x NA 5.0 4.03E+80 # // [ ] { } null \ud800 &#0;""".split(),
    *b"[Puzzle] [State] jigsaw killer regions kind puzzle 9j: 3x2: 1x4: <!DOCTYPE ]]>".split(),
    *b"N4I %2B 3x3xk: 3x3::k: R1C1 R0C0 R10C9 < ^ E O +5 true -1 1e99 title rules cages".split(),
    *b"diagonal solution initial cells value size sudokupad.app/ =1 ' 99999999999999999999".split(),
    *(symbol.encode() for symbol in "²٣ßİſK…│─\u2028\ufeff\ufdfa"),
    b"\nABCDEFGHI\n",
    b"[" * 960 + b"]" * 960,
]

UNPACKED = b"link:"  # what follows is packed first, so that changes reach what a link holds

_LONGEST_REASON = 400


def seeds():
    for puzzle in (SMALL, SIX, UPRIGHT, FIRST, LARGE):
        yield _text(line(puzzle), write_game_id(puzzle))
        yield _text("[Puzzle]", *samples.rows(puzzle), "", *samples.drawn(puzzle))
        yield _text(*samples.separated(puzzle), ",,,", *samples.separated(puzzle, ";", "0"))
    for format in ("json", "csv"):
        yield _written([SMALL, JIGSAW], format)
    yield _text("# Title", line(FIRST), line(samples.FIRST_SOLVED), f"id {line(SECOND)} 2.5")
    yield _text("ABCDEFGHI", "", *samples.rows(FIRST), *samples.rows(SECOND)[1:])
    yield _text("puzzle,kind", '"{}",classic'.format("\n".join(samples.rows(FIRST))), "4E+80,x")
    yield _text(",".join(line(FIRST)), "9j:a1zzza," + "b" * 48 + "_")
    yield _text(json.dumps({"puzzles": [{"kind": "4x4", "grid": samples.table(SMALL)}, "1.2"]}))
    played = "".join(f"{value}|-|{int(not value)}|" for value in SMALL.givens)
    games = (f'<game data="{data}"/>' for data in (line(FIRST), f"version: 1&#10;{played}"))
    yield _text('<?xml version="1.0"?>', "<opensudoku>", *games, "</opensudoku>")
    yield line(SIX).encode("utf-16")
    yield samples.workbook(samples.table(SMALL))
    yield from _variant_seeds()


def _variant_seeds():
    small = variants.ruled(SMALL, {"type": "arrow", "cells": [0, 1, 2], "circle": [0]})
    for format in ("json", "csv", "fpuzzles"):
        yield _written([replace(small, title="=A", text='a\n"b"'), SMALL], format)
    for keys, _rules in MAPPINGS:
        yield _text(json.dumps(variants.fpuzzles(variants.EMPTY, **keys), separators=",:"))
    pad = "{ce:[[,,{v:3},],[,,,],[,,,],[,,,]],ca:[{ce:[[0,0],[0,1]],v:3,unique:t},{v:'title: a'}]}"
    yield _text(variants.link(variants.fpuzzles(small)), variants.link(pad, "sudokupad.app/scl"))
    yield from (UNPACKED + text.encode() for text in (pad, json.dumps(variants.fpuzzles(small))))
    yield _text(json.dumps(shortened_json.parse(pad)))
    yield _text(variants.LONG_CODE, variants.SHORT_CODE, variants.CAGE_MAP, variants.CAGE_SUMS)
    yield _text(*variants.TWO_GRIDS)
    yield _text("Killer X", *samples.rows(FIRST, " "), *variants.CAGE_LINES[:3])
    yield _text("2x2xk:p,abbba____________,3a7a7a3a3a7a7a3a", "E.O1..E.2...O..3")
    yield _text("variant,title,puzzle,diagonal", f"anti-knight,Ann's,{line(SMALL)},yes")
    game = {"initial": line(SMALL), "board": samples.table(SMALL), "cages": [[3, [0, 1]]]}
    yield _text(json.dumps({"week": [game, {"solution": line(SMALL)}], "x": True}, indent=1))


def check(data):
    if data.startswith(UNPACKED):
        data = variants.link(data.removeprefix(UNPACKED).decode(errors="replace")).encode()
    last_line = 2**20 if data.startswith(b"PK") else data.count(b"\n") + data.count(b"\r") + 1
    found = []
    try:
        for outcome in read_puzzles(io.BytesIO(data)):
            assert 1 <= outcome.line <= last_line, f"there is no such line: {outcome}"
            if isinstance(outcome, Found):
                _check_puzzle(outcome.puzzle)
                found.append(outcome.puzzle)
            else:
                assert isinstance(outcome, Rejected)
                _check_reason(outcome.reason)
    except UnreadableFile as refusal:
        _check_reason(str(refusal))
    for format in ("json", "csv") if found else ():
        again = samples.read(_written(found[:1], format))
        assert again == found[:1], f"{found[0]} comes back from {format} as {again}"
    with suppress(CannotExport):
        for again in samples.read(_written(found[:1], "fpuzzles")):
            assert (again.givens, again.rules) == (found[0].givens, found[0].rules)


def _check_puzzle(puzzle):
    size = SIZES[puzzle.kind]
    assert len(puzzle.givens) == size * size
    assert 0 in puzzle.givens
    assert set(puzzle.givens) <= set(range(size + 1))
    assert Counter(puzzle.regions) == dict.fromkeys(range(size), size)
    for rule in puzzle.rules:
        rule.check(puzzle.geometry)
    for text in (puzzle.title, puzzle.author, puzzle.text):
        assert b"\0" not in text.encode()  # which raises for half a surrogate pair


def _check_reason(reason):
    assert 0 < len(reason) <= _LONGEST_REASON, f"a reason of {len(reason)} characters"
    assert reason.isprintable(), f"not fit for a terminal or a database: {reason!r}"


def _written(puzzles, format):
    graded = [GradedPuzzle(puzzle, (), "easy", 1.5) for puzzle in puzzles]
    return "".join(write_puzzles(graded, format, "")).encode()


def _text(*lines):
    return "\n".join(lines).encode() + b"\n"
