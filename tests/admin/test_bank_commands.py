import io
import json

import pytest
from django.core.management import CommandError, call_command

from adminsite.banks import importing
from adminsite.banks.models import Bank
from tests.support.puzzles import as_line, samples
from twisted_server.puzzles.puzzle import KINDS
from twisted_server.puzzles.solver import solve


def run(*arguments):
    call_command(*map(str, arguments), stdout=(out := io.StringIO()))
    return out.getvalue()


@pytest.fixture
def import_text(tmp_path):
    def import_text(text, bank="New"):
        (path := tmp_path / "puzzles").write_text(text)
        return json.loads(run("import_puzzles", path, "--bank", bank, "--json"))

    return import_text


def exported(bank, format="json"):
    return run("export_puzzles", "--bank", bank, "--format", format)


def test_each_rejected_puzzle_has_its_line_and_cause_and_the_good_ones_are_kept(import_text):
    first, second = map(as_line, samples(count=2))
    two_solutions = "." * 54 + first[54:]
    lines = [first, "5" * 80 + ".", "", two_solutions, first[:80], first, second]
    report = import_text("\n".join(lines))
    assert (report["imported"], report["duplicates"]) == (2, 1)
    causes = {each["line"]: each["reason"] for each in report["rejected"]}
    assert list(causes) == [2, 4, 5]
    assert "clash" in causes[2] and "more than one solution" in causes[4] and "80" in causes[5]
    assert exported("new", "lines").split() == [first, second]


@pytest.mark.parametrize("text", ["", "Dear parents,", "# " + "5." * 40 + "."])
def test_a_file_with_nothing_usable_fails_naming_the_formats_and_makes_no_bank(import_text, text):
    with pytest.raises(CommandError, match=r"no usable puzzle.*CSV"):
        import_text(text)
    assert not Bank.objects.filter(name="New").exists()


def test_the_formats_are_not_listed_when_each_rejection_has_its_cause(import_text):
    with pytest.raises(CommandError, match=r"no usable puzzle \(1 rejected\)\.$"):
        import_text("55" + "." * 79)


@pytest.mark.sqlite_only
def test_a_variant_and_a_difficulty_may_be_written_with_capitals():
    order = "--variant", "Killer", "--difficulty", "Easy", "--kind", "9X9"
    run("generate_puzzles", "--bank", "New", "--count", 1, *order)
    assert Bank.objects.get(name="New").puzzles.get().variant == "killer"


@pytest.mark.sqlite_only
def test_a_line_of_one_digit_is_not_taken_for_an_underline(import_text):
    report = import_text(f"{'-' * 81}\n{'1' * 81}\n{as_line(samples()[0])}")
    assert [each["line"] for each in report["rejected"]] == [2]


def test_an_interrupted_import_can_be_run_again(import_text):
    puzzles = samples(count=40) + samples(count=40, difficulty="medium")
    text = "\n".join(map(as_line, puzzles))

    def interrupt(share):
        assert share == 0.5
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        importing.import_puzzles(io.BytesIO(text.encode()), Bank(name="New"), interrupt)
    assert import_text(text) == {"imported": 40, "duplicates": 40, "rejected": []}
    assert exported("New", "lines").split() == text.split()


@pytest.mark.sqlite_only
def test_a_file_over_64_mib_is_refused(tmp_path):
    with (path := tmp_path / "huge").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    with pytest.raises(CommandError, match="64 MiB"):
        run("import_puzzles", path, "--bank", "New")


def test_the_starter_bank_takes_no_imports(import_text):
    with pytest.raises(CommandError, match="Any player can draw from Starter"):
        import_text(as_line(samples()[0]), bank="starter")


@pytest.mark.parametrize("format", ["json", "csv"])
@pytest.mark.sqlite_only
def test_an_export_imports_again_unchanged_for_every_kind(import_text, format):
    for kind in KINDS:
        run("generate_puzzles", "--bank", "Made", "--count", 2, "--kind", kind)
    assert import_text(exported("Made", format))["imported"] == 2 * len(KINDS)
    assert exported("New") == exported("Made")


def test_a_jigsaw_stops_a_one_per_line_export_before_it_begins(club):
    with pytest.raises(CommandError, match="JSON or CSV"):
        exported("Club", "lines")


@pytest.mark.sqlite_only
def test_a_seed_repeats_and_a_second_run_adds_puzzles_that_are_new():
    for bank in ("One", "Two", "Two"):
        run("generate_puzzles", "--bank", bank, "--count", 3, "--difficulty", "medium", "--seed", 5)
    one, two = json.loads(exported("One")), json.loads(exported("Two"))
    assert (two[:3], len(two)) == (one, 6)
    for row in Bank.objects.get(name="Two").puzzles.all():
        assert (row.difficulty, solve(row.graded.puzzle)) == ("medium", row.graded.solution)


@pytest.mark.sqlite_only
def test_an_unreachable_grade_is_refused():
    with pytest.raises(CommandError, match="4x4 puzzles cannot be generated as hard"):
        run("generate_puzzles", "--bank", "New", "--count", 1, "--kind=4x4", "--difficulty=hard")


@pytest.mark.sqlite_only
def test_the_rated_sample_imports_whole(corpus):
    report = run("import_puzzles", corpus / "exchange-rated.txt", "--bank", "Rated", "--json")
    assert json.loads(report) == {"imported": 600, "duplicates": 0, "rejected": []}
