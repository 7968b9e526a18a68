"""The log of comings and goings, which a crowd or a flood must not be able to swamp."""

from twisted.logger import Logger, LogLevel

from twisted_server.service.allowance import Allowance
from twisted_server.service.clock import Clock

LINES_PER_S, LINES_AT_ONCE = 10, 300

log = Logger()


class Logbook:
    def __init__(self, clock: Clock, level: LogLevel) -> None:
        self._clock = clock
        self._level = level
        self._allowance = Allowance(LINES_PER_S, LINES_AT_ONCE)
        self._left_out = 0

    def note(self, who: object, what: str) -> None:
        if not self._allowance.take(self._clock.seconds()):
            self._left_out += 1
            return
        gap = (
            f" ({self._left_out:,} such lines before this were left out)" if self._left_out else ""
        )
        self._left_out = 0
        log.emit(self._level, "{who} {what}{gap}", who=str(who), what=what, gap=gap)
