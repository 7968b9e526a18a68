"""Redis, two nodes and HAProxy, on a database that is given."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from deploy.cluster.haproxy import HaProxy
from deploy.cluster.node import Node
from deploy.cluster.redis import Redis


class Cluster:
    """The nodes share a data folder, and with it the secret key."""

    def __init__(
        self, folder: Path, environment: Mapping[str, str], tcp_port: int, http_port: int
    ) -> None:
        self.redis = Redis(folder)
        self.environment = {
            **environment,
            "REDIS_URL": self.redis.url,
            "SUDOKU_DATA": str(folder / "data"),
            "SUDOKU_PUBLIC_URL": f"http://localhost:{http_port}",
            "SUDOKU_TRUSTED_PROXIES": "127.0.0.1",
        }
        self.nodes = [Node(folder, number, self.environment) for number in (1, 2)]
        self.proxy = HaProxy(folder, tcp_port, http_port, self.nodes)

    def __enter__(self) -> Self:
        with ExitStack() as started:
            started.enter_context(self.redis)
            for node in self.nodes:
                started.callback(node.stop)
                node.launch()
            for node in self.nodes:
                node.await_ready()
            started.enter_context(self.proxy)
            self._started = started.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._started.close()
