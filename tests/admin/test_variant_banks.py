"""How banks keep puzzles with rules, and what the admin shows of them."""

import io
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone
from msgspec.structs import replace

from adminsite import installation
from adminsite.banks import jobs, starter, stock
from adminsite.banks.drawing import PuzzlePool
from adminsite.banks.exporting import export_puzzles
from adminsite.banks.models import Bank, Job, Puzzle
from adminsite.rooms.models import Preset
from adminsite.store.models import Node
from adminsite.upkeep.examining import Examination
from tests.support.puzzles import as_line, samples, small_starter
from tests.support.ruled import killers, mixture
from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.puzzle import BOXES

GENERATE = "/admin/banks/job/generate/"
DESCRIPTION = {"title": "<i>Fern", "author": "<i>Ada", "text": "<i>Mind the circle."}


@pytest.fixture
def variants():
    bank = Bank.objects.create(name="Variants")
    stock.add_puzzles(bank, [*killers(2), mixture(**DESCRIPTION)])
    return bank


@pytest.fixture
def run_jobs(monkeypatch):
    monkeypatch.setattr(jobs, "launch", lambda job: jobs.JobRunner(job).run())


def page_of(puzzle):
    return f"/admin/banks/puzzle/{puzzle.pk}/change/"


def test_a_puzzle_comes_back_whole_with_its_variant(variants):
    rows = list(variants.puzzles.order_by("pk"))
    assert [row.graded for row in rows] == [*killers(2), mixture(**DESCRIPTION)]
    assert [row.variant for row in rows] == ["killer", "killer", "mixed"]


def test_rules_tell_puzzles_apart_and_a_title_does_not(variants):
    assert stock.add_puzzles(variants, [*killers(3), mixture(title="Another")]) == 1


def test_long_rules_and_unstorable_text_are_kept(variants):
    large = mixture("16x16", title="a\0b", text="x" * 20_000)
    assert stock.add_puzzles(variants, [large]) == 1
    stored = variants.puzzles.get(kind="16x16").graded.puzzle
    assert stored == replace(large.puzzle, title="a\ufffdb")


@pytest.mark.parametrize(
    ("variant", "drawn"), [("classic", ["classic"]), ("killer", ["killer"] * 2)]
)
def test_a_variant_draws_only_its_own(variants, variant, drawn):
    stock.add_puzzles(variants, samples("4x4"))
    pool = PuzzlePool(variants, "4x4", None, variant)
    assert [row.variant for row in pool.least_used(len(drawn))] == drawn
    with pytest.raises(stock.BankError, match=f"has {len(drawn)} 4x4 {variant} puzzle"):
        pool.least_used(len(drawn) + 1)
    assert len(PuzzlePool(variants, "4x4", None, "any").draw(4)) == 4


def test_a_host_with_a_classic_preset_is_told_which_variant_to_choose(variants):
    pool = PuzzlePool(variants, "4x4", None)
    assert pool.warning(1) == (
        "The bank Variants has no 4x4 classic puzzles, and a game needs 1. "
        "It holds other variants (killer, mixed): choose a preset whose variant is “Any”."
    )
    variants.puzzles.filter(variant="mixed").delete()
    assert pool.warning(1).endswith("whose variant is “Killer”.")


def test_a_room_on_the_starter_bank_warns_of_a_variant_that_it_lacks(admin_client, main):
    Preset.objects.update(kind="16x16", variant="killer")
    page = admin_client.get(f"/admin/rooms/room/{main.pk}/change/").text
    assert "The bank Starter has no easy 16x16 killer puzzles" in page


def test_an_older_starter_bank_gains_the_new_puzzles_once(monkeypatch):
    bank = Bank.objects.get(is_starter=True)
    bank.puzzles.filter(kind="6x6").delete()
    kept = set(bank.puzzles.values_list("pk", flat=True))
    Bank.objects.update(source_digest="")
    old_node = Node.objects.create(
        id="old", is_alone=False, at=0, expires_at=timezone.now().replace(year=2999)
    )
    Node.objects.update(knows_rules=False)
    installation._install_defaults()
    assert bank.puzzles.count() == len(kept)
    old_node.delete()
    installation._install_defaults()
    assert {row.graded for row in bank.puzzles.all()} == set(small_starter())
    assert kept < set(bank.puzzles.values_list("pk", flat=True))
    monkeypatch.setattr(starter, "load", load := Mock())
    installation._install_defaults()
    load.assert_not_called()


@pytest.mark.parametrize("damage", [lambda rules: rules[:-3], lambda r: r.replace("3", "2"), str])
def test_verify_finds_rules_that_have_changed(variants, damage):
    row = variants.puzzles.first()
    variants.puzzles.filter(pk=row.pk).update(rules=damage(row.rules))
    found = [each.number for each in Examination(DEFAULT_DB_ALIAS).damage]
    assert found == ([] if damage is str else [row.pk])


