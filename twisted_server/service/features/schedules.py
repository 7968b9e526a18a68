"""Starts the games that the host has planned, and tells players what is coming."""

from typing import Protocol

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from twisted_server.games.state import MatchSetup
from twisted_server.service.features.bots import ServerBots
from twisted_server.service.rooms.live_room import NO_AGENDA, LiveRoom
from twisted_server.service.rooms.registry import RoomRegistry
from twisted_server.service.runtime.clock import Alarm, Clock
from twisted_server.service.storage.batch import PlanOutcome
from twisted_server.service.storage.database import Database
from twisted_server.service.storage.errors import RoomElsewhere, StoreUnavailable
from twisted_server.service.storage.journal import Journal
from twisted_server.service.storage.records import DuePlans, Plan
from twisted_server.translation import gettext as _
from twisted_server.wire.errors import Refusal

POLL_MS = 1000
STANDINGS_POLL_MS = 500  # so that a rename or a disqualification shows within a second
SETTLE_MS = 3000  # after a restart, for players to come back

log = Logger()


class PlanStore(Protocol):
    def read_plans(self, now: int) -> DuePlans: ...

    def set_up_planned_match(self, plan: Plan) -> MatchSetup: ...


class Scheduler:
    """A plan is ticked off in the commit that begins its countdown, so it starts exactly once."""

    def __init__(
        self,
        clock: Clock,
        database: Database[PlanStore],
        journal: Journal,
        rooms: RoomRegistry,
        bots: ServerBots,
    ) -> None:
        self._clock = clock
        self._database = database
        self._journal = journal
        self._rooms = rooms
        self._bots = bots
        self._alarm = Alarm(clock, lambda: Deferred.fromCoroutine(self._poll()))
        self._obstacles: dict[Plan, str] = {}  # why each due plan has not started yet
        self._settled_at: int | None = None

    def start(self) -> None:
        self._settled_at = self._clock.steady() + SETTLE_MS
        self._alarm.set(self._clock.now())

    def stop(self) -> None:
        self._settled_at = None
        self._alarm.set(None)

    async def carry_out(self, plan: Plan) -> LiveRoom:
        """Start it now and return its room, or raise `Refusal`."""
        await self._rooms.refresh(plan.room)
        room = await self._rooms.get(plan.room)
        lacking = _check_ready(room, plan)
        stand_in_ids = await self._bots.reserve(lacking)
        setup = await self._database.run(lambda store: store.set_up_planned_match(plan))
        room.check_waiting()
        if plan.stand_ins:
            self._bots.seat_stand_ins(room, stand_in_ids, plan.stand_ins)
        room.begin(setup)
        room.commit_with_changes(PlanOutcome(plan, setup.match_id))
        return room

    async def _poll(self) -> None:
        began, period, next_start = self._clock.steady(), POLL_MS, None
        try:
            await self._journal.committed()  # or a plan just started would still look due
            now = self._clock.now()
            plans = await self._database.run(lambda store: store.read_plans(now))
            for room in self._rooms:
                room.show_agenda(plans.agendas.get(room.code.lower(), NO_AGENDA))
            if any(agenda.tournament for agenda in plans.agendas.values()):
                period = STANDINGS_POLL_MS
            self._obstacles = {p: why for p, why in self._obstacles.items() if p in plans.due}
            for plan in plans.due:
                await self._attempt(plan)
            coming = (each.upcoming for each in plans.agendas.values() if each.upcoming)
            next_start = min(
                (each.starts_at for each in coming if each.starts_at > now), default=None
            )
        except StoreUnavailable:
            pass  # the journal reports the outage
        except Exception:
            log.failure("Could not follow the schedules")
        if self._settled_at is not None:
            self._alarm.set_steady(began + period)
            if next_start is not None and next_start < (self._alarm.when or 0):
                self._alarm.set(next_start)

    async def _attempt(self, plan: Plan) -> None:
        if self._settled_at is None or self._clock.steady() < self._settled_at:
            return
        try:
            if self._clock.now() <= plan.last_chance:
                await self.carry_out(plan)
                return
            await self._rooms.refresh(plan.room)  # only its owner may call it missed
            cause = self._obstacles.get(plan, _("The service was not running."))
            self._journal.batch.outcomes.append(PlanOutcome(plan, None, cause))
        except RoomElsewhere:
            pass
        except Refusal as refusal:
            self._obstacles[plan] = refusal.message


def _check_ready(room: LiveRoom, plan: Plan) -> int:
    """Returns how many bots must stand in."""
    if room.state.match is not None:
        raise Refusal("already_running", _("Another game was running in the room."))
    if (seated := room.state.seated) < plan.min_players and not plan.stand_ins:
        if plan.min_players == 1:
            raise Refusal("not_seated", _("Nobody came."))
        problem = _("Only %(came)d of the %(needed)d players needed came.")
        raise Refusal("not_seated", problem % {"came": seated, "needed": plan.min_players})
    return max(0, plan.min_players - seated)
