"""Has the store finish erasures, and delete the matches that are past their retention period."""

from typing import Protocol

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from twisted_server.service.runtime.clock import Alarm, Clock
from twisted_server.service.storage.database import Database
from twisted_server.service.storage.errors import StoreUnavailable

POLL_MS = 1000
RETENTION_EVERY_MS = 10 * 60_000
AFTER_A_FAILURE_MS = 60_000

log = Logger()


class HousekeepingStore(Protocol):
    def finish_erasures(self, is_starting: bool) -> None: ...

    def delete_expired_matches(self, now: int) -> bool:
        """Deletes a few. True if there may be more."""


class Housekeeping:
    def __init__(self, clock: Clock, database: Database[HousekeepingStore]) -> None:
        self._clock = clock
        self._database = database
        self._alarm = Alarm(clock, lambda: Deferred.fromCoroutine(self._poll()))
        self._running = False
        self._is_starting = True
        self._retention_due = 0

    def start(self) -> None:
        self._running = True
        self._retention_due = self._clock.steady()
        self._alarm.set_steady(self._clock.steady() + POLL_MS)

    def stop(self) -> None:
        self._running = False
        self._alarm.set(None)

    async def _poll(self) -> None:
        pause_ms = POLL_MS
        try:
            await self._work()
        except StoreUnavailable:
            pass  # the journal reports the outage
        except Exception:
            log.failure("Could not delete old data")
            pause_ms = AFTER_A_FAILURE_MS
        if self._running:
            self._alarm.set_steady(self._clock.steady() + pause_ms)

    async def _work(self) -> None:
        await self._database.run(lambda store: store.finish_erasures(self._is_starting))
        self._is_starting = False
        if self._running and self._clock.steady() >= self._retention_due:
            now = self._clock.now()
            if not await self._database.run(lambda store: store.delete_expired_matches(now)):
                self._retention_due = self._clock.steady() + RETENTION_EVERY_MS
