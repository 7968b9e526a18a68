from collections import Counter
from random import Random

import pytest

from tests.games.bench import ADA, BEN, CY, DEE, EVE, Bench
from twisted_server.games.team_making import draw_teams
from twisted_server.wire import messages, requests

RED, BLUE, GREEN = 1, 2, 3
KEPT = {ADA: RED, CY: RED, BEN: BLUE, DEE: BLUE}


def playing(kept=KEPT, **settings):
    return Bench(*sorted(kept), mode="teams", teams_by="kept", **settings).start(kept_teams=kept)


@pytest.fixture
def teams():
    """Ada and Cy play against Ben and Dee."""
    return playing()


def line_up(bench, reader=ADA):
    return {each.team: set(each.player_ids) for each in bench.last(reader, messages.Teams).teams}


def told(bench, message_type):
    return {player for player in (ADA, BEN, CY, DEE) if bench.all(player, message_type)}


def test_a_move_is_on_the_board_of_its_team_alone(teams):
    cell, value = teams.answers()[0]
    teams.move(ADA, cell, value)
    assert told(teams, messages.CellsChanged) == {ADA, CY}
    assert {each for each, _ in teams.last(BEN, messages.UpdatePlayerScore).scores} == {ADA, CY}
    assert (teams.move(CY, cell, value), teams.move(BEN, cell, value)) == ("cell_settled", "ok")


def test_notes_cursors_and_locks_stay_within_a_team(teams):
    cell = teams.answers()[0][0]
    lock = requests.Lock([requests.Expectation(cell, 0)])
    assert [teams.ask(player, lock) for player in (ADA, BEN, CY)] == ["ok", "ok", "locked"]
    teams.ask(ADA, requests.Note(cell, add=[1]))
    teams.ask(BEN, requests.Cursor(cell))
    assert (told(teams, messages.Notes), told(teams, messages.Cursors)) == ({ADA, CY}, {BEN, DEE})


def test_each_team_finds_its_own_board_and_notes_after_a_crash(teams):
    (cell, value), (other, _), *_ = teams.answers()
    teams.move(ADA, cell, value)
    teams.ask(ADA, requests.Note(other, add=[1]))
    assert teams.rebuilt() == teams.state
    teams.crash(1000)
    teams.enter(CY)
    teams.enter(DEE)
    cy, dee = teams.last(CY, messages.Snapshot), teams.last(DEE, messages.Snapshot)
    assert (cy.grids[0][cell], cy.authors[0][cell], len(cy.notes)) == (value, ADA, 1)
    assert (dee.grids[0][cell], dee.notes) == (0, [])


def test_a_team_shares_a_rank(teams):
    answers = teams.answers()
    teams.fill(ADA, answers[:1])
    teams.fill(BEN, answers[:1])
    teams.fill(DEE, answers[1:])
    ranked = teams.last(ADA, messages.EndGame).standings
    assert [(each.player_id, each.rank, each.cells) for each in ranked] == [
        (DEE, 1, len(answers) - 1),
        (BEN, 1, 1),
        (ADA, 2, 1),
        (CY, 2, 0),
    ]


def test_the_result_credits_the_team_and_no_single_player(teams):
    answers = teams.answers()
    teams.fill(ADA, answers[:2])
    teams.wait(7000)
    teams.fill(BEN, answers)
    result = teams.last(CY, messages.EndGame)
    assert (result.reason, result.winning_team, result.winner_id) == ("solved", BLUE, None)
    assert result.teams == [
        messages.Team(BLUE, (BEN, DEE), 2, 0, 7000, 1),
        messages.Team(RED, (ADA, CY), 2, len(answers) - 2, None, 2),
    ]
    assert [(each.team, each.time_ms) for each in result.standings[:2]] == [(BLUE, 7000)] * 2


def test_teams_that_are_level_rank_by_all_their_members_mistakes():
    bench = playing(penalty_s=0, duration_s=10)
    for player in (ADA, ADA, BEN):
        bench.move(player, *bench.wrong())
    bench.wait(10_000)
    result = bench.last(ADA, messages.EndGame)
    assert [(each.team, each.rank) for each in result.teams] == [(BLUE, 1), (RED, 2)]
    assert result.winning_team is None


