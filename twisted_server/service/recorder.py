"""Turns what has happened in one room into its part of a commit."""

from twisted_server.games import stored, views
from twisted_server.games.table import Table
from twisted_server.service.store import Batch, Checkpoint, EndedMatch, Entry, StoredRoom, Summary

# A checkpoint's cost grows with the players, so a bigger room takes one less often.
CHECKPOINT_EVENTS = 1000
CHECKPOINT_EVENTS_PER_MEMBER = 50


class Recorder:
    def __init__(self, loaded: StoredRoom, table: Table) -> None:
        self._room_id = loaded.room_id
        self._epoch = loaded.epoch
        self._table = table
        self._position = loaded.position
        self._checkpointed = loaded.checkpointed
        self._summary: Summary | None = None

    def add_events(self, batch: Batch) -> None:
        table = self._table
        happened, table.events = table.events, []
        self._position += len(happened)
        batch.entries.append(Entry(self._room_id, self._position, stored.dump_events(happened)))
        if self._epoch:
            batch.epochs[self._room_id] = self._epoch
        due = CHECKPOINT_EVENTS + CHECKPOINT_EVENTS_PER_MEMBER * len(table.state.members)
        if table.saves:
            batch.saves[self._room_id], table.saves = table.saves, {}
        if table.results:
            self._add_results(batch)
            self._add_checkpoint(batch)
        elif self._position - self._checkpointed >= due:
            self._add_checkpoint(batch)

    def add_summary(self, batch: Batch, connected: int) -> None:
        state = self._table.state
        summary = Summary(state.phase, connected, not state.is_idle)
        if summary != self._summary:
            batch.summaries[self._room_id] = self._summary = summary

    def _add_results(self, batch: Batch) -> None:
        table, state = self._table, self._table.state
        results, table.results = table.results, []
        rivals = tuple(state.duel.wins) if state.duel else ()
        for result in results:
            standings = views.standings(result.placings, table.names)
            batch.matches.append(
                EndedMatch(
                    self._room_id, self._position, table.code, state.mode, result, standings, rivals
                )
            )

    def _add_checkpoint(self, batch: Batch) -> None:
        self._checkpointed = self._position
        state = stored.dump_state(self._table.state)
        batch.checkpoints.append(Checkpoint(self._room_id, self._position, state))
        self._table.forget_departed()
