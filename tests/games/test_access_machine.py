"""Removal, bans, locks, kept places and the master's role, held against a model of their own."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.games.bench import ADA, BEN, CY, Bench
from twisted_server.games import stored
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal

PLAYERS = range(1, 6)
PLACE_KEPT_MS = 120_000

players = st.sampled_from(PLAYERS)


class AccessMachine(RuleBasedStateMachine):
    @initialize(creator_stays=st.booleans(), locked=st.booleans())
    def open(self, creator_stays, locked):
        self.bench = Bench(ADA, BEN, CY, duration_s=None)
        self.banned, self.projectors = set(), set()
        self.removed = set()  # and without a seat since
        self.unaware = set()  # of their removal
        self.insiders = None  # of a locked room
        self.away = {}  # since when
        if not creator_stays:
            self.bench.leave(ADA)
        self.lock(locked)

    @property
    def state(self):
        return self.bench.state

    @property
    def seats(self):
        return {each: m.seat for each, m in self.state.members.items() if m.seat is not None}

    def is_locked_out(self, player):
        return self.insiders is not None and player not in {ADA, *self.insiders}

    def may_lead(self, player):
        is_shut_out = player in self.removed - {ADA} or self.is_locked_out(player)
        return not is_shut_out and player not in self.projectors

    def note_seat(self, player):
        if player in self.seats:
            self.removed.discard(player)

    def note_removal(self, player):
        self.removed.add(player)
        if self.insiders:
            self.insiders.discard(player)

    @rule(player=players, how=st.sampled_from(["as before", "to play", "to watch", "projector"]))
    def enter(self, player, how):
        spectate = {"to play": False, "to watch": True}.get(how)
        more = {"projector": True} if how == "projector" else {}
        was_member, seat = player in self.state.members, self.seats.get(player)
        wants_seat = how == "to play" or (how == "as before" and not was_member)
        try:
            self.bench.enter(player, spectate=spectate, **more)
        except Refusal as refusal:
            assert refusal.code == ("banned" if player in self.banned else "room_locked")
            assert player in self.banned or (wants_seat and self.is_locked_out(player))
            return
        assert (player in self.state.members) == (player not in self.unaware)
        if player in self.unaware:
            self.unaware.remove(player)
            return
        if seat is not None and how in ("as before", "to play"):
            assert self.seats[player] == seat
        elif wants_seat:
            assert (player in self.seats) != self.is_locked_out(player)
        self.away.pop(player, None)
        self.projectors.discard(player)
        if how == "projector" and not (seat is not None and self.state.phase == "running"):
            self.projectors.add(player)
        self.note_seat(player)

    @rule(player=players)
    def sit_down(self, player):
        if self.state.is_connected(player) and player not in self.seats:
            answer = self.bench.ask(player, requests.TakeSeat(10 + player))
            may_sit = player not in self.projectors and not self.is_locked_out(player)
            assert (answer == "ok") == may_sit
            self.note_seat(player)

    @rule(player=players, reason=st.sampled_from(["quit", "timeout", "timeout"]))
    def leave(self, player, reason):
        if self.state.is_connected(player):
            self.bench.leave(player, reason)
            if reason == "timeout":
                self.away[player] = self.bench.now

    @rule(order=st.permutations(PLAYERS))
    def everyone_reloads(self, order):
        master, seats = self.state.master_id, self.seats
        present = [each for each in order if self.state.is_connected(each)]
        for player in present:
            self.leave(player, "timeout")
            self.the_master_is_someone_who_may_be()
        for player in present:
            self.enter(player, "projector" if player in self.projectors else "as before")
            self.the_master_is_someone_who_may_be()
        assert (self.state.master_id, self.seats) == (master, seats)

    @rule(player=players)
    def remove(self, player):
        if player in self.state.members:
            if self.away.pop(player, None):
                self.unaware.add(player)
            self.bench.leave(player, "kicked")
            self.note_removal(player)

    @rule(player=players, banned=st.booleans())
    def ban(self, player, banned):
        if not banned:
            self.bench.host("ban", player, False)
            self.banned.discard(player)
        elif player in self.state.members:
            self.bench.ban(player)
            self.away.pop(player, None)
            self.banned.add(player)

    @rule(locked=st.booleans())
    def lock(self, locked):
        if not locked:
            self.insiders = None
        elif self.insiders is None:
            played = self.state.entrant_ids() - self.removed
            masters = {self.state.master_id, *self.state.displaced_masters}
            self.insiders = {*self.seats, *played, *masters}
        self.bench.host("lock", locked)

    @precondition(lambda self: self.seats)
    @rule()
    def start_or_end(self):
        if self.state.match:
            self.bench.take(self.bench.room.stop(self.bench.now))
            self.away.clear()
        else:
            self.bench.start()

    @rule(ms=st.sampled_from([1000, PLACE_KEPT_MS - 1000]))
    def wait(self, ms):
        self.bench.wait(ms)
        if self.state.match is None:
            long_ago = self.bench.now - PLACE_KEPT_MS
            self.away = {each: since for each, since in self.away.items() if since > long_ago}

    @rule()
    def restart(self):
        master = self.state.master_id
        self.bench.crash(5000)
        self.away = dict.fromkeys(self.state.members, self.bench.now)
        assert self.state.master_id == master

    @invariant()
    def only_those_who_may_are_there_and_seated(self):
        assert not self.banned & self.state.members.keys()
        assert not any(self.is_locked_out(each) or each in self.projectors for each in self.seats)

    @invariant()
    def places_are_kept_for_as_long_as_is_promised(self):
        assert self.state.members.keys() - self.state.connected() == self.away.keys()

    @invariant()
    def the_master_is_someone_who_may_be(self):
        master = self.state.master_id
        candidates = [each for each in self.state.connected() if self.may_lead(each)]
        if ADA in candidates:
            assert master == ADA
        elif master is None:
            assert not candidates
        else:
            assert master in self.state.members and self.may_lead(master)
        for player in self.state.connected():
            assert self.bench.last(player, messages.Room).master_id == master

    def teardown(self):
        if hasattr(self, "bench"):
            assert self.bench.rebuilt() == self.state
            assert stored.rebuild(stored.FORMAT, stored.dump_state(self.state), []) == self.state


TestAccessMachine = AccessMachine.TestCase
TestAccessMachine.settings = settings(max_examples=150, stateful_step_count=40)