def test_the_pages_show_variant_rules_and_description_as_text(admin_client, variants):
    mixed = variants.puzzles.get(variant="mixed")
    page = admin_client.get(page_of(mixed)).text
    assert all(text.replace("<i>", "&lt;i&gt;") in page for text in DESCRIPTION.values())
    assert page.count("digits add up to its small number") == 1 and "<i>" not in page
    for query, found in [
        ("q=fern", 1),
        (f"variant__exact=killer&bank__id__exact={variants.pk}", 2),
    ]:
        listed = admin_client.get(f"/admin/banks/puzzle/?{query}")
        assert listed.context["cl"].result_count == found and "<i>" not in listed.text
    grades = admin_client.get(f"/admin/banks/bank/{variants.pk}/change/").text
    assert "4x4 killer" in grades and "4x4 mixed" in grades


def test_editing_a_killer_keeps_its_rules(admin_client, variants, club):
    row = variants.puzzles.first()
    fields = {"bank": club.pk, "title": "Named", "retired": "on", "clues": as_line(samples()[0])}
    assert admin_client.post(page_of(row), fields).status_code == 302
    row.refresh_from_db()
    assert (row.graded.puzzle, row.retired) == (replace(killers(1)[0].puzzle, title="Named"), True)
    stock.add_puzzles(variants, killers(1))
    assert "has this puzzle already" in admin_client.post(page_of(row), {"bank": variants.pk}).text


@pytest.mark.sqlite_only
def test_a_variant_is_added_by_pasting_it_and_keeps_its_description(admin_client, variants, club):
    pasted = "".join(export_puzzles(variants.puzzles.filter(variant="mixed"), "json", ""))
    admin_client.post("/admin/banks/puzzle/add/", {"bank": club.pk, "clues": pasted})
    row = club.puzzles.get(variant="mixed")
    assert row.graded.puzzle == mixture(**DESCRIPTION).puzzle
    refused = admin_client.post(page_of(row), {"bank": club.pk, "text": "x" * 4001})
    assert "at most 4000 characters" in refused.text


@pytest.mark.sqlite_only
@pytest.mark.parametrize("kind", ["8x8", "12x12"])
def test_a_new_kind_with_upright_boxes_is_saved_as_its_page_shows_it(admin_client, club, kind):
    (graded,) = samples(kind)
    size, text = graded.puzzle.size, "x\n" * 1999 + "x"
    turned = [graded.puzzle.givens[cell % size * size + cell // size] for cell in range(size**2)]
    regions = box_regions(*reversed(BOXES[kind]))
    puzzle = replace(graded.puzzle, givens=tuple(turned), regions=regions, text=text)
    stock.add_puzzles(club, [grade(puzzle)])
    row = club.puzzles.get(kind=kind)
    shown = admin_client.get(page_of(row)).context["adminform"].form.initial
    sent = shown | {"text": text.replace("\n", "\r\n")}
    assert admin_client.post(page_of(row), sent).status_code == 302
    assert club.puzzles.get(kind=kind).graded.puzzle == puzzle


def test_a_preset_saved_by_an_older_script_keeps_its_variant(admin_client):
    preset = Preset.objects.create(name="K", variant="killer")
    fields = {"name": "Renamed"} | preset.chosen()
    del fields["variant"]
    admin_client.post(f"/admin/rooms/preset/{preset.pk}/change/", fields)
    assert Preset.objects.get(name="Renamed").variant == "killer"


@pytest.mark.sqlite_only
def test_a_variant_is_generated_by_command_and_by_form(admin_client, run_jobs):
    order = ["generate_puzzles", "--bank", "New", "--count", "1", "--variant"]
    call_command(*order, "thermo", "--seed", "1", stdout=(said := io.StringIO()))
    assert said.getvalue() == "Generated 1 easy 9x9 thermo puzzle into New.\n"
    with pytest.raises(CommandError, match="windoku puzzles cannot be generated as 16x16"):
        call_command(*order, "windoku", "--kind", "16x16")
    fields = {
        "bank": "New",
        "count": 1,
        "kind": "16x16",
        "variant": "windoku",
        "difficulty": "easy",
    }
    assert "cannot be generated as 16x16" in admin_client.post(GENERATE, fields).text
    admin_client.post(GENERATE, fields | {"kind": "9x9", "variant": "killer"})
    assert Job.objects.get().title == "Generation of 1 easy 9x9 killer"
    made = Puzzle.objects.filter(bank__name="New").order_by("pk")
    assert [row.variant for row in made] == ["thermo", "killer"]


@pytest.mark.sqlite_only
def test_the_import_form_names_the_rule_of_plain_grids(admin_client, run_jobs):
    (diagonal,) = samples(variant="diagonal")
    fields = {"bank": "New", "text": as_line(diagonal), "variant": "diagonal"}
    admin_client.post("/admin/banks/job/import/", fields)
    row = Puzzle.objects.get(bank__name="New")
    assert row.graded.puzzle == diagonal.puzzle
    exported = admin_client.get(f"/admin/banks/bank/{row.bank_id}/export/fpuzzles/").getvalue()
    assert b"diagonal+" in exported
