"""The engine on other people's puzzles. Runs when SUDOKU_CORPUS names their folder."""

import os
from pathlib import Path

import pytest

from benchmarks.ratings import halves, read_rated, spearman
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.solver import GUESSES, solve

CORPUS = os.environ.get("SUDOKU_CORPUS", "")
pytestmark = pytest.mark.skipif(not CORPUS, reason="SUDOKU_CORPUS is not set")


def test_the_rating_ranks_unseen_puzzles_as_sukaku_explainer_does():
    rated = read_rated(Path(CORPUS, "exchange-rated.txt"))
    assert spearman(halves(rated)["held-out"]) >= 0.94


def test_very_sparse_16x16_puzzles_need_a_small_part_of_the_budget():
    lines = Path(CORPUS, "letters-16x16.txt").read_text().replace(".", "0").split()
    assert lines
    for line in lines:
        puzzle = Puzzle.with_boxes("16x16", (int(symbol, 17) for symbol in line))
        solution = solve(puzzle, guesses=GUESSES // 10)
        assert all(
            given in (0, digit) for given, digit in zip(puzzle.givens, solution, strict=True)
        )
        assert all(
            len({solution[cell] for cell in house}) == 16 for house in puzzle.geometry.houses
        )
