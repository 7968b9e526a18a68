"""The service's parts, put together, started and stopped in order."""

from collections.abc import Collection
from contextlib import suppress

from twisted.internet.defer import Deferred
from twisted.logger import Logger, LogLevel

from twisted_server.service.clock import Clock
from twisted_server.service.commands import Commands
from twisted_server.service.contact_desk import ContactDesk
from twisted_server.service.database import Database
from twisted_server.service.door import Door
from twisted_server.service.host_actions import HostActions
from twisted_server.service.house_bots import BotRunner, HouseBots
from twisted_server.service.identities import Identities
from twisted_server.service.invitation_desk import InvitationDesk
from twisted_server.service.journal import Journal
from twisted_server.service.keep_alive import Watchdog
from twisted_server.service.limits import Limits
from twisted_server.service.live_room import Surroundings
from twisted_server.service.lobby import Lobby
from twisted_server.service.logbook import Logbook
from twisted_server.service.metrics import Metrics
from twisted_server.service.outbox import Link
from twisted_server.service.peers import Peers
from twisted_server.service.pulse import Pulse
from twisted_server.service.rooms import Rooms
from twisted_server.service.scheduler import Scheduler
from twisted_server.service.session import DATABASE_AWAY, Session
from twisted_server.service.socialising import Socialising
from twisted_server.service.solo_desk import SoloDesk
from twisted_server.service.store import EVERY_ROOM, StoreUnavailable
from twisted_server.service.workers import Workers
from twisted_server.wire import messages
from twisted_server.wire.codec import encode

FAREWELL = "The server is stopping. Log in with your token when it is back."

log = Logger()


