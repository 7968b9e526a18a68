"""Made-up variants, and writers for the forms that we only read."""

import json
from itertools import count
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from msgspec.structs import replace

from tests.puzzles.formats.samples import FIRST, FIRST_SOLVED
from twisted_server.puzzles.formats.codes.fpuzzles import write_fpuzzles
from twisted_server.puzzles.formats.reading.rule_data import with_rules
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.variants import plain_rules

SOLUTION = FIRST_SOLVED.givens
EMPTY = Puzzle.with_boxes("9x9", [0] * 81)
# Three cells side by side in each.
CAGES = [([at, at + 1, at + 2], sum(SOLUTION[at : at + 3])) for at in range(0, 81, 3)]


def ruled(puzzle, *rules):
    return with_rules(puzzle, rules)


def as_variant(puzzle, variant):
    return replace(puzzle, rules=plain_rules(variant, puzzle.size))


def caged(puzzle):
    return ruled(
        puzzle, *({"type": "cage", "cells": cells, "sum": total} for cells, total in CAGES)
    )


KILLER = caged(EMPTY)
THERMO = ruled(FIRST, {"type": "thermometer", "cells": [1, 2, 11]})


def fpuzzles(puzzle=FIRST, **keys):
    written = write_fpuzzles(puzzle, ())
    del written["solution"]
    return written | keys


def packed(text):
    """As lz-string's "Base64" form has it."""
    data = text.encode("utf-16-le", "surrogatepass")
    units = [(data[at] | data[at + 1] << 8,) for at in range(0, len(data), 2)]
    codes, numbers, unsent, bits = {}, count(3), set(), []
    entries = 2  # the number of the latest entry that a reader has

    def put(number, width):
        bits.extend(number >> at & 1 for at in range(width))

    def send(word):
        nonlocal entries
        width = entries.bit_length()
        if word in unsent:
            unsent.remove(word)
            put(word[0] > 255, width)
            put(word[0], 16 if word[0] > 255 else 8)
            entries += 1
        else:
            put(codes[word], width)
        entries += 1

    word = ()
    for unit in units:
        if unit not in codes:
            codes[unit] = next(numbers)
            unsent.add(unit)
        if word + unit in codes:
            word += unit
        else:
            send(word)
            codes[word + unit] = next(numbers)
            word = unit
    if word:
        send(word)
    put(2, entries.bit_length())
    bits += [0] * (-len(bits) % 6)
    alphabet = ascii_uppercase + ascii_lowercase + digits + "+/"
    sixes = (int("".join(map(str, bits[at : at + 6])), 2) for at in range(0, len(bits), 6))
    symbols = "".join(alphabet[six] for six in sixes)
    return symbols + "=" * (-len(symbols) % 4)


def link(source, start="https://f-puzzles.com/?load="):
    return start + packed(source if isinstance(source, str) else json.dumps(source))


def name_of(cell):
    return f"R{cell // 9 + 1}C{cell % 9 + 1}"


LONG_CODE = "3x3::k:" + "".join(
    f"{total * 256 + number}:" * 3 for number, (_cells, total) in enumerate(CAGES)
)
SHORT_CODE = "".join((digits + ascii_uppercase)[total] + "<<" for _cells, total in CAGES)
CAGE_MAP = "K" + "".join(letter * 3 for letter in ascii_letters.swapcase()[:27])
CAGE_SUMS = ",".join(str(total) for _cells, total in CAGES)
TWO_GRIDS = [
    "9 9",
    *(" ".join(f"{total} - -" for _cells, total in CAGES[at : at + 3]) for at in range(0, 27, 3)),
    *(" ".join(str(cell // 3 + 1) for cell in range(at, at + 9)) for at in range(0, 81, 9)),
]
CAGE_LINES = [f"{total}: {' '.join(map(name_of, cells))}" for cells, total in CAGES]
