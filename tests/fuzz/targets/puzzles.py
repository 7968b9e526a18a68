"""Any file is read or refused as documented, and what is read can be written and read again."""

import io
import json
import re
from collections import Counter

from tests.puzzles.formats import samples
from tests.puzzles.formats.samples import FIRST, JIGSAW, LARGE, SECOND, SIX, SMALL, UPRIGHT, line
from twisted_server.puzzles.formats import (
    Found,
    Rejected,
    UnreadableFile,
    read_puzzles,
    write_puzzles,
)
from twisted_server.puzzles.formats.solo import write_game_id
from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.puzzle import BOXES, SIZES, GradedPuzzle

LONGEST = 4096
VALUE = re.compile(rb"\w+|[^\w\n]")
AWKWARD = [
    *(b"", b" ", b"\t", b"\n", b"\n\n", b"\r", b"\0", b"\xff", b"\n,,,,\n", b"\n----\n"),
    *rb"""" , ; | + - . 0 16 17 A G x NA 5.0 4.03E+80 # // [ ] { } null \ud800 &#0;""".split(),
    *b"[Puzzle] [State] jigsaw killer regions kind puzzle 9j: 3x2: 1x4: <!DOCTYPE ]]>".split(),
    *(symbol.encode() for symbol in "²٣ßİſK…│─\u2028\ufeff\ufdfa"),
    b"\nABCDEFGHI\n",
    b"[" * 960 + b"]" * 960,
]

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


def check(data):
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


def _check_puzzle(puzzle):
    size = SIZES[puzzle.kind]
    assert len(puzzle.givens) == size * size
    assert 0 in puzzle.givens
    assert set(puzzle.givens) <= set(range(size + 1))
    assert Counter(puzzle.regions) == dict.fromkeys(range(size), size)
    if puzzle.kind != "jigsaw":
        height, width = BOXES[puzzle.kind]
        assert puzzle.regions in (box_regions(height, width), box_regions(width, height))


def _check_reason(reason):
    assert 0 < len(reason) <= _LONGEST_REASON, f"a reason of {len(reason)} characters"
    assert reason.isprintable(), f"not fit for a terminal or a database: {reason!r}"


def _written(puzzles, format):
    graded = [GradedPuzzle(puzzle, (), "easy", 1.5) for puzzle in puzzles]
    return "".join(write_puzzles(graded, format, "")).encode()


def _text(*lines):
    return "\n".join(lines).encode() + b"\n"
