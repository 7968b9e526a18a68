"""Boards, notes, locks, cursors and ranks follow a side, shown with a mode that only tests have."""

from dataclasses import replace

import pytest

from tests.games.bench import ADA, BEN, CY, DEE, Bench
from twisted_server.games import events, moves, standings
from twisted_server.games.modes import GAMES, MODES
from twisted_server.games.shared_game import SharedGame
from twisted_server.wire import messages, requests


class OddAgainstEven(SharedGame):
    mode = replace(
        MODES["coop"],
        name="pairs",
        board="team",
        notes="team",
        placings="team",
        rank_key=standings.by_time_then_progress,
    )

    def team_for(self, match, player_id):
        return -1 - self.state.members[player_id].seat % 2

    def after_move(self, match, player_id, now):
        if moves.is_solved(match, player_id):
            for each in match.players_of(match.side_of(player_id, "team")):
                self.context.record(events.Finished(now, each))
            self.end(match, "solved", now)


@pytest.fixture
def teams(monkeypatch):
    """Ada and Cy play against Ben and Dee."""
    monkeypatch.setitem(GAMES, "pairs", OddAgainstEven)
    monkeypatch.setitem(MODES, "pairs", OddAgainstEven.mode)
    return Bench(ADA, BEN, CY, DEE, mode="pairs").start()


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
