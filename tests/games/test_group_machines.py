"""Teams and mixed abilities, under any sequence of moves, breaks and crashes."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from tests.games.bench import level
from tests.games.machine import RoomMachine, players
from twisted_server.wire import requests

ranks = st.sampled_from(["all", "top3", "none"])
feedback = st.sampled_from(["instant", "none"])


class SolvingMachine(RoomMachine):
    @precondition(lambda self: self.bench.match)
    @rule(player=players, count=st.sampled_from([1, 5, 36, 36]), off=st.sampled_from([0, 0, 0, 1]))
    def solve(self, player, count, off):
        match = self.bench.match
        sudoku = len(match.puzzles_of(player)) - 1
        for cell, value in self.bench.answers(sudoku, player)[:count]:
            move = requests.ChangeCell(cell, value - off, sudoku, match_id=match.deal.match_id)
            self.ask(player, move)
        self.wait(1)

    @rule(player=players, banned=st.booleans())
    def ban(self, player, banned):
        if player in self.bench.state.player_ids():
            self.bench.host("ban", player, banned)
            self.show()
            if banned:
                self.bench.leave(player, "kicked")
                self.screens.pop(player, None)
                self.show()


class TeamsMachine(SolvingMachine):
    @initialize(
        kept=st.dictionaries(players, st.integers(1, 3)),
        end_on=st.sampled_from(["first", "all"]),
        feedback=feedback,
        ranks=ranks,
    )
    def open(self, kept, **chosen):
        self.dealt = {"kept_teams": kept}
        super().open(mode="teams", teams_by="kept", penalty_s=0, duration_s=200, **chosen)
        self.start()

    @invariant()
    def a_team_finishes_as_one_and_every_screen_has_its_bar(self):
        match, state = self.bench.match, self.bench.state
        entrants = match.entrants if match else {}
        for player, entrant in entrants.items():
            is_solved = tuple(match.board_of(player).grids[0]) == match.deal.puzzles[0].solution
            assert (entrant.time_ms is not None) == is_solved
            assert -entrant.team == self.dealt["kept_teams"].get(player, -entrant.team)
        seated = {each: -its.team for each, its in entrants.items() if state.is_playing(each)}
        for player, screen in self.screens.items():
            bars = screen.teams.teams if screen.teams else []
            assert {each: bar.team for bar in bars for each in bar.player_ids} == seated
            for bar in bars:
                is_hidden = match.settings.ranks == "none" and bar.team != screen.teams.own
                left = None if is_hidden else match.team_boards[-bar.team].cells_left
                assert bar.cells_left == left
            if player in seated:
                assert screen.teams.own == seated[player]


class MixedMachine(SolvingMachine):
    @initialize(
        own_level=st.sets(players, max_size=2),
        extra_time=st.dictionaries(players, st.sampled_from([50, 200])),
        feedback=feedback,
        ranks=ranks,
    )
    def open(self, own_level, extra_time, **chosen):
        levels = (level("6x6", *own_level),) if own_level else ()
        self.dealt = {"levels": levels, "extra_time": extra_time}
        super().open(another_puzzle=True, penalty_s=0, duration_s=100, **chosen)
        self.start()

    @rule(player=players)
    def ask_for_another(self, player):
        if player in self.screens:
            self.bench.another_puzzle(player)
            self.show()

    @invariant()
    def a_finish_stands_and_no_move_is_past_its_players_time(self):
        match = self.bench.match
        for player, entrant in match.entrants.items() if match else ():
            pairs = zip(entrant.board.grids, match.puzzles_of(player), strict=True)
            first, *further = [tuple(grid) == graded.solution for grid, graded in pairs]
            assert (entrant.time_ms is not None) == first
            assert entrant.further_solved == sum(further) >= len(further) - 1
            percent = 100 + self.dealt["extra_time"].get(player, 0)
            has_moved = entrant.board.version or entrant.mistakes
            assert entrant.moved_ms < 1000 * percent or not has_moved


TestTeamsMachine, TestMixedMachine = TeamsMachine.TestCase, MixedMachine.TestCase
TestTeamsMachine.settings = TestMixedMachine.settings = settings(
    max_examples=150, stateful_step_count=40
)
