"""Passes the store's reports of damaged data on to the log and the metrics."""

from typing import Protocol

from twisted.logger import Logger

from twisted_server.service.runtime.clock import Alarm
from twisted_server.service.runtime.runtime import Runtime
from twisted_server.service.storage.database import Database, in_background

CHECK_MS = 1000

log = Logger()


class DamageStore(Protocol):
    def count_damage(self) -> int:
        """The reports that the host has not dismissed, whichever process made them."""


class DamageWatch:
    def __init__(self, runtime: Runtime, database: Database[DamageStore]) -> None:
        self._clock = runtime.clock
        self._database = database
        self._alarm = Alarm(self._clock, lambda: in_background(self._check()))
        self._count = 0
        self._is_running = False
        runtime.metrics.gauge("damage_reports", "Open, of damaged data.", lambda: self._count)

    def start(self) -> None:
        self._is_running = True
        self._alarm.set_steady(self._clock.steady())

    def stop(self) -> None:
        self._is_running = False
        self._alarm.set(None)

    async def _check(self) -> None:
        try:
            count = await self._database.run(lambda store: store.count_damage())
        finally:
            if self._is_running:
                self._alarm.set_steady(self._clock.steady() + CHECK_MS)
        if count > self._count:
            log.error("Reports of damaged data: {count}. Run `sudoku-manage verify`.", count=count)
        self._count = count
