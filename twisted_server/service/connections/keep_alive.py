"""Finds dead connections, and measures the ping of live ones."""

from collections import deque
from typing import Protocol

from twisted_server.service.output import Outbox
from twisted_server.service.runtime.clock import Clock
from twisted_server.service.runtime.lag import SAMPLE_MS, LagMonitor
from twisted_server.service.runtime.limits import Limits
from twisted_server.translation import gettext as _
from twisted_server.wire import messages
from twisted_server.wire.codec import encode


class Watched(Protocol):
    outbox: Outbox

    @property
    def is_logging_in(self) -> bool: ...

    def disconnect(self, reason: str, message: str) -> None: ...


class KeepAlive:
    """One connection's entry in the watchdog's queues. One that has ended is skipped there."""

    __slots__ = ("connection", "last_id", "logged_in", "sent_at")

    def __init__(self, connection: Watched) -> None:
        self.connection: Watched | None = connection  # None once it has ended
        self.logged_in = False
        self.last_id = 0
        self.sent_at: dict[int, int] = {}  # the unanswered ids


class Watchdog:
    """Every connection waits equally long, so plain queues stay in order, with no timer for each.

    Deadlines count only the time in which the server itself was not late.
    """

    def __init__(self, clock: Clock, lag: LagMonitor, limits: Limits) -> None:
        self._clock = clock
        self._lag = lag
        self._limits = limits
        self._logins: deque[tuple[float, KeepAlive]] = deque()
        self._questions: deque[tuple[float, KeepAlive]] = deque()
        self._answers: deque[tuple[float, KeepAlive, int]] = deque()

    def watch(self, connection: Watched) -> KeepAlive:
        self._await_login(watched := KeepAlive(connection))
        return watched

    def note_login(self, watched: KeepAlive) -> None:
        watched.logged_in = True
        self._plan_question(watched, self._clock.steady())

    def answer(self, watched: KeepAlive, echoed_id: int) -> int | None:
        """The round trip in milliseconds, or None for an id that is not awaited."""
        sent_at = watched.sent_at.pop(echoed_id, None)
        return None if sent_at is None else self._clock.steady() - sent_at

    def check_deadlines(self) -> None:
        responsive_ms, limits = self._lag.responsive_ms, self._limits
        while self._logins and self._logins[0][0] <= responsive_ms:
            watched = self._logins.popleft()[1]
            if watched.connection and not watched.logged_in:
                if watched.connection.is_logging_in:
                    self._await_login(watched)
                else:
                    cause = _("No login within %(s)g s.") % {"s": limits.login_timeout_s}
                    watched.connection.disconnect("timeout", cause)
        while self._answers and self._answers[0][0] <= responsive_ms:
            watched, asked_id = self._answers.popleft()[1:]
            if watched.connection and asked_id in watched.sent_at:
                cause = _("A keep_alive was not echoed in %(s)g s.")
                watched.connection.disconnect("timeout", cause % {"s": limits.keep_alive_timeout_s})
        self._ask_those_due(responsive_ms + limits.keep_alive_timeout_s * 1000)

    def _ask_those_due(self, answer_by: float) -> None:
        due_by = self._clock.steady()
        while self._questions and self._questions[0][0] <= due_by:
            watched = self._questions.popleft()[1]
            if watched.connection:
                watched.last_id += 1
                watched.sent_at[watched.last_id] = self._clock.steady()
                self._answers.append((answer_by, watched, watched.last_id))
                self._plan_question(watched, due_by)
                question = messages.KeepAlive(watched.last_id, self._clock.now())
                watched.connection.outbox.send_at_once(encode(question))

    def _await_login(self, watched: KeepAlive) -> None:
        due = self._lag.responsive_ms + self._limits.login_timeout_s * 1000
        self._logins.append((due + SAMPLE_MS, watched))  # the current sample has partly passed

    def _plan_question(self, watched: KeepAlive, since: int) -> None:
        self._questions.append((since + self._limits.keep_alive_interval_s * 1000, watched))
