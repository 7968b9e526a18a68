"""How often something may be done."""

from collections import deque

from twisted_server.service.clock import Clock
from twisted_server.service.limits import Limits
from twisted_server.wire.errors import Refusal

REFUSALS_WITHIN_S = 10
# A burst's worth of output must fit into an outbox, or a flood would cut off those who receive it.
OUTPUT_BYTES_PER_MESSAGE = 1024
DEAREST_REQUEST_S = 2
NOISE_PER_MESSAGE = 20


class Allowance:
    """A token bucket, kept as the moment at which it was or will be empty."""

    __slots__ = ("_burst_s", "_each_s", "_empty_at")

    def __init__(self, per_s: float, burst: float) -> None:
        self._each_s = 1 / per_s
        self._burst_s = burst / per_s
        self._empty_at = float("-inf")

    def take(self, now_s: float) -> bool:
        earliest = now_s - self._burst_s
        empty_at = (self._empty_at if self._empty_at > earliest else earliest) + self._each_s
        if empty_at > now_s + self._each_s / 2:  # the half is for rounding
            return False
        self._empty_at = empty_at
        return True

    def owe(self, tokens: float) -> None:
        """Add to the cost of what was just taken."""
        self._empty_at += tokens * self._each_s

    def wait_ms(self, now_s: float) -> int:
        return max(0, int((self._empty_at + self._each_s - now_s) * 1000)) + 1

    def is_full(self, now_s: float) -> bool:
        return self._empty_at <= now_s - self._burst_s


class Throttle:
    """One connection's share of the server."""

    __slots__ = ("_clock", "_limits", "_messages", "_noise", "_refused_at", "is_flooding")

    def __init__(self, clock: Clock, limits: Limits) -> None:
        self._clock = clock
        self._limits = limits
        self._messages = Allowance(limits.messages_per_s, limits.message_burst)
        self._noise = Allowance(
            limits.messages_per_s * NOISE_PER_MESSAGE, limits.message_burst * NOISE_PER_MESSAGE
        )
        self._refused_at: deque[float] | None = None
        self.is_flooding = False

    def check(self) -> None:
        now_s = self._clock.seconds()
        if self._messages.take(now_s):
            return
        refused_at = self._refused_at = self._refused_at or deque(maxlen=self._limits.refusals)
        refused_at.append(now_s)
        if len(refused_at) == refused_at.maxlen and now_s - refused_at[0] <= REFUSALS_WITHIN_S:
            self.is_flooding = True
        raise Refusal(
            "rate_limited",
            f"Too many requests. The limit is {self._limits.messages_per_s:g} a second, "
            "and those that cause much output count for more.",
            self._clock.now() + self._messages.wait_ms(now_s),
        )

    def charge_output(self, size: int) -> None:
        dearest = DEAREST_REQUEST_S * self._limits.messages_per_s
        self._messages.owe(min(size // OUTPUT_BYTES_PER_MESSAGE, dearest))

    def note_noise(self, count: int) -> None:
        """Of what is no request, such as blank lines and stray keep-alives, much more may come."""
        if self._noise.take(self._clock.seconds()):
            self._noise.owe(count - 1)
        else:
            self.is_flooding = True
