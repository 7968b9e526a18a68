"""No cell has two holders, no lock outlives two seconds, and versions have no gaps."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from tests.games.machine import RoomMachine, players
from twisted_server.games.state import EVERYONE
from twisted_server.wire import requests

cell_sets = st.lists(st.integers(0, 5), min_size=1, max_size=3, unique=True)
in_a_game = precondition(lambda self: self.bench.state.phase == "running")


class SharedMachine(RoomMachine):
    """Keeps its own account of who was granted what, from the answers alone."""

    @initialize(
        mode=st.sampled_from(["coop", "turns", "freeform"]),
        feedback=st.sampled_from(["instant", "none"]),
    )
    def open(self, **chosen):
        self.granted = {}  # cell to holder and the time that it was taken
        self.turn = None
        super().open(penalty_s=0, turn_s=3, **chosen)
        self.start()

    def show(self):
        super().show()
        match, state = self.bench.match, self.bench.state
        turn = match and (match.deal.match_id, match.turn and id(match.turn))
        self.granted = {
            cell: (holder, at)
            for cell, (holder, at) in self.granted.items()
            if self.bench.now - at < 2000 and state.is_connected(holder) and turn == self.turn
        }
        self.turn, self.keep_its_id = turn, match and match.turn

    def release(self, player, but=()):
        self.granted = {c: g for c, g in self.granted.items() if g[0] != player or c in but}

    def held_by_others(self, player, cells):
        return any(self.granted.get(cell, (player,))[0] != player for cell in cells)

    def value_for(self, cell, right):
        puzzles = self.bench.match.deal.puzzles
        return puzzles[0].solution[cell] if right and puzzles else 1 + cell % 4

    @in_a_game
    @rule(player=players, cells=cell_sets, stale=st.sampled_from([0, 0, 0, 1]))
    def lock(self, player, cells, stale):
        grid = self.bench.match.board.grids[0]
        expected = [requests.Expectation(cell, (grid[cell] + stale) % 5) for cell in cells]
        contested = self.held_by_others(player, cells)
        outcome = self.ask(player, requests.Lock(expected))
        if outcome in ("ok", "locked", "out_of_sync"):
            assert outcome == ("out_of_sync" if stale else "locked" if contested else "ok")
        if outcome == "ok":
            self.release(player, but=cells)
            for cell in cells:
                self.granted.setdefault(cell, (player, self.bench.now))

    @in_a_game
    @rule(player=players, cells=st.none() | cell_sets, right=st.booleans())
    def commit(self, player, cells, right):
        held = [cell for cell, (holder, _) in self.granted.items() if holder == player]
        cells = cells or held or [0]
        changes = [requests.Change(cell, self.value_for(cell, right)) for cell in cells]
        outcome = self.write(
            player, requests.Commit(changes, match_id=self.bench.match.deal.match_id)
        )
        if outcome in ("ok", "wrong", "not_locked"):
            assert (outcome != "not_locked") == set(cells).issubset(held)

    @in_a_game
    @rule(player=players, cell=st.integers(0, 15), right=st.booleans())
    def change_cell(self, player, cell, right):
        contested = self.held_by_others(player, [cell])
        match_id = self.bench.match.deal.match_id
        move = requests.ChangeCell(cell, self.value_for(cell, right), match_id=match_id)
        if (outcome := self.write(player, move)) in ("ok", "wrong", "locked"):
            assert (outcome == "locked") == contested

    def write(self, player, move):
        board = self.bench.match.board
        version = board.version
        outcome = self.ask(player, move)
        assert board.version - version in {"ok": [1], "wrong": [0, 1]}.get(outcome, [0])
        if outcome in ("ok", "wrong"):
            self.release(player)
        return outcome

    @rule(player=players)
    def unlock(self, player):
        assert self.ask(player, requests.Unlock()) in ("ok", None)
        self.release(player)

    @rule(player=players, value=st.integers(0, 4))
    def set_grid(self, player, value):
        if self.ask(player, requests.SetGrid([value] * 100)) == "ok":
            self.granted = {}

    @rule(player=players)
    def pass_turn(self, player):
        self.ask(player, requests.PassTurn())

    @rule(down_ms=st.integers(0, 10**7), back=st.sets(players))
    def crash(self, down_ms, back):
        self.granted = {}
        super().crash(down_ms, back)

    @invariant()
    def the_room_holds_exactly_the_locks_that_were_granted(self):
        holds = self.bench.room._game._locks[EVERYONE].holds
        assert {cell: hold for (_, cell), hold in holds.items()} == {
            cell: (holder, at + 2000) for cell, (holder, at) in self.granted.items()
        }

    @invariant()
    def no_screen_saw_a_gap_and_all_agree_on_the_turn(self):
        for screen in self.screens.values():
            if screen.game:
                turn = self.bench.match.turn
                assert not screen.game.stale
                assert (screen.game.turn and screen.game.turn.player_id) == (
                    turn and turn.player_id
                )


TestSharedMachine = SharedMachine.TestCase
TestSharedMachine.settings = settings(max_examples=400, stateful_step_count=50)