class Hub:
    def __init__(
        self,
        clock: Clock,
        database: Database,
        limits: Limits,
        bot_runner: BotRunner,
        workers: Workers,
        public_url: str,
        peers: Peers | None = None,
    ) -> None:
        peers = self._peers = peers or Peers()
        self.database = database
        self.limits = limits
        self.clock = clock
        metrics = self.metrics = Metrics()
        self.troubles = Logbook(clock, LogLevel.warn)
        pulse = self._pulse = Pulse(
            clock, metrics, limits.overload_lag_s, self._beat, self._stalled
        )
        self.watchdog = Watchdog(clock, pulse, limits)
        door = self._door = Door(clock, limits, lambda: pulse.overloaded)
        journal = self.journal = Journal(clock, database, metrics, self)
        online: dict[int, Session] = {}
        social = self.social = Socialising(clock, database, journal, online, peers, public_url)
        news = Logbook(clock, LogLevel.info)
        around = Surroundings(clock, database, journal, news, pulse, social.presence.check)
        rooms = self.rooms = Rooms(around, metrics, online, limits.rooms)
        identities = Identities(database, journal)
        self.lobby = Lobby(rooms, identities, social, online, door, limits.device_link_s)
        self.bots = HouseBots(self, rooms, identities, bot_runner)
        rooms.on_loaded = self.bots.note_room
        self._scheduler = Scheduler(clock, database, journal, rooms, self.bots)
        actions = self.actions = HostActions(rooms, identities, social, self.bots, self._scheduler)
        self._commands = Commands(clock, database, journal, actions)
        self.solo = SoloDesk(social, self.lobby, rooms, workers)
        self.contacts = ContactDesk(social)
        self.invitations = InvitationDesk(social, self.lobby, rooms, limits.invitation_s)
        self._sessions: dict[Session, bool] = {}  # whether the door has counted each
        self._all_gone: Deferred[None] | None = None
        self._running = False
        metrics.gauge("connections", "Open game connections.", lambda: len(self._sessions))
        metrics.gauge("players", "Players logged in.", lambda: len(online))
        metrics.gauge("rooms", "Rooms in memory.", lambda: len(rooms))
        metrics.gauge("database_up", "0 while games wait for it.", lambda: journal.available)
        metrics.gauge("overloaded", "1 while newcomers are refused.", door.is_overloaded)

    @property
    def healthy(self) -> bool:
        return self._running and self.journal.healthy and self._peers.is_ready

    def attentive_s(self) -> float:
        """A clock for clients' deadlines, which stands still while the server is late."""
        return self._pulse.attentive_ms / 1000

    def start(self, rooms_in_use: list[str]) -> None:
        self._running = True
        self._pulse.start()
        self._peers.start(self)
        self.journal.start()
        self.rooms.start(rooms_in_use)
        self._commands.start()
        self.bots.start()
        self._scheduler.start()
        self.invitations.start()

    async def stop(self) -> None:
        """Players keep their places, as after a crash: the next start finds them away."""
        self._running = False
        self._pulse.stop()
        self._commands.stop()
        self.bots.stop()
        self._scheduler.stop()
        self.invitations.stop()
        self.rooms.stop()
        self._peers.stop()
        for session in list(self._sessions):
            self._see_off(session)
        await self.journal.stop()
        if self.journal.available:
            with suppress(StoreUnavailable):
                await self.database.run(lambda store: store.resign())
        else:
            for session in list(self._sessions):
                session.outbox.discard()
                session.outbox.send_at_once(encode(messages.Disconnect("shutdown", FAREWELL)))
                session.outbox.close()
        await self._peers.say_goodbye()
        if self._sessions:
            self._all_gone = Deferred()
            await self._all_gone

    def connect(self, link: Link) -> Session:
        """For a client. Call `admit` too."""
        return self._register(self._peers.connect(link) or Session(self, link))

    def connect_here(self, link: Link) -> Session:
        """For one of the server's own bots, which lives and dies with its room's node."""
        return self._register(Session(self, link))

    def admit(self, session: Session, address: str | None) -> None:
        """Count the connection, or end it. Call this again if its address becomes known later."""
        if session.ended:
            return
        self._uncount(session)
        session.address = address
        if objection := self._door.connections.objection(address):
            session.disconnect("server_full", objection)
        else:
            self._door.connections.add(address)
            self._sessions[session] = True

    def forget(self, session: Session) -> None:
        self._uncount(session)
        self._sessions.pop(session, None)
        if self._all_gone is not None and not self._sessions:
            all_gone, self._all_gone = self._all_gone, None
            all_gone.callback(None)

    def database_went(self) -> None:
        notice = encode(messages.Error("unavailable", DATABASE_AWAY))
        for session in self._sessions:
            session.outbox.send_at_once(notice)

    def database_returned(self, lost_ms: int) -> None:
        self.rooms.give_back(lost_ms)

    def rooms_left_out(self, room_ids: Collection[int]) -> None:
        if room_ids is EVERY_ROOM:
            log.warn("This node's lease ran out, so it has lost its rooms.")
            self.rooms.surrender()
            self.journal.batch.leave_out_every_room()
            self._peers.deposed()
        for room in self.rooms:
            if room.room_id in room_ids:
                log.error("The database refused the news of {room}, so it is reloaded", room=room)
                room.fail()

    def _beat(self) -> None:
        if jump_ms := self.clock.follow_wall():
            log.warn("The clock has jumped by {s:+.1f} s. Games follow it.", s=jump_ms / 1000)
            self.rooms.follow_clock(jump_ms)
        self.watchdog.patrol()
        self.journal.check_overdue()

    def _stalled(self, lost_ms: int) -> None:
        if self.journal.available:  # otherwise it is given back with the outage
            self.journal.excuse(lost_ms)
            log.warn("The server stood still for {s:.1f} s. Games get it back.", s=lost_ms / 1000)
            self.rooms.give_back(lost_ms)

    def _register(self, session: Session) -> Session:
        if self._running:
            self._sessions[session] = False
        else:
            session.disconnect("shutdown", FAREWELL)
        return session

    def _uncount(self, session: Session) -> None:
        if self._sessions.get(session):
            self._sessions[session] = False
            self._door.connections.remove(session.address)

    def _see_off(self, session: Session) -> None:
        if session.room and session.player:
            session.room.guests.detach(session.player.player_id)
        session.disconnect("shutdown", FAREWELL)
