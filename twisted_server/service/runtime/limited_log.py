"""A log for lines that clients cause, so that a crowd or a flood cannot swamp it."""

from twisted.logger import Logger, LogLevel

from twisted_server.service.runtime.clock import Alarm, Clock
from twisted_server.service.runtime.token_bucket import TokenBucket

LINES_PER_S, LINES_AT_ONCE = 10, 300
REPORT_AFTER_MS = 1000

log = Logger(namespace="clients")


class LimitedLog:
    def __init__(self, clock: Clock, level: LogLevel) -> None:
        self._clock = clock
        self._level = level
        self._bucket = TokenBucket(LINES_PER_S, LINES_AT_ONCE)
        self._left_out = 0
        self._alarm = Alarm(clock, self._report_left_out)

    def note(self, who: object, what: str) -> None:
        if self._bucket.take(self._clock.seconds()):
            log.emit(self._level, "{who} {what}", who=str(who), what=what)
            return
        if not self._left_out:
            self._alarm.set(self._clock.now() + REPORT_AFTER_MS)
        self._left_out += 1

    def _report_left_out(self) -> None:
        log.emit(self._level, "{count:,} lines like these were left out", count=self._left_out)
        self._left_out = 0