def test_a_projector_sees_each_bar_and_no_digit(teams):
    teams.enter(EVE, projector=True)
    blanks = len(teams.answers())
    teams.fill(ADA, teams.answers()[:3])
    bars = teams.last(EVE, messages.Teams)
    assert (bars.own, bars.cells_dealt, teams.last(DEE, messages.Teams).own) == (None, blanks, BLUE)
    assert [each.cells_left for each in bars.teams] == [blanks - 3, blanks]
    teams.ask(EVE, requests.GetGrid())
    assert teams.last(EVE, messages.Snapshot).grids[0].count(0) == blanks
    assert not teams.all(EVE, messages.CellsChanged)


@pytest.mark.parametrize("shadows", ["off", "filled", "digits"])
def test_a_rival_sees_a_teams_grid_only_as_the_shadows_allow(shadows):
    bench = playing(shadows=shadows)
    cell, value = bench.answers()[0]
    bench.ask(BEN, requests.Watch([ADA]))
    bench.move(CY, cell, value)
    seen = [(c.cell, c.value) for each in bench.all(BEN, messages.Shadow) for c in each.changes]
    assert seen == {"off": [], "filled": [(cell, None)], "digits": [(cell, value)]}[shadows]


def test_with_end_on_all_each_team_finishes_in_its_turn():
    bench = playing(KEPT | {EVE: GREEN}, end_on="all")
    bench.fill(ADA)
    assert bench.move(CY, *bench.answers()[0]) == "cell_settled"
    bench.wait(1000)
    bench.fill(DEE)
    finishes = [(each.player_id, each.rank) for each in bench.all(EVE, messages.PlayerFinished)]
    assert finishes == [(ADA, 1), (CY, 1), (BEN, 2), (DEE, 2)]
    bench.leave(EVE)
    assert bench.last(ADA, messages.EndGame).winning_team == RED


def test_random_teams_are_even_and_differ_from_game_to_game():
    bench, drawn = Bench(*range(1, 11), mode="teams", teams=3), []
    for _game in range(2):
        drawn.append(line_up(bench.start()))
        bench.ask(ADA, requests.End())
    assert [sorted(map(len, each.values())) for each in drawn] == [[3, 3, 4]] * 2
    assert drawn[0] != drawn[1]


def test_balanced_teams_put_the_strongest_with_the_weakest():
    bench = Bench(ADA, BEN, CY, DEE, mode="teams", teams_by="balanced")
    bench.start(strengths={ADA: 9, BEN: 6, CY: 5, DEE: 1})
    assert line_up(bench) == {RED: {ADA, DEE}, BLUE: {BEN, CY}}


@pytest.mark.parametrize("count", [2, 5, 12])
def test_a_draw_is_even_in_size_and_within_one_player_in_strength(count):
    strengths = {player: player for player in range(1, 29)}
    drawn = draw_teams(range(1, 31), count, Random(1), strengths)
    sizes, sums = Counter(drawn.values()), Counter()
    for player, team in drawn.items():
        sums[team] += strengths.get(player, 14.5)
    assert len(sizes) == count and max(sizes.values()) - min(sizes.values()) <= 1
    assert max(sums.values()) - min(sums.values()) <= 28


def test_those_without_a_team_join_the_smallest_of_the_teams_that_have_come():
    bench = Bench(ADA, BEN, CY, mode="teams", teams_by="kept")
    bench.enter(DEE, bot=True)
    bench.start(kept_teams={ADA: 4, BEN: 4, CY: 7, 8: 7, 9: RED})
    assert line_up(bench) == {4: {ADA, BEN}, 7: {CY, DEE}}
    bench.enter(8)
    bench.enter(EVE)
    assert line_up(bench) == {4: {ADA, BEN, EVE}, 7: {CY, DEE, 8}}


