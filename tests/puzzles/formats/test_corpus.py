"""Files from other programs, in the folder that SUDOKU_CORPUS names."""

import json
import os
from pathlib import Path

import pytest

from adminsite.banks.workers import check_all
from tests.puzzles.formats.samples import line, outcomes
from twisted_server.puzzles.conflicts import conflicts
from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats import Found, Rejected
from twisted_server.puzzles.solver import solve
from twisted_server.puzzles.variants import variant_of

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
    "solo-jigsaw.txt": (13, 0, {}),
    "solo-other-variants.txt": (4, 0, {}),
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
            assert outcome.solution in ((), solve(outcome.puzzle))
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


# For each awkward file, what comes of each puzzle: its variant, or a word of its rejection.
AWKWARD = {
    "api-value-key.json": ["classic"],
    "csv-bracket-lists.csv": ["classic"],
    "csv-numbered-header.csv": ["classic"],
    "diagonal-flag.json": ["diagonal"],
    "diagonal-title-sparse.txt": ["diagonal"],
    "diagonal-title.txt": ["diagonal"],
    "fpuzzles-link.txt": ["thermo"],
    "fpuzzles-thermo.json": ["thermo"],
    "hodoku-many-placed.txt": ["classic"] * 2,
    "json-levels-nested.json": ["classic"] * 2,
    "json-lists-by-level.json": ["classic"] * 6,
    "json-saved-game.json": ["classic"],
    "killer-cages.json": ["killer"],
    "killer-link-in-list.txt": ["classic", "more than one solution", "thermo"],
    "killer-long-code.txt": ["killer"],
    "killer-type-key.json": ["said to be killer"],
    "spaces-for-blanks.txt": ["classic"],
    "variant-column.csv": ["said to be thermo", "diagonal", "anti-knight", "said to be kropki"],
}


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_file_gives_its_answer(name):
    answers = json.loads(Path(CORPUS, "awkward", "answers.json").read_bytes())
    assert answers.keys() == AWKWARD.keys()
    results, givens = [], []
    for outcome in outcomes(Path(CORPUS, "awkward", name).read_bytes()):
        (checked,) = check_all([outcome]) if isinstance(outcome, Found) else [outcome]
        if isinstance(checked, Rejected):
            results.append(checked.reason)
        else:
            results.append(variant_of(checked.puzzle))
            givens.append(line(checked.puzzle))
    assert all(word in result for word, result in zip(AWKWARD[name], results, strict=True))
    assert givens[: len(answers[name]["givens"])] == answers[name]["givens"]


# For each set of variants, the lines that are rejected and a word of the cause.
VARIANTS = {
    "killer-hard.jsonl": {},
    "setters-links.jsonl": {8: "columnindexer", 9: "entropicline"},
    "setters.jsonl": {36: "7x7"},
    "solo.jsonl": {},
}


def essence(outcome):
    if isinstance(outcome, Rejected):
        return outcome.reason
    puzzle = outcome.puzzle
    return puzzle.givens, tuple(map(puzzle.regions.index, puzzle.regions)), puzzle.rules


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_reads_the_same_in_each_form_and_its_solution_obeys_it(name):
    content = Path(CORPUS, "..", "variants", name).read_bytes()
    entries = [json.loads(text) for text in content.splitlines()]
    whole = outcomes(content)
    assert [outcome.line for outcome in whole] == list(range(1, len(entries) + 1))
    for entry, outcome in zip(entries, whole, strict=True):
        for form in filter(
            None, [json.dumps(entry["fpuzzles"]), *map(entry.get, ("link", "text"))]
        ):
            assert [essence(each) for each in outcomes(form)] == [essence(outcome)]
        if outcome.line in VARIANTS[name]:
            assert VARIANTS[name][outcome.line] in outcome.reason
            continue
        assert outcome.solution == tuple(entry["solution"])
        assert outcome.puzzle.title == entry.get("title", "")
        assert not conflicts(outcome.puzzle, outcome.solution)
