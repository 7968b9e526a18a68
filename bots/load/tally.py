from collections.abc import Iterable

from msgspec import Struct, field

from bots.load.histogram import Histogram


class Tally(Struct):
    """What one process has counted so far, or all of them."""

    entered: int = 0
    turned_away: int = 0  # logins that met `server_full`, and were tried again
    moves: int = 0
    lost: int = 0
    unsent: int = 0
    refusals: dict[str, int] = {}  # by code
    drops: dict[str, int] = {}  # connections, by reason
    ack: Histogram = field(default_factory=Histogram)
    seen: Histogram = field(default_factory=Histogram)
    late: Histogram = field(default_factory=Histogram)
    seconds: float = 0.0
    cpu_share: float = 0.0  # of one core, in the busiest process

    @property
    def errors(self) -> int:
        return sum(self.refusals.values()) + sum(self.drops.values())


def count_in(counts: dict[str, int], key: str, more: int = 1) -> None:
    counts[key] = counts.get(key, 0) + more


def combined(tallies: Iterable[Tally]) -> Tally:
    total = Tally()
    for each in tallies:
        total.entered += each.entered
        total.turned_away += each.turned_away
        total.moves += each.moves
        total.lost += each.lost
        total.unsent += each.unsent
        for code, count in each.refusals.items():
            count_in(total.refusals, code, count)
        for reason, count in each.drops.items():
            count_in(total.drops, reason, count)
        total.ack.merge(each.ack)
        total.seen.merge(each.seen)
        total.late.merge(each.late)
        total.seconds = max(total.seconds, each.seconds)
        total.cpu_share = max(total.cpu_share, each.cpu_share)
    return total