def test_a_latecomer_passes_over_a_finished_team_even_if_it_is_their_own():
    bench = Bench(ADA, BEN, DEE, mode="teams", teams_by="kept", end_on="all").start(kept_teams=KEPT)
    bench.fill(ADA)
    bench.enter(EVE)
    bench.enter(CY)
    assert line_up(bench) == {RED: {ADA}, BLUE: {BEN, CY, DEE, EVE}}
    bench.fill(CY)
    assert bench.last(CY, messages.EndGame).teams[0].player_ids == (ADA,)


def test_one_who_comes_after_the_last_team_has_finished_has_no_part_in_the_result():
    bench = Bench(ADA, BEN, mode="teams", teams_by="kept", end_on="all").start(kept_teams=KEPT)
    bench.fill(ADA)
    bench.fill(BEN)
    bench.enter(CY)
    assert not bench.match
    assert {each.player_id for each in bench.results[0].result.placings} == {ADA, BEN}


def test_nobody_changes_teams_by_leaving_and_coming_back():
    bench = Bench(ADA, BEN, CY, mode="teams").start()
    before = line_up(bench)
    for player in (BEN, CY):
        bench.leave(player)
    for player in (CY, BEN):
        bench.enter(player)
    assert line_up(bench) == before


def test_a_spectator_who_sits_down_is_shown_the_teams_grid(teams):
    cell, value = teams.answers()[0]
    teams.move(ADA, cell, value)
    teams.enter(EVE, spectate=True)
    teams.ask(EVE, requests.TakeSeat(9))
    assert teams.last(EVE, messages.Snapshot).grids[0][cell] == value


def test_a_team_keeps_its_place_until_its_last_member_is_disqualified():
    bench = playing(KEPT | {EVE: GREEN}, end_on="all")
    for player in (ADA, BEN, EVE):
        bench.wait(1000)
        bench.fill(player)

    def without(*players):
        bench.host("correct", 1, frozenset(players))
        changed = bench.last(EVE, messages.ResultChanged)
        return changed.winning_team, [(each.team, each.rank) for each in changed.teams]

    assert without(ADA) == (RED, [(RED, 1), (BLUE, 2), (GREEN, 3)])
    assert without(ADA, CY) == (BLUE, [(BLUE, 1), (GREEN, 2)])


def test_the_lobby_shows_the_kept_teams_of_those_who_are_there():
    bench = Bench(ADA, BEN, creator=None)
    bench.follow_admin("teams", KEPT, teams_by="kept")
    assert line_up(bench) == {RED: {ADA}, BLUE: {BEN}}
    bench.enter(CY)
    assert line_up(bench, CY) == line_up(bench) == {RED: {ADA, CY}, BLUE: {BEN}}
    assert bench.last(BEN, messages.Teams).match_id is None
    bench.follow_admin("race", KEPT)
    assert line_up(bench) == {}


def test_a_change_of_mode_waits_for_the_game_whose_result_keeps_its_own():
    bench = Bench(ADA, BEN, creator=None, end_on="all").start()
    bench.follow_admin("teams")
    bench.fill(ADA)
    assert bench.last(BEN, messages.Room).mode == "race"
    bench.wait(1000)
    bench.fill(BEN)
    assert bench.last(BEN, messages.Room).mode == "teams"
    assert [each.mode for each in bench.results] == ["race"]

    bench.crash(1000)
    bench.enter(BEN)
    assert bench.last(BEN, messages.EndGame).mode == "race"
    bench.host("correct", 1, frozenset([ADA]))
    assert bench.last(BEN, messages.ResultChanged).winner_id == BEN
    assert line_up(bench.start(), BEN) == {RED: {BEN}}


def test_in_a_large_room_a_team_lists_its_first_few_and_counts_all():
    bench = Bench(*range(1, 211), mode="teams", seats=300).start()
    assert [(len(t.player_ids), t.size) for t in bench.last(210, messages.Teams).teams] == [
        (16, 105)
    ] * 2
    bench.fill(210)
    result = bench.last(210, messages.EndGame)
    assert result.winning_team == bench.all(210, messages.Teams)[0].own
    assert [each.size for each in result.teams] == [105, 105]
