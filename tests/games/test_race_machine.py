from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule
from msgspec.structs import replace

from tests.games.machine import RoomMachine, players
from twisted_server.wire import requests


class RaceMachine(RoomMachine):
    @initialize(
        feedback=st.sampled_from(["instant", "none"]),
        end_on=st.sampled_from(["first", "all"]),
        late_join=st.booleans(),
        countdown_s=st.sampled_from([0, 0, 1]),
        duration_s=st.sampled_from([None, 200]),
        penalty_s=st.integers(0, 1),
    )
    def open(self, **chosen):
        super().open(**chosen)

    @rule(
        player=players,
        move=st.builds(
            requests.ChangeCell,
            st.integers(-1, 16),
            st.integers(0, 5),
            seq=st.none() | st.integers(1, 30),
            expect=st.none() | st.integers(0, 4),
        ),
    )
    def guess(self, player, move):
        match = self.bench.match
        self.ask(player, replace(move, match_id=match.deal.match_id if match else None))

    @precondition(lambda self: self.bench.match)
    @rule(player=players, count=st.sampled_from([1, 5, 16]))
    def solve(self, player, count):
        for cell, value in self.bench.answers()[:count]:
            self.guess(player, requests.ChangeCell(cell, value))

    @rule(player=players, banned=st.booleans())
    def ban(self, player, banned):
        if player in self.bench.state.player_ids():
            self.bench.host("ban", player, banned)
            self.show()
            if banned:
                self.bench.leave(player, "kicked")
                self.screens.pop(player, None)
                self.show()

    @invariant()
    def grids_keep_their_clues_and_their_counts(self):
        match = self.bench.match
        for entrant in match.entrants.values() if match else ():
            (grid,), (graded,) = entrant.board.grids, match.deal.puzzles
            assert entrant.board.cells_left == grid.count(0)
            assert all(
                given in (0, value) for given, value in zip(graded.puzzle.givens, grid, strict=True)
            )
            assert (entrant.time_ms is not None) == (tuple(grid) == graded.solution)
            if match.settings.feedback == "instant":
                assert all(
                    value in (0, right) for value, right in zip(grid, graded.solution, strict=True)
                )


TestRaceMachine = RaceMachine.TestCase
TestRaceMachine.settings = settings(max_examples=300, stateful_step_count=40)
