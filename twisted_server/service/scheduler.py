"""Starts the games that the host has planned, and tells players what is coming."""

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from twisted_server.service.clock import Alarm, Clock
from twisted_server.service.database import Database
from twisted_server.service.house_bots import HouseBots
from twisted_server.service.journal import Journal
from twisted_server.service.live_room import NO_AGENDA, LiveRoom
from twisted_server.service.rooms import Rooms
from twisted_server.service.store import Elsewhere, Plan, PlanOutcome, StoreUnavailable
from twisted_server.wire.errors import Refusal

POLL_MS = 1000
SETTLE_MS = 3000  # after a restart, for players to come back

log = Logger()


class Scheduler:
    """A plan is ticked off in the commit that begins its countdown, so it starts exactly once."""

    def __init__(
        self, clock: Clock, database: Database, journal: Journal, rooms: Rooms, bots: HouseBots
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

    async def carry_out(self, plan: Plan) -> None:
        """Start it now, or raise `Refusal`."""
        await self._rooms.refresh(plan.room)
        room = await self._rooms.get(plan.room)
        lacking = _check_ready(room, plan)
        stand_in_ids = await self._bots.reserve(lacking)
        deal = await self._database.run(lambda store: store.deal_planned(plan))
        room.check_waiting()
        if plan.stand_ins:
            self._bots.seat_stand_ins(room, stand_in_ids, plan.stand_ins)
        room.begin(deal)
        self._journal.batch.plans.append(PlanOutcome(plan, deal.match_id))

    async def _poll(self) -> None:
        next_poll, next_start = self._clock.steady() + POLL_MS, None
        try:
            await self._journal.committed()  # or a plan just started would still look due
            now = self._clock.now()
            diary = await self._database.run(lambda store: store.read_diary(now))
            for room in self._rooms:
                room.show_agenda(diary.agendas.get(room.code.lower(), NO_AGENDA))
            self._obstacles = {p: why for p, why in self._obstacles.items() if p in diary.due}
            for plan in diary.due:
                await self._attempt(plan)
            coming = (each.upcoming for each in diary.agendas.values() if each.upcoming)
            next_start = min(
                (each.starts_at for each in coming if each.starts_at > now), default=None
            )
        except StoreUnavailable:
            pass  # the journal reports the outage
        except Exception:
            log.failure("Could not follow the schedules")
        if self._settled_at is not None:
            self._alarm.set_steady(next_poll)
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
            cause = self._obstacles.get(plan, "The service was not running.")
            self._journal.batch.plans.append(PlanOutcome(plan, None, cause))
        except Elsewhere:
            pass
        except Refusal as refusal:
            self._obstacles[plan] = refusal.message


def _check_ready(room: LiveRoom, plan: Plan) -> int:
    """Returns how many bots must stand in."""
    if room.state.match is not None:
        raise Refusal("already_running", "Another game was running in the room.")
    seated = sum(member.seat is not None for member in room.state.members.values())
    if seated < plan.min_players and not plan.stand_ins:
        few = f"Only {seated} of the {plan.min_players} players needed came."
        raise Refusal("not_seated", "Nobody came." if plan.min_players == 1 else few)
    return max(0, plan.min_players - seated)
