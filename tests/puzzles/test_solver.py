import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.puzzles.engine_samples import examples, from_bank, rngs, solved_grid
from tests.puzzles.oracle import oracle_solutions
from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.generator import remove_clues
from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.grader import grade
from twisted_server.puzzles.puzzle import KINDS, Puzzle
from twisted_server.puzzles.solver import solve
from twisted_server.puzzles.steps import steps


def with_clues(kind, clues):
    size = Puzzle.with_boxes(kind, ()).size
    return Puzzle.with_boxes(kind, (clues.get(cell, 0) for cell in range(size * size)))


@pytest.mark.parametrize("change", ["none", "drop a clue", "add a wrong clue"])
@pytest.mark.parametrize("kind", KINDS)
@examples(8)
@given(rng=rngs, share_of_clues=st.sampled_from([0, 0.42]))
def test_the_solver_agrees_with_the_oracle(kind, change, rng, share_of_clues):
    full = solved_grid(kind, rng)
    if kind == "16x16":  # thinning one to the end takes half a second
        share_of_clues = max(share_of_clues, 0.39)
    givens = list(remove_clues(full, rng, round(share_of_clues * len(full.givens))).givens)
    if change == "drop a clue":
        givens[rng.choice([cell for cell, digit in enumerate(givens) if digit])] = 0
    if change == "add a wrong clue":
        cell = rng.choice([cell for cell, digit in enumerate(givens) if not digit])
        wrong = set(range(1, full.size + 1)) - {full.givens[cell]}
        plausible = wrong - {givens[peer] for peer in full.geometry.peers[cell]}
        givens[cell] = rng.choice(sorted(plausible or wrong))
    puzzle = replace(full, givens=tuple(givens))

    solutions = list(oracle_solutions(puzzle))
    if change == "none":
        assert solutions == [full.givens]
    if len(solutions) == 1:
        assert solve(puzzle) == solutions[0]
    else:
        cause = "more than one solution" if solutions else "no solution|clues clash"
        with pytest.raises(InvalidPuzzle, match=cause):
            solve(puzzle)


@pytest.mark.parametrize("way_in", [solve, grade, steps])
def test_a_puzzle_in_which_two_digits_are_both_right_is_refused(way_in):
    puzzle = Puzzle.with_boxes("4x4", map(int, "0034341200434321"))
    with pytest.raises(InvalidPuzzle, match=r"more than one solution: row 1, column 1 .* 1 or 2"):
        way_in(puzzle)


@pytest.mark.parametrize(
    ("cell", "house", "place"),
    [
        (8, "row", "row 1, column 9"),
        (72, "column", "row 9, column 1"),
        (10, "box", "row 2, column 2"),
    ],
)
def test_clashing_clues_are_named_and_located(cell, house, place):
    with pytest.raises(InvalidPuzzle) as refusal:
        solve(with_clues("9x9", {0: 7, cell: 7}))
    assert f"7 is twice in one {house}, at row 1, column 1 and at {place}" in str(refusal.value)


def test_clues_that_leave_a_cell_no_digit_have_no_solution():
    with pytest.raises(InvalidPuzzle, match="no solution"):
        solve(with_clues("4x4", {0: 1, 1: 2, 2: 3, 7: 4}))


def test_a_hopeless_search_ends_with_its_budget():
    # Eight digits for the seven cells left in row 1: guessing must try every order to see it.
    first_box = [16, 17, 18, 19, 32, 33, 34, 35]
    clues = {cell: digit for digit, cell in enumerate(first_box, 1)}
    clues |= {cell + 20: digit for cell, digit in clues.items()} | {8: 16}
    with pytest.raises(InvalidPuzzle, match="budget of 2,000 guesses"):
        solve(with_clues("16x16", clues), guesses=2000)


def test_a_6x6_may_have_upright_boxes():
    graded = from_bank("6x6", "hard")[0]
    flipped = [row * 6 + column for column in range(6) for row in range(6)]
    upright = Puzzle("6x6", tuple(graded.puzzle.givens[c] for c in flipped), box_regions(3, 2))
    assert solve(upright) == tuple(graded.solution[cell] for cell in flipped)


BOXES = box_regions(3, 3)
BLANK = (0,) * 81


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (Puzzle("9x9", BLANK[1:], BOXES), "has 80 cells, but a 9x9 puzzle has 81"),
        (Puzzle("9x9", (*BLANK[1:], 10), BOXES), "row 9, column 9 holds 10"),
        (Puzzle("9x9", (-1, *BLANK[1:]), BOXES), "holds -1"),
        (Puzzle("9x9", BLANK, box_regions(1, 9)), "not the boxes"),
        (Puzzle("jigsaw", BLANK, ()), "9 pieces"),
        (Puzzle("jigsaw", BLANK, (9, *BOXES[1:])), "9 pieces"),
        (Puzzle("jigsaw", BLANK, (1, *BOXES[1:])), "8 cells instead of 9"),
        (Puzzle("jigsaw", BLANK, (8, *BOXES[1:-1], 0)), "not connected"),
    ],
)
def test_a_malformed_shape_is_refused_with_its_cause(puzzle, cause):
    with pytest.raises(InvalidPuzzle, match=cause):
        solve(puzzle)
