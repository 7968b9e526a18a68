"""A room in memory: its rules, joined to the clock, the journal and its players' connections."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import Protocol

from msgspec.structs import replace

from twisted_server.games import events, stored
from twisted_server.games.moves import Verdict
from twisted_server.games.room import Room
from twisted_server.games.roster import LeaveReason, Newcomer
from twisted_server.games.solo import Stuck
from twisted_server.games.state import Deal
from twisted_server.service.journal import Journal
from twisted_server.service.outbox import Outbox
from twisted_server.service.runtime import Alarm, Clock, Database
from twisted_server.service.store import (
    Batch,
    Checkpoint,
    EndedMatch,
    Entry,
    StoredRoom,
    StoreUnavailable,
    Summary,
)
from twisted_server.wire import messages, requests
from twisted_server.wire.codec import encode
from twisted_server.wire.errors import Refusal
from twisted_server.wire.settings import Mode, Settings

# A checkpoint's cost grows with the players, so a bigger room takes one less often.
CHECKPOINT_EVENTS = 1000
CHECKPOINT_EVENTS_PER_MEMBER = 50
PINGS_SAVED_MS = 2000

_CONCERNS_ONE = (events.Entered, events.SeatChanged, events.Left)
_CONCERNS_ALL = (events.CountdownBegan, events.Abandoned, events.GameEnded)


class Guest(Protocol):
    """A logged-in connection, as its room sees it."""

    outbox: Outbox
    kinds: Collection[str]
    ping_ms: int | None
    room: "LiveRoom | None"

    def disconnect(self, reason: str, message: str) -> None: ...


class LiveRoom:
    def __init__(
        self,
        loaded: StoredRoom,
        clock: Clock,
        database: Database,
        journal: Journal,
        on_activity: Callable[[Iterable[int]], None],
    ):
        self.room_id = loaded.room_id
        self.code = loaded.code
        self.state = loaded.state
        self.used_at = clock.now()
        self._clock = clock
        self._database = database
        self._journal = journal
        self._on_activity = on_activity  # is given those who may have begun or ended a game
        self._room = Room(loaded.code, loaded.state, loaded.names)
        self._table = self._room.table
        self.hosting = self._room.hosting
        self._agenda = messages.Agenda()
        self._pings_saved_at = 0
        self._guests: dict[int, Guest] = {}
        self._position = loaded.position
        self._checkpointed = loaded.checkpointed
        self._summary: Summary | None = None
        self._alarm = Alarm(clock, self._ring)
        self._closed = False

    def __repr__(self) -> str:
        return f"room {self.code}"

    @property
    def is_saved(self) -> bool:
        """Whether loading the room now would give all of it: a load waits for earlier commits."""
        return self._journal.available and not self._table.events

    @property
    def is_open(self) -> bool:
        """Whether the list of public rooms shows it."""
        return self.state.settings.public and not self.state.locked and bool(self._guests)

    def check_entry(self, newcomer: Newcomer, kinds: Collection[str]) -> None:
        self._catch_up()
        check_kind(self.state.mode, self.state.settings_in_force, kinds)
        self._room.check_entry(newcomer)

    def enter(self, guest: Guest, newcomer: Newcomer) -> None:
        """Call right after `check_entry`, with no pause between."""
        guest.room = self
        self._guests[newcomer.player_id] = guest
        self._table.pings[newcomer.player_id] = guest.ping_ms
        self._room.enter(newcomer, self._clock.now())
        if self._agenda != messages.Agenda():
            self._table.tell(newcomer.player_id, self._agenda)
        self._dispatch()

    def name_of(self, player_id: int) -> str:
        return self._table.names[player_id]

    def leave(self, player_id: int, reason: LeaveReason, save: bool = True) -> None:
        """Does nothing for a player who is not here."""
        now = self._catch_up()
        self.detach(player_id)
        if player_id in self.state.members:
            self._room.leave(player_id, reason, now, save)
            self._dispatch()
            self._dismiss_lonely_bots()

    def detach(self, player_id: int) -> None:
        """Forget the connection without telling anyone: the player is about to be back."""
        if guest := self._guests.pop(player_id, None):
            guest.room = None

    def handle(self, player_id: int, request: requests.Request) -> Verdict:
        verdict = self._room.handle(player_id, request, self._catch_up())
        self._dispatch()
        return verdict

    def send_arrivals(self) -> None:
        self._table.send_arrivals()
        self._dispatch()

    def set_ping(self, player_id: int, ping_ms: int) -> None:
        self._table.pings[player_id] = ping_ms
        now = self._clock.now()
        if self.state.creator_id is None and abs(now - self._pings_saved_at) >= PINGS_SAVED_MS:
            self._pings_saved_at = now
            self._journal.batch.pings[self.room_id] = dict(self._table.pings)

    def show_agenda(self, agenda: messages.Agenda) -> None:
        if agenda != self._agenda:
            self._agenda = agenda
            self.act(lambda now: self._table.announce(agenda))

    def rename(self, player_id: int, name: str) -> None:
        if player_id in self.state.player_ids():
            self.act(lambda now: self.hosting.rename(player_id, name, now))

    def check_waiting(self) -> None:
        self._catch_up()
        if self._closed:
            raise Refusal("no_such_room", "The room has been closed.")
        self._room.check_waiting()

    def check_master(self, player_id: int) -> None:
        self._table.check_master(player_id)

    def check_may_manage(self, player_id: int) -> None:
        self._table.check_may_manage(player_id)

    def stuck(self, player_id: int, sudoku: int) -> Stuck:
        self._catch_up()
        return self._room.stuck(player_id, sudoku)

    def kick(self, player_id: int) -> None:
        if player_id not in self.state.members:
            raise Refusal("no_such_player", f"Player {player_id} is not in this room.")
        guest = self._guests.get(player_id)
        self.leave(player_id, "kicked")
        if guest:
            guest.disconnect("kicked", "You were removed from the room.")

    async def start(self, bank_id: int | None = None, duration_s: int | None = None) -> None:
        self.check_waiting()
        settings = self.state.settings
        if duration_s is not None:
            settings = replace(settings, duration_s=duration_s)
        deal = await self._database.run(lambda store: store.deal(self.room_id, settings, bank_id))
        self.check_waiting()
        self.begin(deal)

    def begin(self, deal: Deal) -> None:
        self.act(lambda now: self._room.start(deal, now))

    async def start_if_all_ready(self) -> None:
        """If this fails, both stay ready, and another `start` from either tries again."""
        duel = self.state.duel
        if duel and duel.ready == duel.wins.keys():
            with suppress(Refusal, StoreUnavailable):
                await self.start()

    def stop(self) -> None:
        self.act(self._room.stop)

    def configure(self, settings: Settings) -> None:
        if settings != self.state.settings:
            self.act(lambda now: self._room.configure(settings, now))

    def restart(self, stopped_at: int) -> None:
        self._room.restart(stopped_at, self._clock.now())
        self._dispatch()

    def resume(self, since: int) -> None:
        self._room.resume(since, self._clock.now())
        self._dispatch()

    def evacuate(self) -> None:
        """End the game and send everyone away, because the admin has deleted the room."""
        self._catch_up()
        if self.state.match:
            self.stop()
        while self.state.members:
            self.kick(next(iter(self.state.members)))

    def close(self) -> None:
        self._closed = True
        self._alarm.set(None)

    def drain(self, batch: Batch) -> None:
        if self._table.results:
            for player_id in [
                each for each, member in self.state.members.items() if member.stand_in
            ]:
                self.kick(player_id)
        self._room.send_gathered(self._clock.now())
        if self._table.events:
            self._save(batch)
        self._deliver()

    def _save(self, batch: Batch) -> None:
        table, state = self._table, self.state
        happened, table.events = table.events, []
        results, table.results = table.results, []
        position = self._position = self._position + len(happened)
        batch.entries.append(Entry(self.room_id, position, stored.dump_events(happened)))
        rivals = tuple(state.duel.wins) if state.duel else ()
        batch.matches += (
            EndedMatch(
                self.room_id, position, self.code, state.mode, result, told.standings, rivals
            )
            for result, told in results
        )
        batch.saves |= table.saves
        table.saves = {}
        self._note_activity(happened)
        due = CHECKPOINT_EVENTS + CHECKPOINT_EVENTS_PER_MEMBER * len(state.members)
        if results or position - self._checkpointed >= due:
            self._checkpointed = position
            batch.checkpoints.append(Checkpoint(self.room_id, position, stored.dump_state(state)))
            table.forget_departed()
        summary = Summary(state.phase, len(self._guests), not state.is_idle)
        if summary != self._summary:
            batch.summaries[self.room_id] = self._summary = summary

    def _note_activity(self, happened: list[events.Event]) -> None:
        for event in happened:
            if isinstance(event, _CONCERNS_ONE):
                self._on_activity([event.player_id])
            elif isinstance(event, _CONCERNS_ALL):
                self._on_activity(self._guests)

    def act(self, action: Callable[[int], None]) -> None:
        action(self._catch_up())
        self._dispatch()

    def _catch_up(self) -> int:
        """Do what is due before a request is looked at: a timer can ring late."""
        now = self.used_at = self._clock.now()
        due = self._alarm.when
        if due is not None and due <= now:
            self._ring()
        return now

    def _ring(self) -> None:
        if self._journal.available:  # otherwise time stands still, until `resume`
            self._room.advance(self._clock.now())
            self._dispatch()
            self._dismiss_lonely_bots()

    def _dispatch(self) -> None:
        self._journal.note(self)
        if self._table.deliveries:
            self._deliver()
        if not self._closed:
            self._alarm.set(self._room.deadline())

    def _deliver(self) -> None:
        deliveries, self._table.deliveries = self._table.deliveries, []
        for audience, message in deliveries:
            payload = encode(message)
            for player_id in audience:
                if guest := self._guests.get(player_id):
                    guest.outbox.send(payload)
        if any(isinstance(message, messages.Room) for _, message in deliveries):
            self._dismiss_unable()

    def _dismiss_lonely_bots(self) -> None:
        """The server's own bots would otherwise keep a player's deserted room alive for ever."""
        members = self.state.members
        if (
            members
            and self.state.creator_id is not None
            and all(member.skill for member in members.values())
        ):
            self.kick(next(iter(members)))  # which comes back here for the next

    def _dismiss_unable(self) -> None:
        """The admin may have changed the room to a kind that some clients cannot show."""
        for player_id, guest in list(self._guests.items()):
            try:
                check_kind(self.state.mode, self.state.settings_in_force, guest.kinds)
            except Refusal as refusal:
                guest.outbox.send(encode(messages.Error(refusal.code, refusal.message)))
                self.leave(player_id, "quit")


def check_kind(mode: Mode, settings: Settings, kinds: Collection[str]) -> None:
    if settings.kind not in kinds and mode != "freeform":
        raise Refusal(
            "unsupported_kind", f"This room plays {settings.kind}, which your client cannot show."
        )
