"""Who is let in: the limits on connections, and on what one address may create."""

from collections import Counter
from collections.abc import Callable

from twisted_server.service.allowance import Allowance
from twisted_server.service.clock import Clock
from twisted_server.service.limits import Limits
from twisted_server.wire.errors import Refusal

HOUR_S = 3600


class Headcount:
    """Open connections. An address of None is one that is not known, or not limited."""

    def __init__(self, most: int, most_per_address: int) -> None:
        self.total = 0
        self._most = most
        self._most_per_address = most_per_address
        self._by_address: Counter[str | None] = Counter()

    def objection(self, address: str | None) -> str | None:
        """Why one more is too many."""
        if self.total >= self._most:
            return "The server has all the connections that it can take. Try again later."
        if address is not None and self._by_address[address] >= self._most_per_address:
            return f"Your address has {self._most_per_address:,} connections, the most allowed."
        return None

    def add(self, address: str | None) -> None:
        self.total += 1
        self._by_address[address] += 1

    def remove(self, address: str | None) -> None:
        self.total -= 1
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]


class Quota:
    """So many an hour from each address, all of which may come at once."""

    def __init__(self, clock: Clock, per_hour: int, what: str) -> None:
        self._clock = clock
        self._per_hour = per_hour
        self._what = what
        self._allowances: dict[str, Allowance] = {}
        self._prune_at_size = 1000

    def take(self, address: str | None) -> None:
        if address is None:
            return
        now_s = self._clock.seconds()
        if address not in self._allowances:
            self._prune(now_s)
            self._allowances[address] = Allowance(self._per_hour / HOUR_S, self._per_hour)
        allowance = self._allowances[address]
        if not allowance.take(now_s):
            raise Refusal(
                "rate_limited",
                f"One address may make {self._per_hour:,} {self._what} an hour.",
                self._clock.now() + allowance.wait_ms(now_s),
            )

    def _prune(self, now_s: float) -> None:
        if len(self._allowances) >= self._prune_at_size:
            allowances = self._allowances.items()
            self._allowances = {key: each for key, each in allowances if not each.is_full(now_s)}
            self._prune_at_size = 1000 + 2 * len(self._allowances)


class Door:
    def __init__(self, clock: Clock, limits: Limits, is_overloaded: Callable[[], bool]) -> None:
        self.is_overloaded = is_overloaded
        self.connections = Headcount(limits.connections, limits.connections_per_address)
        self.new_players = Quota(clock, limits.new_players_per_hour, "new players")
        self.new_rooms = Quota(clock, limits.new_rooms_per_hour, "rooms")
