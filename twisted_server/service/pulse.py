"""A steady beat, by which the service notices that it is late or that its clock has jumped."""

from collections.abc import Callable

from twisted.logger import Logger

from twisted_server.service.clock import Alarm, Clock
from twisted_server.service.metrics import Metrics

BEAT_MS = 100
ON_TIME_MS = 20
STALL_MS = 3000  # a shorter one is not worth moving every clock for
BEATS_JUDGED_TOGETHER = 10
LATE_SPELLS_FOR_OVERLOAD = 4  # so a rush of arrivals, which soon passes, is not one

log = Logger()


class Pulse:
    def __init__(
        self,
        clock: Clock,
        metrics: Metrics,
        overload_lag_s: float,
        on_beat: Callable[[], None],
        on_stall: Callable[[int], None],
    ) -> None:
        self._clock = clock
        self._metrics = metrics
        self._overload_lag_ms = overload_lag_s * 1000
        self._on_beat = on_beat
        self._on_stall = on_stall  # is given how long the server stood still
        self._alarm = Alarm(clock, self._beat)
        self._beat_at = self._spell_began_at = self._awake_at = clock.steady()
        self._lags: list[int] = []
        self._late_spells = 0
        self.attentive_ms = 0  # time in which a client's answer would have been read at once

    @property
    def overloaded(self) -> bool:
        return self._late_spells >= LATE_SPELLS_FOR_OVERLOAD

    def start(self) -> None:
        self._beat_at = self._spell_began_at = self._awake_at = self._clock.steady()
        self._alarm.set_steady(self._beat_at + BEAT_MS)

    def stop(self) -> None:
        self._alarm.set(None)

    def check_for_stall(self) -> None:
        """After a stall, a request may be read before the next beat."""
        now = self._clock.steady()
        lost_ms, self._awake_at = now - self._awake_at - BEAT_MS, now
        if lost_ms >= STALL_MS:
            self._on_stall(lost_ms)

    def _beat(self) -> None:
        now = self._clock.steady()
        elapsed, self._beat_at = now - self._beat_at, now
        self._alarm.set_steady(now + BEAT_MS)
        self.attentive_ms += min(elapsed, BEAT_MS + ON_TIME_MS)
        lag_ms = max(0, elapsed - BEAT_MS)
        self._metrics.reactor_lag.observe(lag_ms / 1000)
        self._lags.append(lag_ms)
        if now - self._spell_began_at >= BEATS_JUDGED_TOGETHER * BEAT_MS:
            self._judge_spell(sum(self._lags) / len(self._lags))
            self._lags, self._spell_began_at = [], now
        self.check_for_stall()
        self._on_beat()

    def _judge_spell(self, lag_ms: float) -> None:
        was_overloaded = self.overloaded
        self._late_spells = self._late_spells + 1 if lag_ms > self._overload_lag_ms else 0
        if self.overloaded and not was_overloaded:
            log.warn("Running {lag:.0f} ms late, so newcomers are refused.", lag=lag_ms)
        elif was_overloaded and not self.overloaded:
            log.info("On time again, so newcomers are admitted.")
