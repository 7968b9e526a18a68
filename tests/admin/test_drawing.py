import pytest

from adminsite.banks.drawing import PuzzlePool
from adminsite.banks.models import Bank
from adminsite.banks.stock import BankError
from tests.support.puzzles import samples
from twisted_server.games.modes import MODES
from twisted_server.puzzles.solver import solve


def test_no_puzzle_comes_round_again_before_all_have_been_used(club):
    pool = PuzzlePool(club, "9x9", None)
    drawn = [puzzle_id for _ in range(4) for puzzle_id in pool.draw(2)]
    assert len(set(drawn[:4])) == 4
    assert sorted(drawn[:4]) == sorted(drawn[4:])


def test_a_bank_warns_when_it_runs_low_and_refuses_when_it_is_empty(club):
    pool = PuzzlePool(club, "9x9", "easy")
    assert pool.warning(per_game=1) is None
    pool.draw(1)
    assert "running low, with 2 unused easy 9x9 puzzles left" in pool.warning(per_game=1)
    club.puzzles.update(retired=True)
    with pytest.raises(BankError, match="has 3 easy 9x9 puzzles, but 3 are retired"):
        pool.draw(1)


def test_a_hosts_puzzle_is_served_as_imported_at_any_grade_unless_the_room_says(main, club):
    main.bank, hard = club, MODES["race"].settings({"difficulty": "hard"})
    assert list(main.puzzle_pool(hard).draw(1).values()) == samples()
    main.keep_to_difficulty = True
    assert list(main.puzzle_pool(hard).draw(1).values()) == samples(difficulty="hard")
    assert len(main.puzzle_pool(hard, club).draw(4)) == 4


def test_a_starter_puzzle_is_disguised_and_a_small_kind_comes_as_hard_as_it_can():
    starter = Bank.objects.get(is_starter=True)
    ((puzzle_id, served),) = PuzzlePool(starter, "9x9", "hard").draw(1).items()
    assert served.puzzle != starter.puzzles.get(pk=puzzle_id).graded.puzzle
    assert (served.solution, served.difficulty) == (solve(served.puzzle), "hard")
    (small,) = PuzzlePool(starter, "6x6", "extreme").draw(1).values()
    assert small.difficulty == "expert"


def test_a_bank_of_another_kind_says_which_it_holds(club):
    club.puzzles.filter(kind="9x9").delete()
    assert "It holds jigsaw puzzles: choose a preset" in PuzzlePool(club, "9x9", None).warning(1)


def test_a_room_names_the_difficulties_that_it_would_deal(main, club):
    assert main.hosted_difficulties() == ("easy",)
    main.preset.kind, main.preset.difficulty = "4x4", "extreme"
    assert main.hosted_difficulties() == ("easy",)
    main.preset.kind, main.bank = "9x9", club
    assert main.hosted_difficulties() == ("easy", "hard")
    club.puzzles.filter(difficulty="easy").update(retired=True)
    assert main.hosted_difficulties() == ("hard",)
