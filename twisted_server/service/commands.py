"""Picks up what the admin and the management commands have asked for."""

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from twisted_server.service.clock import Alarm, Clock
from twisted_server.service.database import Database
from twisted_server.service.host_actions import HostActions
from twisted_server.service.journal import Journal
from twisted_server.service.store import Command, Outcome, StoreUnavailable
from twisted_server.wire.errors import Refusal

POLL_MS = 200

log = Logger()


class Commands:
    """An outcome is committed together with its effect, so "done" is never said too early."""

    def __init__(
        self, clock: Clock, database: Database, journal: Journal, actions: HostActions
    ) -> None:
        self._clock = clock
        self._database = database
        self._journal = journal
        self._actions = actions
        self._alarm = Alarm(clock, lambda: Deferred.fromCoroutine(self._poll()))
        self._running = False

    def start(self) -> None:
        self._running = True
        self._alarm.set(self._clock.now())

    def stop(self) -> None:
        self._running = False
        self._alarm.set(None)

    async def _poll(self) -> None:
        now, next_poll = self._clock.now(), self._clock.steady() + POLL_MS
        try:
            if self._journal.available:
                for command in await self._database.run(lambda store: store.take_commands(now)):
                    outcome = await self._attempt(command)
                    self._journal.batch.outcomes.append(outcome)
        except StoreUnavailable:
            pass  # the journal reports the outage
        except Exception:
            log.failure("Could not read the admin's commands")
        if self._running:
            self._alarm.set_steady(next_poll)

    async def _attempt(self, command: Command) -> Outcome:
        try:
            return Outcome(command.command_id, True, await self._actions.carry_out(command))
        except Refusal as refusal:
            return Outcome(command.command_id, False, refusal.message)
        except StoreUnavailable:
            return Outcome(command.command_id, False, "The database was busy. Try again.")
        except Exception:
            log.failure("{command} failed", command=command)
            return Outcome(command.command_id, False, "The service failed, and has logged why.")
