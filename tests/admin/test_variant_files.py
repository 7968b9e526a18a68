"""Variants through `import_puzzles` and `export_puzzles`."""

import io
import json
from functools import cache
from random import Random

import pytest
from django.core.management import CommandError
from msgspec.structs import replace

from adminsite.banks import importing
from adminsite.banks.models import Bank
from tests.admin.test_bank_commands import exported, run
from tests.puzzles.formats.samples import line
from tests.puzzles.formats.variant_samples import fpuzzles, link
from tests.puzzles.rule_samples import ruled_puzzle


@cache
def sample(*types, seed=0):
    return ruled_puzzle(types, Random(seed), kind="6x6")


@pytest.fixture
def imported(tmp_path):
    def imported(text, *options, bank="New"):
        (path := tmp_path / "puzzles").write_text(text, encoding="utf-8")
        return json.loads(run("import_puzzles", path, "--bank", bank, "--json", *options))

    return imported


def held(bank):
    return [row.graded for row in Bank.objects.get(name=bank).puzzles.order_by("pk")]


def test_a_bank_of_variants_comes_back_from_each_format(imported):
    texts = {"title": "=Tea\0 \ud800time", "author": "<b>Ånn</b>", "ruleset": 'Up,\n"always".'}
    puzzles = [sample("thermometer", "cage").puzzle, sample("arrow").puzzle]
    imported(f"{link(fpuzzles(puzzles[0], **texts))}\n{json.dumps(fpuzzles(puzzles[1]))}")
    described = replace(puzzles[0], title="=Tea time", author="<b>Ånn</b>", text='Up,\n"always".')
    assert [each.puzzle for each in held("New")] == [described, puzzles[1]]
    for format in "fpuzzles", "json", "csv":
        imported(exported("New", format), bank=format)
        assert held(format) == held("New")
    with pytest.raises(CommandError, match="use json, csv or fpuzzles"):
        exported("New", "lines")


@pytest.mark.sqlite_only
def test_a_stated_solution_must_be_ours(imported):
    good, other = sample("thermometer"), sample("cage")
    wrong = [*other.solution[:-1], other.solution[-2]]
    entries = fpuzzles(good.puzzle, solution=good.solution), fpuzzles(other.puzzle, solution=wrong)
    report = imported("\n".join(map(json.dumps, entries)))
    ((number, reason),) = map(dict.values, report["rejected"])
    assert (report["imported"], number) == (1, 2)
    assert "stated solution differs from ours: row 6, column 6" in reason


@pytest.mark.sqlite_only
def test_the_variant_option_names_the_rule_of_plain_grids(imported):
    puzzle = sample("anti_knight").puzzle
    imported(line(puzzle), "--variant", "anti-knight")
    assert [each.puzzle for each in held("New")] == [puzzle]
    report = imported(f"{link(fpuzzles(puzzle))}\nSudoku X\n{line(puzzle)[:6] + '.' * 30}")
    assert report["duplicates"] == 1
    assert "read as diagonal sudoku; if line 2" in report["rejected"][0]["reason"]


@pytest.mark.sqlite_only
def test_each_of_a_few_variants_shows_as_progress():
    text = "\n".join(json.dumps(fpuzzles(sample("cage", seed=seed).puzzle)) for seed in range(4))
    shares = []
    importing.import_puzzles(io.BytesIO(text.encode()), Bank(name="New"), shares.append)
    assert shares == [0.25, 0.5, 0.75, 1]
