"""A room says what is really dealt, which its settings need not."""

from msgspec.structs import replace

from tests.games.bench import ADA, Bench
from tests.support.puzzles import samples
from twisted_server.games.state import MatchSetup
from twisted_server.wire import messages


def terms(bench):
    return bench.last(ADA, messages.Room).terms


def test_a_small_grid_is_not_called_harder_than_it_comes():
    bench = Bench(ADA, kind="4x4", difficulty="extreme")
    assert terms(bench) == messages.Terms("4x4", ("easy",), 1, 600)
    assert bench.room.listed().difficulty == "easy"


def test_the_terms_follow_the_bank_between_games_and_the_puzzles_in_one():
    bench = Bench(ADA, creator=None, kind="9x9")
    bench.take(bench.room.host.configure(bench.state.settings, bench.now, ("hard", "medium")))
    between_games = messages.Terms("9x9", ("medium", "hard"), 1, 600)
    assert terms(bench) == between_games
    planned = replace(bench.state.settings, kind="6x6", sudokus=2, duration_s=30)
    puzzles = tuple(replace(each, difficulty="expert") for each in samples("6x6", 2))
    bench.take(bench.room.start(MatchSetup(1, planned, puzzles), bench.now))
    assert terms(bench) == messages.Terms("6x6", ("expert",), 2, 30)
    bench.wait(30_000)
    assert terms(bench) == between_games


def test_a_room_without_puzzles_has_no_terms():
    assert terms(Bench(ADA, mode="freeform")) is None


def test_only_a_solo_game_names_its_save():
    started = [Bench(ADA, mode=mode).start() for mode in ("solo", "race")]
    assert [each.last(ADA, messages.StartGame).save_id for each in started] == [1, None]
