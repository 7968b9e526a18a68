from math import ceil, log10

from msgspec import Struct

_BUCKETS_PER_DECADE = 100  # so each is 2.3% wide
_SHORTEST_MS = 0.01


class Histogram(Struct):
    """Times in milliseconds. Its size does not grow with their number."""

    buckets: dict[int, int] = {}
    longest: float = 0.0

    @property
    def count(self) -> int:
        return sum(self.buckets.values())

    def add(self, ms: float) -> None:
        bucket = ceil(log10(max(ms, _SHORTEST_MS)) * _BUCKETS_PER_DECADE)
        self.buckets[bucket] = self.buckets.get(bucket, 0) + 1
        if ms > self.longest:
            self.longest = ms

    def merge(self, other: "Histogram") -> None:
        for bucket, count in other.buckets.items():
            self.buckets[bucket] = self.buckets.get(bucket, 0) + count
        self.longest = max(self.longest, other.longest)

    def percentile(self, percent: float) -> float | None:
        """The top of its bucket, so that it is never too low. None if there are no times."""
        wanted = self.count * percent / 100
        for bucket in sorted(self.buckets):
            wanted -= self.buckets[bucket]
            if wanted <= 0:
                return round(min(10 ** (bucket / _BUCKETS_PER_DECADE), self.longest), 2)
        return None

    def count_up_to(self, ms: float) -> int:
        last = round(log10(ms) * _BUCKETS_PER_DECADE)
        return sum(count for bucket, count in self.buckets.items() if bucket <= last)
