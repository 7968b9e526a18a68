import msgspec
import pytest

from tests.games.bench import ADA, BEN, CY, DEE, EVE, Bench
from twisted_server.wire import messages, requests

FAY, PROJECTOR = 6, 9
FINISHERS = (ADA, BEN, CY, DEE)
TELLING = ("cells_left", "time_ms", "finished", "rank", "points", "further_solved")


def play(ranks, **dealt):
    """Four finish in the order of their ids. Eve makes a start, and so does Fay, who leaves."""
    bench = Bench(*FINISHERS, EVE, FAY, ranks=ranks, end_on="all", **dealt.pop("settings", {}))
    bench.enter(PROJECTOR, projector=True)
    bench.start(**dealt)
    bench.ask(PROJECTOR, requests.Watch([DEE, EVE]))
    bench.fill(EVE, bench.answers()[:2])
    bench.fill(FAY, bench.answers()[2:3])
    bench.leave(FAY)
    for player in FINISHERS:
        bench.wait(1000)
        bench.fill(player)
    for reader in (DEE, EVE, PROJECTOR):
        bench.leave(reader, "timeout")
        bench.enter(reader, projector=reader == PROJECTOR)
        bench.ask(reader, requests.GetPlayers())
        bench.ask(reader, requests.GetPlayers(offset=0))
    bench.ask(ADA, requests.End())
    bench.host("rename", EVE, "Evie")
    for reader in bench.state.connected():
        bench.ask(reader, requests.GetStandings(1))
    return bench


def told_of(data):
    """The players whose progress or rank is anywhere in these messages, whatever their type."""
    if isinstance(data, list | tuple):
        return set().union(*map(told_of, data))
    if not isinstance(data, dict):
        return set()
    found = {each for each, _ in data.get("scores", ())} | ({data.get("winner_id")} - {None})
    if data.get("type") == "shadow" or any(data.get(each) for each in TELLING):
        found |= {data.get("player_id"), *data.get("player_ids", ())} - {None}
    return found | told_of(list(data.values()))


def known_to(bench, reader):
    return told_of(msgspec.to_builtins(bench.told[reader]))


@pytest.mark.parametrize(
    ("ranks", "public"),
    [("none", set()), ("top3", {ADA, BEN, CY}), ("all", {*FINISHERS, EVE, FAY})],
)
def test_no_message_tells_of_anyone_but_the_reader_and_those_who_are_shown(ranks, public):
    bench = play(ranks)
    assert known_to(bench, PROJECTOR) == public
    for reader in (ADA, DEE, EVE):
        assert known_to(bench, reader) == public | {reader}


@pytest.mark.parametrize(("ranks", "public"), [("none", set()), ("top3", {ADA, BEN, CY})])
def test_in_teams_a_result_tells_of_ones_own_team_and_those_that_are_shown(ranks, public):
    kept = {ADA: 1, BEN: 2, CY: 3, DEE: 4, EVE: 5, FAY: 5}
    bench = play(ranks, kept_teams=kept, settings={"mode": "teams", "teams_by": "kept"})
    result = bench.last(EVE, messages.EndGame)
    assert told_of(msgspec.to_builtins(result)) == public | {EVE, FAY}
    assert (result.teams[-1].rank, result.winning_team) == (None, 1 if public else None)
    bars = [each for each in bench.all(PROJECTOR, messages.Teams) if each.teams][-1]
    assert told_of(msgspec.to_builtins(bars)) == public
    assert public or known_to(bench, EVE) == {EVE, FAY}


def test_a_players_own_rank_is_withheld_as_a_number_that_any_client_can_read():
    bench = play("top3")
    assert [each.rank for each in bench.all(DEE, messages.PlayerFinished)] == [1, 2, 3, 0]
    result = bench.last(DEE, messages.EndGame)
    assert [each.rank for each in result.standings] == [1, 2, 3, 0]
    assert (result.ranks, result.standings[-1].time_ms) == ("top3", 4000)


def test_the_history_gets_every_rank():
    assert [each.rank for each in play("none").results[0].result.placings] == [1, 2, 3, 4, 5, 6]


def test_the_fourth_is_shown_once_one_of_the_three_is_disqualified():
    bench = play("top3")
    bench.host("correct", 1, frozenset([BEN]))
    shown = bench.last(PROJECTOR, messages.ResultChanged).standings
    assert [each.player_id for each in shown] == [ADA, CY, DEE]


def test_a_large_room_does_not_list_a_player_for_leading():
    bench = Bench(*range(1, 211), seats=300, ranks="none", end_on="all").start()
    bench.fill(210)
    bench.wait(1000)
    bench.ask(209, requests.GetPlayers())
    assert 210 not in {each.player_id for each in bench.last(209, messages.Players).players}
    bench.ask(ADA, requests.End())
    assert known_to(bench, 209) == {209}
