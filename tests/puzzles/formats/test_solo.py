import pytest

from tests.puzzles.formats.samples import only_rejection, read
from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.variants import plain_rules

# Each row is a piece: 72 open edges from left to right, then walls, and the closing wall.
STRIPES = "zzv" + "_" * 72
DOMINOES = "abbba" + "_" * 12  # on a 4x4 grid, each cell with the one beside it


def test_letters_are_runs_of_blanks():
    givens = (0, 1, 2, *[0] * 12, 4)
    assert read("2x2:a1_2l4") == read("2X2:A1_2L4") == [Puzzle.with_boxes("4x4", givens)]


def test_4x4_means_the_boxes_of_a_16x16_grid():
    assert read("4x4:16_1" + "z" * 9 + "t") == [Puzzle.with_boxes("16x16", (16, 1, *[0] * 254))]


def test_boxes_are_height_by_width():
    wide, upright = read(["2x3:1zi", "3x2:1zi"])
    assert (wide.regions, upright.regions) == (box_regions(2, 3), box_regions(3, 2))


@pytest.mark.parametrize("layout", ["{},{}", '"{},{}"', "{}\t{}"])
def test_walls_enclose_the_pieces(layout):
    stripes = tuple(cell // 9 for cell in range(81))
    assert read(layout.format("9j:5zzzb", STRIPES)) == [Puzzle("jigsaw", (5, *[0] * 80), stripes)]


def test_every_size_of_ours_is_read():
    kinds = [each.kind for each in read(["2x4:1zzk", "4x2:1zzk", "3x4:12zzzzzm", "4x3:1zzzzzm"])]
    assert kinds == ["8x8", "8x8", "12x12", "12x12"]
    (irregular,) = read("6j:1zi,ze" + "_" * 30)
    assert (irregular.kind, irregular.is_irregular) == ("6x6", True)


def test_x_adds_both_diagonals():
    boxed, jigsaw = read(["3x3x:5zzzb", f"9jx:5zzzb,{STRIPES}"])
    assert boxed.rules == jigsaw.rules == plain_rules("diagonal", 9)


@pytest.mark.parametrize(
    ("params", "walls"), [("2x2k", ""), ("2x2xk", ""), ("4jk", "l____________,")]
)
def test_k_adds_cages_with_their_sums(params, walls):
    (puzzle,) = read(f"{params}:p,{walls}{DOMINOES},3a7a7a3a3a7a7a3a")
    cages = [(rule.cells, rule.sum) for rule in puzzle.rules if rule.type == "cage"]
    assert sorted(cages) == [((at, at + 1), (3, 7, 7, 3)[at // 2 % 4]) for at in range(0, 16, 2)]
    assert len(puzzle.rules) == 8 + 2 * ("xk" in params)
    assert puzzle.is_irregular == bool(walls)


@pytest.mark.parametrize(
    ("game_id", "cause"),
    [
        ("3x3k:zzzc,_aa_a,14_3a20", "killer"),
        ("3x3k:zzzc", "cages are missing"),
        ("2x5:1zzzu", "10x10"),
        ("3x3:5zzza", "80 cells"),
        ("2x2:5o", "'5'"),
        ("9j:5zzzb", "regions are missing"),
        (f"9j:5zzzb,{STRIPES[:-1]}", "do not fit"),
        ("9j:5zzzb," + "_" * 145, "not 9 pieces"),
        ("3x3#123456789012345", "seed"),
    ],
)
def test_what_cannot_be_played_is_rejected_by_name(game_id, cause):
    assert cause in only_rejection(game_id).reason
