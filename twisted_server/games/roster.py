"""Who is in a room: seats, spectators, names and the master. The same in every mode."""

from typing import Literal, NamedTuple

from twisted_server.games import events
from twisted_server.games.context import RoomContext
from twisted_server.games.namesakes import Namesakes
from twisted_server.translation import gettext as _
from twisted_server.wire import messages
from twisted_server.wire.errors import Refusal

LeaveReason = Literal["quit", "kicked", "timeout", "connection_lost"]

SUCCESSION_MS = 1000


class Newcomer(NamedTuple):
    player_id: int
    name: str
    bot: bool = False
    spectate: bool | None = None
    skill: str | None = None  # for a bot that the server runs itself
    stand_in: bool = False
    projector: bool = False
    reconnect: bool = False  # their client is coming back by itself


class Roster:
    def __init__(self, context: RoomContext) -> None:
        self._context = context
        self._state = context.state
        self._broadcast = context.broadcast
        self._next_succession_at = 0
        self._succession_is_due = False
        self._namesakes = Namesakes(context)

    def seat_for(self, player_id: int, spectate: bool | None, invited: bool) -> int | None:
        """Where an entering player would sit. With `spectate` None, a returning one stays put."""
        if player_id in self._state.banned:
            raise Refusal("banned", _("The host has banned you from this room."))
        if private_to := self._context.private_to:
            if player_id not in private_to:
                raise Refusal("room_locked", _("This room is private."))
            spectate = False
        if member := self._state.members.get(player_id):
            if spectate is None or self._is_bound_to_seat(player_id):
                return member.seat
            if member.seat is not None and not spectate:
                return member.seat
        elif not (invited or spectate) and self._is_locked_out(player_id):
            raise Refusal("room_locked", _("This room has been locked."))
        if spectate or not self._may_sit_down(player_id):
            return None
        if member and self._is_locked_out(player_id):
            return None
        taken = self._taken_seats()
        seats = self._state.settings_in_force.seats
        for seat in range(seats):
            if seat not in taken:
                return seat
        raise Refusal("room_full", _("All %(seats)d seats are taken.") % {"seats": seats})

    def enter(self, newcomer: Newcomer, now: int) -> None:
        player_id, name, bot, spectate, skill, stand_in, *_rest = newcomer
        seat = self.seat_for(player_id, spectate, invited=skill is not None)
        before = self._broadcast.player(player_id) if player_id in self._state.members else None
        if self._context.names.get(player_id, name) != name:
            self.rename(player_id, name, now)
        namesake = self._namesakes.number_for(player_id, name)
        self._broadcast.prepare_for_entry(player_id)
        self._context.names[player_id] = name
        self._context.record(events.Entered(now, player_id, seat, bot, namesake, skill, stand_in))
        if self._broadcast.player(player_id) != before:
            self._broadcast.gather_arrival(player_id)

    def make_master_if_due(self, player_id: int, now: int) -> None:
        """One who enters becomes master if they made the room, or if it has none."""
        creator_id = self._state.creator_id
        may_lead = creator_id is not None and self._state.members[player_id].skill is None
        is_vacant = self._state.master_id is None and not self._succession_is_due
        if may_lead and (is_vacant or player_id == creator_id):
            self._make_master(player_id, now, but=player_id)

    def take_seat(self, player_id: int, seat: int | None, now: int) -> None:
        seats = self._state.settings_in_force.seats
        if seat is not None and not 0 <= seat < seats:
            problem = _("The seats are numbered from 0 to %(last)d.") % {"last": seats - 1}
            raise Refusal("bad_message", problem)
        if self._context.private_to:
            raise Refusal("wrong_mode", _("The seats of a solo game or a duel are fixed."))
        if self._is_bound_to_seat(player_id):
            raise Refusal("already_running", _("You keep your seat until this game ends."))
        if seat == self._state.members[player_id].seat:
            return
        if seat is not None and not self._may_sit_down(player_id):
            raise Refusal("already_running", _("This game is closed to latecomers."))
        if seat is not None and self._is_locked_out(player_id):
            raise Refusal("room_locked", _("This room has been locked."))
        if seat in self._taken_seats():
            raise Refusal("seat_taken", _("Seat %(seat)d is taken.") % {"seat": seat})
        self._context.record(events.SeatChanged(now, player_id, seat))
        self._broadcast.gather_arrival(player_id)

    def rename(self, player_id: int, name: str, now: int) -> None:
        namesake = self._namesakes.lowest_number(player_id, name)
        self._context.names[player_id] = name
        self._context.record(events.Renamed(now, player_id, namesake))
        if player_id in self._state.members:
            self._broadcast.gather_arrival(player_id)
            self._broadcast.send_arrivals()
        for ending in self._state.endings:
            if ending.placing_of(player_id):
                self._broadcast.announce_changed_result(ending)

    def renumber(self, now: int) -> None:
        """Names may have changed while the room was not in memory."""
        for player_id in self._namesakes.misnumbered():
            self.rename(player_id, self._context.names[player_id], now)

    def unseat_unadmitted(self, now: int) -> None:
        for player_id, member in self._state.members.items():
            if member.seat is not None and not self._may_sit_down(player_id):
                self._context.record(events.SeatChanged(now, player_id, None))
                self._broadcast.gather_arrival(player_id)

    def leave(self, player_id: int, reason: LeaveReason, now: int) -> None:
        self._broadcast.send_gathered()
        self._broadcast.pings.pop(player_id, None)
        if reason in ("quit", "kicked"):
            self._context.record(events.Left(now, player_id, kicked=reason == "kicked"))
        else:
            self._context.record(events.Dropped(now, player_id))
        self._broadcast.announce_leaving(player_id, messages.PlayerLeave(player_id, reason))
        self._replace_master(player_id, now)

    def release(self, player_id: int, now: int) -> None:
        """Stop keeping the place of a player who has not come back."""
        self._broadcast.send_arrivals()
        self._context.record(events.Left(now, player_id))
        self._broadcast.announce_leaving(player_id, messages.PlayerGone(player_id))
        self._replace_master(player_id, now)

    def deadline(self) -> int | None:
        overdue, kept_ms = self._waited_for(), self._context.waits.place_kept_ms
        due = None if overdue is None else self._state.away_since[overdue] + kept_ms
        if self._succession_is_due:
            return min(self._next_succession_at, due or self._next_succession_at)
        return due

    def expire(self, now: int) -> None:
        if self._succession_is_due and self._next_succession_at <= now:
            self._appoint_successor(now)
            return
        player_id = self._waited_for()
        assert player_id is not None
        if self._places_run_out():
            self.release(player_id, now)
        else:
            self._replace_master(player_id, now)

    def _places_run_out(self) -> bool:
        return self._state.match is None or self._context.mode.is_solo

    def _waited_for(self) -> int | None:
        """The absent member whose time runs out next.

        During a game every place is kept to its end. Only a master who has not come back from a
        restart is then waited for, to be replaced.
        """
        state = self._state
        if self._places_run_out():
            return next(iter(state.away_since), None)
        return state.master_id if state.master_id in state.away_since else None

    def _replace_master(self, departed_id: int, now: int) -> None:
        if departed_id != self._state.master_id:
            return
        # When a large room loses its network, its players time out in the very order in which they
        # would become master. Announcing each to all would flood it, so there is one a second.
        is_too_soon = self._next_succession_at - SUCCESSION_MS <= now < self._next_succession_at
        if self._broadcast.interest and is_too_soon:
            self._make_master(None, now)
            self._succession_is_due = True
        else:
            self._appoint_successor(now)

    def _appoint_successor(self, now: int) -> None:
        members, self._next_succession_at = self._state.members, now + SUCCESSION_MS
        successor = min(
            (each for each in self._state.connected() if members[each].skill is None),
            key=lambda player_id: (members[player_id].bot, members[player_id].arrival),
            default=None,
        )
        self._make_master(successor, now)

    def _make_master(self, player_id: int | None, now: int, but: int | None = None) -> None:
        self._succession_is_due = False
        if player_id != self._state.master_id:
            self._context.record(events.MasterChanged(now, player_id))
            self._broadcast.review_lists()
            self._broadcast.announce_room(but)

    def _is_locked_out(self, player_id: int) -> bool:
        """Whether a locked room denies them a seat. Anyone may watch, or a projector could not."""
        state = self._state
        if not state.locked or player_id == state.creator_id:
            return False
        member = state.members.get(player_id)
        has_played = player_id in state.entrant_ids() - state.removed
        return not (has_played or (member and member.seat is not None))

    def _taken_seats(self) -> set[int]:
        return {member.seat for member in self._state.members.values() if member.seat is not None}

    def _is_bound_to_seat(self, player_id: int) -> bool:
        return self._state.phase == "running" and self._state.members[player_id].seat is not None

    def _may_sit_down(self, player_id: int) -> bool:
        match = self._state.match
        if match and match.deal.admits is not None:
            return player_id in match.deal.admits
        if match is None or not match.running:
            return True
        return match.settings.late_join or player_id in match.entrants
