"""What `/metrics` reports."""

from collections.abc import Callable, Iterator

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, Metric
from prometheus_client.registry import Collector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics(Collector):
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        self.moves = 0  # a plain number, since a `Counter` takes a lock
        self.commit_time = Histogram(
            "ninefold_commit_seconds",
            "From a tick's start until it is on disk.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.reactor_lag = Histogram(
            "ninefold_reactor_lag_seconds",
            "How late a timer rings, sampled ten times a second.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.refusals = Counter(
            "ninefold_refusals", "Requests answered with an error.", ["code"], registry=registry
        )
        self.disconnects = Counter(
            "ninefold_disconnects", "Connections the server ended.", ["reason"], registry=registry
        )
        self.http_refusals = Counter(
            "ninefold_http_refusals", "HTTP over a limit.", ["limit"], registry=registry
        )
        self.room_failures = Counter(
            "ninefold_room_failures", "Rooms reloaded after an error.", registry=registry
        )
        for code in ("rate_limited", "unavailable"):  # so that an alert has a 0 to rise from
            self.refusals.labels(code)
        self.disconnects.labels("server_full")
        ProcessCollector(registry=registry)
        registry.register(self)

    def gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(f"ninefold_{name}", meaning, registry=self.registry).set_function(read)

    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily("ninefold_moves", "Moves acknowledged.", self.moves)
