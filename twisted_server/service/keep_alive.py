"""Finds dead connections, and measures the ping of live ones."""

from collections.abc import Callable

from twisted_server.service.limits import Limits
from twisted_server.service.outbox import Outbox
from twisted_server.service.runtime import Alarm, Clock
from twisted_server.wire import messages
from twisted_server.wire.codec import encode


class KeepAlive:
    """One timer for a connection: first for its login, then for the ids that it must echo."""

    def __init__(
        self, clock: Clock, limits: Limits, outbox: Outbox, on_timeout: Callable[[str], None]
    ) -> None:
        self._clock = clock
        self._limits = limits
        self._outbox = outbox
        self._on_timeout = on_timeout
        self._sent_at: dict[int, int] = {}  # the unanswered ids, oldest first
        self._last_id = 0
        self._next_at: int | None = None
        self._alarm = Alarm(clock, self._ring)
        self._alarm.set(clock.now() + _ms(limits.login_timeout_s))

    def logged_in(self) -> None:
        self._next_at = self._clock.now() + _ms(self._limits.keep_alive_interval_s)
        self._alarm.set(self._next_at)

    def answer(self, echoed_id: int) -> int | None:
        """The round trip in milliseconds, or None for an id that is not awaited."""
        sent_at = self._sent_at.pop(echoed_id, None)
        return None if sent_at is None else max(0, self._clock.now() - sent_at)

    def stop(self) -> None:
        self._alarm.set(None)

    def _ring(self) -> None:
        limits, now = self._limits, self._clock.now()
        if self._next_at is None:
            self._on_timeout(f"No login within {limits.login_timeout_s:g} s.")
            return
        if self._sent_at and now >= self._answer_due():
            self._on_timeout(f"A keep_alive was not echoed in {limits.keep_alive_timeout_s:g} s.")
            return
        if now >= self._next_at:
            self._last_id += 1
            self._sent_at[self._last_id] = now
            self._next_at = now + _ms(limits.keep_alive_interval_s)
            self._outbox.send_at_once(encode(messages.KeepAlive(self._last_id, now)))
        self._alarm.set(min(self._next_at, self._answer_due()) if self._sent_at else self._next_at)

    def _answer_due(self) -> int:
        return next(iter(self._sent_at.values())) + _ms(self._limits.keep_alive_timeout_s)


def _ms(seconds: float) -> int:
    return max(1, round(seconds * 1000))
