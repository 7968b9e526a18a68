"""Notices that the reactor is late, by how late a regular timer rings."""

from twisted.logger import Logger

from twisted_server.service.runtime.clock import Alarm, Clock
from twisted_server.service.runtime.metrics import Metrics
from twisted_server.service.runtime.signal import Signal

SAMPLE_MS = 100
ON_TIME_MS = 20
STALL_MS = 3000  # a shorter one is not worth moving every clock for
WINDOW_MS = 1000  # the lag is averaged over this long
LATE_WINDOWS_FOR_OVERLOAD = 4  # so that a rush of arrivals, which soon passes, does not count

log = Logger()


class LagMonitor:
    def __init__(self, clock: Clock, metrics: Metrics, overload_lag_s: float) -> None:
        self._clock = clock
        self._metrics = metrics
        self._overload_lag_ms = overload_lag_s * 1000
        self._alarm = Alarm(clock, self._sample)
        self._sampled_at = self._window_began_at = self._awake_at = clock.steady()
        self._lags: list[int] = []
        self._late_windows = 0
        # A clock that stands still while the server is late. Others' deadlines are counted on it,
        # so that nobody times out because their answer was not read.
        self.responsive_ms = 0
        self.sampled = Signal[[]]()  # for any check that is due ten times a second
        self.stalled = Signal[[int]]()  # with how long the server stood still

    @property
    def overloaded(self) -> bool:
        return self._late_windows >= LATE_WINDOWS_FOR_OVERLOAD

    def responsive_s(self) -> float:
        return self.responsive_ms / 1000

    def start(self) -> None:
        self._sampled_at = self._window_began_at = self._awake_at = self._clock.steady()
        self._alarm.set_steady(self._sampled_at + SAMPLE_MS)

    def stop(self) -> None:
        self._alarm.set(None)

    def check_for_stall(self) -> None:
        """Call this before acting on a deadline: after a stall, that may come first."""
        now = self._clock.steady()
        lost_ms, self._awake_at = now - self._awake_at - SAMPLE_MS, now
        if lost_ms >= STALL_MS:
            self.stalled.emit(lost_ms)

    def _sample(self) -> None:
        now = self._clock.steady()
        elapsed, self._sampled_at = now - self._sampled_at, now
        self._alarm.set_steady(now + SAMPLE_MS)
        self.responsive_ms += min(elapsed, SAMPLE_MS + ON_TIME_MS)
        lag_ms = max(0, elapsed - SAMPLE_MS)
        self._metrics.reactor_lag.observe(lag_ms / 1000)
        self._lags.append(lag_ms)
        if now - self._window_began_at >= WINDOW_MS:
            self._close_window(sum(self._lags) / len(self._lags))
            self._lags, self._window_began_at = [], now
        self.check_for_stall()
        self.sampled.emit()

    def _close_window(self, lag_ms: float) -> None:
        was_overloaded = self.overloaded
        self._late_windows = self._late_windows + 1 if lag_ms > self._overload_lag_ms else 0
        if self.overloaded and not was_overloaded:
            log.warn("Running {lag:.0f} ms late, so newcomers are refused.", lag=lag_ms)
        elif was_overloaded and not self.overloaded:
            log.info("On time again, so newcomers are admitted.")
