"""The service's parts, put together, started and stopped in order."""

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from twisted_server.service.commands import Commands
from twisted_server.service.contact_desk import ContactDesk
from twisted_server.service.host_actions import HostActions
from twisted_server.service.house_bots import BotRunner, HouseBots
from twisted_server.service.identities import Identities
from twisted_server.service.invitation_desk import InvitationDesk
from twisted_server.service.journal import Journal
from twisted_server.service.limits import Limits
from twisted_server.service.lobby import Lobby
from twisted_server.service.outbox import Link
from twisted_server.service.rooms import Rooms
from twisted_server.service.runtime import Clock, Database, Workers
from twisted_server.service.scheduler import Scheduler
from twisted_server.service.session import DATABASE_AWAY, Session
from twisted_server.service.socialising import Socialising
from twisted_server.service.solo_desk import SoloDesk
from twisted_server.service.store import Recovery
from twisted_server.wire import messages
from twisted_server.wire.codec import encode

FAREWELL = "The server is stopping. Log in with your token when it is back."


class Hub:
    def __init__(
        self,
        reactor: IReactorTime,
        database: Database,
        limits: Limits,
        bot_runner: BotRunner,
        workers: Workers,
        public_url: str,
    ) -> None:
        self.limits = limits
        clock = self.clock = Clock(reactor)
        journal = self.journal = Journal(clock, database, self._announce_outage, self._resume)
        online: dict[int, Session] = {}
        social = Socialising(clock, database, journal, online, public_url)
        rooms = self._rooms = Rooms(clock, database, journal, social.presence.check)
        identities = Identities(database, journal)
        self.lobby = Lobby(rooms, identities, social, online, limits.device_link_s)
        self.bots = HouseBots(self, rooms, identities, bot_runner)
        self._scheduler = Scheduler(clock, database, journal, rooms, self.bots)
        actions = HostActions(rooms, identities, social, self.bots, self._scheduler)
        self._commands = Commands(clock, database, journal, actions)
        self.solo = SoloDesk(social, self.lobby, rooms, workers)
        self.contacts = ContactDesk(social)
        self.invitations = InvitationDesk(social, self.lobby, rooms, limits.invitation_s)
        self._sessions: dict[Session, None] = {}
        self._all_gone: Deferred[None] | None = None
        self._running = False

    @property
    def healthy(self) -> bool:
        return self._running and self.journal.healthy

    def start(self, recovery: Recovery) -> None:
        self._running = True
        self._rooms.start(recovery)
        self.journal.start()
        self._commands.start()
        self.bots.start()
        self._scheduler.start()
        self.invitations.start()

    async def stop(self) -> None:
        """Players keep their places, as after a crash: the next start finds them away."""
        self._running = False
        self._commands.stop()
        self.bots.stop()
        self._scheduler.stop()
        self.invitations.stop()
        self._rooms.stop()
        for session in list(self._sessions):
            self._see_off(session)
        await self.journal.stop()
        if not self.journal.available:
            for session in list(self._sessions):
                session.outbox.discard()
                session.outbox.send_at_once(encode(messages.Disconnect("shutdown", FAREWELL)))
                session.outbox.close()
        if self._sessions:
            self._all_gone = Deferred()
            await self._all_gone

    def connect(self, link: Link) -> Session:
        session = Session(self, link)
        if self._running:
            self._sessions[session] = None
        else:
            session.outbox.send_at_once(encode(messages.Disconnect("shutdown", FAREWELL)))
            session.input_ended()
        return session

    def forget(self, session: Session) -> None:
        self._sessions.pop(session, None)
        if self._all_gone is not None and not self._sessions:
            all_gone, self._all_gone = self._all_gone, None
            all_gone.callback(None)

    def _see_off(self, session: Session) -> None:
        if session.room and session.player:
            session.room.detach(session.player.player_id)
        session.disconnect("shutdown", FAREWELL)

    def _announce_outage(self) -> None:
        notice = encode(messages.Error("unavailable", DATABASE_AWAY))
        for session in self._sessions:
            session.outbox.send_at_once(notice)

    def _resume(self, since: int) -> None:
        for room in self._rooms:
            room.resume(since)
