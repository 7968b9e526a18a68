"""A room in memory: its rules, joined to the clock, the journal and its players' connections."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple, NoReturn, TypeVar

from msgspec.structs import replace
from twisted.logger import Logger

from twisted_server.games import events
from twisted_server.games.moves import Verdict
from twisted_server.games.room import Room
from twisted_server.games.roster import LeaveReason, Newcomer
from twisted_server.games.solo import Stuck
from twisted_server.games.state import Deal
from twisted_server.service.clock import Alarm, Clock
from twisted_server.service.database import Database
from twisted_server.service.guests import Guest, Guests
from twisted_server.service.journal import Journal
from twisted_server.service.logbook import Logbook
from twisted_server.service.pulse import Pulse
from twisted_server.service.recorder import Recorder
from twisted_server.service.store import Batch, StoredRoom, StoreUnavailable
from twisted_server.wire import messages, requests
from twisted_server.wire.codec import encode
from twisted_server.wire.errors import Refusal
from twisted_server.wire.settings import Mode, Settings

T = TypeVar("T")

PINGS_SAVED_MS = 2000
NO_AGENDA = messages.Agenda()
RELOADING = "This room has had an error, and is being reloaded. Try again in a moment."

_CONCERNS_ONE = (events.Entered, events.SeatChanged, events.Left)
_CONCERNS_ALL = (events.CountdownBegan, events.Abandoned, events.GameEnded)

log = Logger()


class Surroundings(NamedTuple):
    """What all rooms share."""

    clock: Clock
    database: Database
    journal: Journal
    logbook: Logbook
    pulse: Pulse
    on_activity: Callable[[Collection[int]], None]  # with those who may have begun or ended a game


class LiveRoom:
    """After an error in its rules, a room trusts its memory no more, and is loaded afresh."""

    def __init__(
        self, loaded: StoredRoom, around: Surroundings, on_failure: Callable[["LiveRoom"], None]
    ):
        self.room_id = loaded.room_id
        self.epoch = loaded.epoch
        self.code = loaded.code
        self.state = loaded.state
        self.guests = Guests(around.journal.post)
        self.used_at = around.clock.steady()
        self.closed = False
        self._around = around
        self._clock = around.clock
        self._journal = around.journal
        self._on_failure = on_failure
        self._room = Room(loaded.code, loaded.state, loaded.names)
        self._table = self._room.table
        self.hosting = self._room.hosting
        self._recorder = Recorder(loaded, self._table)
        self._alarm = Alarm(self._clock, self._ring)
        self._agenda = NO_AGENDA
        self._kind = self.state.settings_in_force.kind
        self._pings_saved_at = 0
        self._failed = False

    def __repr__(self) -> str:
        return f"room {self.code}"

    @property
    def is_saved(self) -> bool:
        """Whether loading the room now would give all of it: a load waits for earlier commits."""
        return self._journal.available and not self._table.events

    @property
    def is_open(self) -> bool:
        """Whether the list of public rooms shows it."""
        return self.state.settings.public and not self.state.locked and bool(self.guests)

    @property
    def due_at(self) -> int | None:
        return self._alarm.when

    def act(self, action: Callable[[int], T]) -> T:
        """Do something to the room, given the time."""
        try:
            outcome = action(self._catch_up())
            self._dispatch()
        except Refusal:
            raise
        except Exception:
            self._fail_loudly("An action")
        return outcome

    def handle(self, player_id: int, request: requests.Request) -> Verdict:
        try:
            verdict = self._room.handle(player_id, request, self._catch_up())
            if self._table.deliveries or type(request) is not requests.ChangeCell:
                self._dispatch()
            else:  # a move that nobody is told of at once has brought no deadline forward
                self._journal.note(self)
        except Refusal:
            raise
        except Exception:
            self._fail_loudly(f"Player {player_id}'s {request.__struct_config__.tag}")
        return verdict

    def check_entry(self, newcomer: Newcomer, kinds: Collection[str]) -> None:
        self._check_alive()
        check_kind(self.state.mode, self.state.settings_in_force, kinds)
        self._room.check_entry(newcomer)

    def enter(self, guest: Guest, newcomer: Newcomer) -> None:
        """Call right after `check_entry`, with no pause between."""

        def enter(now: int) -> None:
            self._room.enter(newcomer, now)
            guest.room = self
            self.guests.attach(newcomer.player_id, guest)
            if self._agenda != NO_AGENDA:
                self._table.tell(newcomer.player_id, self._agenda)

        self._table.pings[newcomer.player_id] = guest.ping_ms
        self.act(enter)
        self._around.logbook.note(guest, "has entered")

    def name_of(self, player_id: int) -> str:
        return self._table.names[player_id]

    def leave(self, player_id: int, reason: LeaveReason, save: bool = True) -> None:
        """Does nothing for a player who is not here, and never raises."""

        def leave(now: int) -> None:
            if guest := self.guests.get(player_id):
                self._around.logbook.note(guest, f"has left: {reason}")
            self.guests.detach(player_id)
            if player_id in self.state.members:
                self._room.leave(player_id, reason, now, save)

        if self._act_unasked(leave):
            self._dismiss_lonely_bots()

    def send_arrivals(self) -> None:
        self.act(lambda now: self._table.send_arrivals())

    def set_ping(self, player_id: int, ping_ms: int) -> None:
        self._table.pings[player_id] = ping_ms
        if self.state.creator_id is None:
            now = self._clock.steady()
            if abs(now - self._pings_saved_at) >= PINGS_SAVED_MS:
                self._pings_saved_at = now
                self._journal.batch.pings[self.room_id] = dict(self._table.pings)

    def show_agenda(self, agenda: messages.Agenda) -> None:
        if agenda is not self._agenda and agenda != self._agenda:
            self._agenda = agenda
            self._act_unasked(lambda now: self._table.announce(agenda))

    def rename(self, player_id: int, name: str) -> None:
        if player_id in self.state.player_ids():
            self._act_unasked(lambda now: self.hosting.rename(player_id, name, now))

    def check_waiting(self) -> None:
        self._check_alive()
        self._room.check_waiting()

    def check_master(self, player_id: int) -> None:
        self._table.check_master(player_id)

    def check_may_manage(self, player_id: int) -> None:
        self._table.check_may_manage(player_id)

    def stuck(self, player_id: int, sudoku: int) -> Stuck:
        return self.act(lambda now: self._room.stuck(player_id, sudoku))

    def kick(self, player_id: int) -> None:
        if player_id not in self.state.members:
            raise Refusal("no_such_player", f"Player {player_id} is not in this room.")
        guest = self.guests.get(player_id)
        self.leave(player_id, "kicked")
        if guest:
            guest.disconnect("kicked", "You were removed from the room.")

    async def start(self, bank_id: int | None = None, duration_s: int | None = None) -> None:
        self.check_waiting()
        settings = self.state.settings
        if duration_s is not None:
            settings = replace(settings, duration_s=duration_s)
        database = self._around.database
        deal = await database.run(lambda store: store.deal(self.room_id, settings, bank_id))
        self.check_waiting()
        self.begin(deal)

    def begin(self, deal: Deal) -> None:
        self.act(lambda now: self._room.start(deal, now))
        self._around.logbook.note(f"Match {deal.match_id}", f"is starting in {self}")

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

    def wake(self, stopped_at: int | None) -> None:
        """Call this once, after loading."""
        if stopped_at is None:
            self._set_alarm()
        else:
            self._move_deadlines(lambda now: self._room.restart(stopped_at, now))

    def give_back(self, lost_ms: int) -> None:
        self._move_deadlines(lambda now: self._room.give_back(lost_ms, now))

    def follow_clock(self, jump_ms: int) -> None:
        self._move_deadlines(lambda now: self._room.follow_clock(jump_ms, now))

    def evacuate(self) -> None:
        """End the game and send everyone away, because the admin has deleted the room."""
        self._act_unasked(self._room.stop)
        for player_id in list(self.state.members):
            if player_id in self.state.members:
                self.kick(player_id)

    def close(self) -> None:
        self.closed = True
        self._alarm.set(None)

    def fail(self) -> None:
        if not self._failed:
            self._failed = True
            self.close()
            self.guests.cut_off()
            self._on_failure(self)

    def drain(self, batch: Batch) -> None:
        if self._failed:
            return
        try:
            if self._table.results:
                self._dismiss_stand_ins()
            self._room.send_gathered(self._clock.now())
            if self._table.events:
                self._record(batch)
            self.guests.forget_parted()
            deliveries, self._table.deliveries = self._table.deliveries, []
            self.guests.deliver_gathered(deliveries)
        except Exception:
            log.failure("Could not journal {room}, so it is reloaded", room=self)
            self.fail()
        if self._failed:
            batch.leave_out(self.room_id)

    def _record(self, batch: Batch) -> None:
        happened = self._table.events
        self._recorder.add_events(batch)
        news = [event for event in happened if type(event) is not events.Wrote]
        for event in news:
            if isinstance(event, _CONCERNS_ONE):
                self._around.on_activity([event.player_id])
            elif isinstance(event, _CONCERNS_ALL):
                self._around.on_activity(self.guests)
            if isinstance(event, events.GameEnded):
                self._around.logbook.note("The game", f"in {self} has ended: {event.reason}")
        if news:
            self._recorder.add_summary(batch, len(self.guests))
            self.used_at = self._clock.steady()
        if news or self._table.crowd:  # a crowd's next review has just been planned
            self._set_alarm()

    def _act_unasked(self, action: Callable[[int], object]) -> bool:
        """For callers who have nobody to tell of a refusal. False if the room has failed."""
        with suppress(Refusal):
            self.act(action)
        return not self._failed

    def _move_deadlines(self, action: Callable[[int], object]) -> None:
        self._alarm.set(None)  # or what looks overdue would be done first
        self._act_unasked(action)

    def _check_alive(self) -> None:
        self.act(lambda now: None)
        if self.closed:
            raise Refusal("no_such_room", "The room has been closed.")

    def _fail_loudly(self, what: str) -> NoReturn:
        log.failure("{what} failed in {room}, so it is reloaded", what=what, room=self)
        self.fail()
        raise Refusal("unavailable", RELOADING) from None

    def _catch_up(self) -> int:
        """Do what is due before a request is looked at: a timer can ring late."""
        now, due = self._clock.now(), self._alarm.when
        if due is not None and due <= now:
            self._ring()
        if self._failed:
            raise Refusal("unavailable", RELOADING)
        return now

    def _ring(self) -> None:
        self._around.pulse.check_for_stall()
        if self._journal.available:  # otherwise time stands still, until `give_back`
            self._move_deadlines(self._room.advance)
            self._dismiss_lonely_bots()

    def _dispatch(self) -> None:
        self._journal.note(self)
        if self._table.deliveries:
            self._deliver()
        self._set_alarm()

    def _set_alarm(self) -> None:
        if not self.closed:
            self._alarm.set(self._room.deadline())

    def _deliver(self) -> None:
        deliveries, self._table.deliveries = self._table.deliveries, []
        self.guests.deliver(deliveries)
        if (kind := self.state.settings_in_force.kind) != self._kind:
            self._kind = kind
            self._dismiss_unable()

    def _dismiss_stand_ins(self) -> None:
        for player_id in [each for each, member in self.state.members.items() if member.stand_in]:
            self.kick(player_id)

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
        for player_id, guest in list(self.guests.items()):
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
