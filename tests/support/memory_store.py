"""A store in memory that keeps what the real one keeps: text, from which rooms are rebuilt."""

import json
from dataclasses import replace
from itertools import count

from twisted.internet.defer import execute
from twisted.internet.task import deferLater

from tests.support.memory_book import MemoryBook
from tests.support.puzzles import samples
from twisted_server.games import stored
from twisted_server.games.state import Deal, RoomState
from twisted_server.service.store import Diary, StoredRoom, StoreUnavailable, Survey
from twisted_server.wire.settings import Settings


class MemoryStore:
    def __init__(self):
        self.alive_at = 0
        self.players, self.tokens = {}, {}
        self.codes, self.first_states, self.checkpoints, self.entries = [], [], [], []
        self.active, self.stopped_at = set(), {}
        self.refuses = lambda entry: False
        self.matches = []
        self.book = MemoryBook(self)
        self.commits = 0
        self.commands, self.outcomes = [], []
        self._match_ids, self._player_ids = count(1), count(1, 10)
        self._last_key = None
        self._add("main", RoomState("race", Settings(), None))

    def recover(self):
        self.stopped_at = dict.fromkeys(self.active, self.alive_at) | self.stopped_at
        return [self.codes[room_id] for room_id in sorted(self.active)]

    def commit(self, batch):
        if batch.key == self._last_key:
            return ()
        left_out = {entry.room_id for entry in batch.entries if self.refuses(entry)}
        for room_id in left_out:
            batch.leave_out(room_id)
        self._last_key, self.alive_at = batch.key, batch.at
        self.commits += 1
        self.players |= batch.players
        self.tokens |= batch.tokens
        self.matches += batch.matches
        self.outcomes += batch.outcomes
        for room_id, position, events in batch.entries:
            self.entries[room_id].append((position, events))
        for room_id, position, state in batch.checkpoints:
            self.checkpoints[room_id] = (position, len(self.entries[room_id]), state)
        for room_id, summary in batch.summaries.items():
            (self.active.add if summary.active else self.active.discard)(room_id)
            self.stopped_at.pop(room_id, None)
        return left_out

    def survey(self, reap):
        return Survey({"edge": "here", "home": "there"}, [])

    def names(self, player_ids):
        return {each: self.players[each].name for each in player_ids}

    def resign(self):
        pass

    def reserve_player_ids(self):
        first = next(self._player_ids)
        return range(first, first + 10)

    def find_players(self, token_hashes):
        known = (each for each in token_hashes if each in self.tokens)
        return {each: replace(self.players[self.tokens[each]]) for each in known}

    def load_room(self, code):
        return self._load(self.codes.index(code.lower())) if code.lower() in self.codes else None

    def create_room(self, state):
        return self._add(f"room-{len(self.codes)}", state)

    def deal(self, room_id, settings, bank_id):
        match_id = next(self._match_ids)
        if json.loads(self.first_states[room_id])["mode"] == "freeform":
            return Deal(match_id, settings, ())
        stock = samples(settings.kind, 12)
        puzzles = tuple(stock[(match_id + n) % 12] for n in range(settings.sudokus))
        return Deal(match_id, settings, puzzles)

    def take_commands(self, now):
        taken, self.commands = self.commands, []
        return taken

    def read_diary(self, now):
        return Diary([], {})

    def with_book(self, rule, writes=True):
        return rule(self.book)

    def replay(self, code):
        """The room's state from its whole journal, without a checkpoint."""
        room_id = self.codes.index(code.lower())
        entries = ((stored.FORMAT, events) for _, events in self.entries[room_id])
        return stored.rebuild(stored.FORMAT, self.first_states[room_id], entries)

    def _add(self, code, state):
        self.codes.append(code)
        self.first_states.append(stored.dump_state(state))
        self.checkpoints.append((0, 0, stored.dump_state(state)))
        self.entries.append([])
        return self._load(len(self.codes) - 1)

    def _load(self, room_id):
        checkpointed, skipped, text = self.checkpoints[room_id]
        entries = self.entries[room_id][skipped:]
        state = stored.rebuild(stored.FORMAT, text, ((stored.FORMAT, each) for _, each in entries))
        names = {player_id: self.players[player_id].name for player_id in state.player_ids()}
        position = entries[-1][0] if entries else checkpointed
        code, stopped_at = self.codes[room_id], self.stopped_at.get(room_id)
        return StoredRoom(room_id, code, state, position, checkpointed, names, None, stopped_at)


class SlowDatabase:
    """Runs each job on a fake clock, `delay_s()` after the one before it."""

    def __init__(self, clock, store, delay_s=lambda: 0.005):
        self.away = False
        self.delay_s = delay_s
        self._clock = clock
        self._store = store
        self._free_at = 0

    def run(self, job, urgent=False):
        now = self._clock.seconds()
        self._free_at = max(now, self._free_at) + self.delay_s()
        return deferLater(self._clock, self._free_at - now, self._attempt, job)

    def _attempt(self, job):
        if self.away:
            raise StoreUnavailable("database is locked")
        return job(self._store)


class InlineWorkers:
    def run(self, work, *arguments):
        return execute(work, *arguments)
