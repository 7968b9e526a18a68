"""The log of comings and goings, which a crowd or a flood must not be able to swamp."""

from twisted.logger import Logger, LogLevel

from twisted_server.service.allowance import Allowance
from twisted_server.service.clock import Alarm, Clock

LINES_PER_S, LINES_AT_ONCE = 10, 300
OWN_UP_MS = 1000

log = Logger()


class Logbook:
    def __init__(self, clock: Clock, level: LogLevel) -> None:
        self._clock = clock
        self._level = level
        self._allowance = Allowance(LINES_PER_S, LINES_AT_ONCE)
        self._left_out = 0
        self._alarm = Alarm(clock, self._own_up)

    def note(self, who: object, what: str) -> None:
        if self._allowance.take(self._clock.seconds()):
            log.emit(self._level, "{who} {what}", who=str(who), what=what)
            return
        if not self._left_out:
            self._alarm.set(self._clock.now() + OWN_UP_MS)
        self._left_out += 1

    def _own_up(self) -> None:
        log.emit(self._level, "{count:,} lines like these were left out", count=self._left_out)
        self._left_out = 0
