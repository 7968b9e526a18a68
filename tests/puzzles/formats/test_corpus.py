"""Files from other programs, in the folder that SUDOKU_CORPUS names."""

import os
from pathlib import Path

import pytest

from tests.puzzles.formats.samples import outcomes
from twisted_server.puzzles.formats import Rejected
from twisted_server.puzzles.puzzle import InvalidPuzzle
from twisted_server.puzzles.solver import solve

CORPUS = os.environ.get("SUDOKU_CORPUS", "")
pytestmark = pytest.mark.skipif(not CORPUS, reason="set SUDOKU_CORPUS to a folder of samples")

# For each file: distinct puzzles, duplicates, and a word of each rejected line's cause.
ANSWERS = {
    "collection.opensudoku": (4, 0, {}),
    "excel-mangled.csv": (1, 0, {2: "number"}),
    "exchange-rated.txt": (600, 0, {}),
    "framed.ss": (1, 0, {}),
    "letters-16x16.txt": (3, 0, {}),
    "mixed.sdm": (2, 1, {2: "clash", 3: "solution", 4: "no solution", 5: "80 cells"}),
    "numbered.txt": (3, 0, {}),
    "old.ss": (1, 0, {}),
    "one-row-per-line.csv": (1, 0, {}),
    "qqwing-compact.txt": (5, 0, {}),
    "qqwing-readable-solution-stats.txt": (3, 0, {}),
    "qqwing-readable.txt": (5, 0, {}),
    "qqwing-stats.csv": (10, 0, {}),
    "sections.sdk": (1, 0, {}),
    "simple.ss": (1, 0, {}),
    "solo-16x16.txt": (10, 0, {}),
    "solo-4x4.txt": (10, 0, {}),
    "solo-6x6.txt": (13, 0, {}),
    "solo-jigsaw.txt": (10, 0, dict.fromkeys([1, 2, 3], "6x6 jigsaw")),
    "solo-other-variants.txt": (0, 0, {1: "diagonal", 2: "diagonal", 3: "killer", 4: "killer"}),
    "spreadsheet.csv": (4, 0, {}),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_a_sample_gives_its_known_answer(name):
    playable, reasons = [], {}
    for outcome in outcomes(Path(CORPUS, name).read_bytes()):
        if isinstance(outcome, Rejected):
            reasons[outcome.line] = outcome.reason
            continue
        try:
            solve(outcome.puzzle)
            playable.append(outcome.puzzle)
        except InvalidPuzzle as error:
            reasons[outcome.line] = str(error)
    distinct, duplicates, causes = ANSWERS[name]
    assert (len(set(playable)), len(playable)) == (distinct, distinct + duplicates)
    assert reasons.keys() == causes.keys()
    assert all(cause in reasons[line] for line, cause in causes.items())


@pytest.mark.parametrize("name", ANSWERS)
def test_saving_a_sample_another_way_changes_nothing(name):
    original = Path(CORPUS, name).read_bytes()
    resaved = "\r".join(original.decode("utf-8-sig").splitlines()).encode("utf-16-be")
    assert outcomes(resaved) == outcomes(original)
