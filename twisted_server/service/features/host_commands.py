"""Picks up what the admin and the management commands have asked for, through the database."""

from typing import Protocol

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from twisted_server.service.features.host_actions import HostActions
from twisted_server.service.runtime.clock import Alarm, Clock
from twisted_server.service.storage.batch import CommandOutcome
from twisted_server.service.storage.database import Database
from twisted_server.service.storage.errors import StoreUnavailable
from twisted_server.service.storage.journal import Journal
from twisted_server.service.storage.records import Command
from twisted_server.translation import gettext as _
from twisted_server.wire.errors import Refusal

POLL_MS = 200

log = Logger()


class CommandStore(Protocol):
    def take_commands(self, now: int) -> list[Command]:
        """Claim the commands that are waiting and have not expired."""


class HostCommands:
    """An outcome is committed together with its effect, so "done" is never said too early."""

    def __init__(
        self, clock: Clock, database: Database[CommandStore], journal: Journal, actions: HostActions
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
                    await self._attempt(command)
        except StoreUnavailable:
            pass  # the journal reports the outage
        except Exception:
            log.failure("Could not read the admin's commands")
        if self._running:
            self._alarm.set_steady(next_poll)

    async def _attempt(self, command: Command) -> None:
        done, room = False, None
        try:
            sentence, room = await self._actions.carry_out(command)
            done = True
        except Refusal as refusal:
            sentence = refusal.message
        except StoreUnavailable:
            sentence = _("The database was busy. Try again.")
        except Exception:
            log.failure("Command {id} ({do}) failed", id=command.command_id, do=command.action)
            sentence = _("The service failed, and has logged why.")
        outcome = CommandOutcome(command.command_id, done, sentence)
        if room:
            room.commit_with_changes(outcome)
        else:
            self._journal.batch.outcomes.append(outcome)
