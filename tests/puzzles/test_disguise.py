from random import Random

import pytest
from hypothesis import given

from tests.puzzles.engine_samples import GRADES, examples, from_bank, rngs
from twisted_server.puzzles.disguise import disguise
from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.puzzle import KINDS, Puzzle


@pytest.mark.parametrize(("kind", "difficulty"), GRADES)
@examples(4)
@given(rng=rngs)
def test_a_disguise_keeps_the_solution_true_and_the_rating_exact(kind, difficulty, rng):
    disguised = disguise(rng.choice(from_bank(kind, difficulty)), rng)
    assert disguised.difficulty == difficulty
    assert grade(disguised.puzzle) == disguised


@pytest.mark.parametrize("kind", KINDS)
def test_a_disguise_moves_and_relabels_the_clues(kind):
    rng, graded = Random(1), from_bank(kind, "easy")[0]
    grids = {disguise(graded, rng).puzzle.givens for _ in range(20)}
    patterns = {tuple(map(bool, grid)) for grid in grids}
    tallies = {tuple(sorted(grid)) for grid in grids}
    assert len(grids) >= 18 and len(patterns) > 4 and len(tallies) > 1


def test_a_jigsaw_shows_all_eight_sides_with_its_pieces_in_reading_order():
    rng, graded = Random(1), from_bank("jigsaw", "easy")[0]
    cuts = {disguise(graded, rng).puzzle.regions for _ in range(100)}
    assert len(cuts) == 8
    assert all(list(dict.fromkeys(regions)) == list(range(9)) for regions in cuts)


@given(rngs)
@examples(10)
def test_upright_boxes_stay_upright(rng):
    givens = from_bank("6x6", "medium")[0].puzzle.givens
    flipped = tuple(givens[row * 6 + column] for column in range(6) for row in range(6))
    disguised = disguise(grade(Puzzle("6x6", flipped, box_regions(3, 2))), rng)
    assert disguised.puzzle.regions == box_regions(3, 2)
    assert grade(disguised.puzzle) == disguised
