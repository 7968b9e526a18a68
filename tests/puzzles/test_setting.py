"""The generator of variants."""

from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from tests.puzzles.engine_samples import BANK, from_bank
from tests.puzzles.oracle import oracle_solutions
from twisted_server.puzzles import generator
from twisted_server.puzzles.disguise import disguise
from twisted_server.puzzles.generator import GenerationFailed, generate
from twisted_server.puzzles.geometry import is_connected
from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.grades import UnreachableGrade, reachable
from twisted_server.puzzles.variants import NAMED_VARIANTS, variant_of

SORTS = [
    (variant, kind, difficulty)
    for variant in NAMED_VARIANTS
    for kind, difficulty in [("4x4", "easy"), ("6x6", "medium"), ("8x8", "easy"), ("9x9", "medium")]
    if difficulty in reachable(kind, variant)
]
SORTS += [("killer", kind, "easy") for kind in ("12x12", "16x16", "jigsaw")]
SORTS += [("killer", "9x9", "extreme"), ("diagonal", "9x9", "extreme")]


@pytest.mark.parametrize(("variant", "kind", "difficulty"), SORTS)
def test_a_variant_has_its_grade_and_one_solution_for_which_it_needs_its_rules(
    variant, kind, difficulty
):
    graded = generate(kind, difficulty, Random(1), variant)
    puzzle = graded.puzzle
    assert (variant_of(puzzle), puzzle.kind, graded.difficulty) == (variant, kind, difficulty)
    assert oracle_solutions(puzzle) == {graded.solution}
    assert len(oracle_solutions(replace(puzzle, rules=()))) == 2
    assert grade(puzzle) == graded


@pytest.mark.parametrize("variant", NAMED_VARIANTS)
def test_the_seed_decides_the_variant(variant):
    first, again, other = (generate("9x9", "easy", Random(seed), variant) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("variant", NAMED_VARIANTS)
def test_a_disguised_variant_keeps_its_name_and_its_rating(variant):
    rng = Random(1)
    for graded in from_bank("9x9", "hard", variant)[:2] + from_bank("6x6", "medium", variant)[:2]:
        disguised = disguise(graded, rng)
        assert variant_of(disguised.puzzle) == variant
        assert disguised.puzzle.regions == graded.puzzle.regions
        assert grade(disguised.puzzle) == disguised


@pytest.mark.parametrize("variant", ["killer", "thermo", "arrow", "odd-even"])
def test_shapes_and_clues_look_the_same_upside_down(variant):
    for puzzle in (each.puzzle for each in BANK if variant_of(each.puzzle) == variant):
        last = puzzle.size**2 - 1
        shapes = {frozenset(rule.cells) for rule in puzzle.rules}
        assert shapes == {frozenset(last - cell for cell in shape) for shape in shapes}
        assert sum(map(len, shapes)) == len(frozenset().union(*shapes))
        clues = list(map(bool, puzzle.givens))
        assert clues == clues[::-1]


def test_cages_are_whole_and_cover_a_grid_that_has_no_clues():
    for puzzle in (each.puzzle for each in from_bank("9x9", "medium", "killer")):
        assert sorted(cell for rule in puzzle.rules for cell in rule.cells) == list(range(81))
        assert all(len(rule.cells) > 1 and is_connected(rule.cells, 9) for rule in puzzle.rules)
        assert not any(puzzle.givens)


def test_lines_go_from_a_cell_to_one_that_touches_it():
    lines = [
        r.cells
        for v in ("thermo", "arrow")
        for g in from_bank("9x9", "hard", v)
        for r in g.puzzle.rules
    ]
    steps = {(b // 9 - a // 9, b % 9 - a % 9) for line in lines for a, b in pairwise(line)}
    assert len(steps) == 8 and max(abs(each) for step in steps for each in step) == 1


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (("6x6", "easy", "windoku"), "windoku puzzles cannot be generated as 6x6; .*: 9x9$"),
        (("6x6", "expert", "killer"), "6x6 killer .* as expert; .*: easy, medium$"),
        (("9x9", "easy", "any"), "any is not a variant that can be generated; .*killer"),
    ],
)
def test_what_cannot_be_made_is_refused_with_what_can(order, cause):
    kind, difficulty, variant = order
    with pytest.raises(UnreachableGrade, match=cause):
        generate(kind, difficulty, Random(1), variant)


def test_setting_ends_with_its_budget(monkeypatch):
    monkeypatch.setattr(generator, "ATTEMPTS_AT_A_VARIANT", 2)
    with pytest.raises(GenerationFailed, match="in 2 attempts"):
        generate("9x9", "expert", Random(1), "killer")
