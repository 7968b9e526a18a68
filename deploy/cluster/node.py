"""One `twistd sudoku`, set up to stand behind HAProxy."""

import sys
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from deploy.cluster.programs import Program, free_port


class Node(Program):
    def __init__(self, folder: Path, number: int, environment: Mapping[str, str]) -> None:
        self.name = f"Node {number}"
        self.tcp_port, self.http_port = free_port(), free_port()
        super().__init__(folder / f"node-{number}.log", self.tcp_port, self.http_port)
        self.environment = environment

    def command(self) -> list[str]:
        return [
            *(str(Path(sys.executable).with_name("twistd")), "-n", "--pidfile=", "sudoku"),
            *("--tcp", f"haproxy:tcp:{self.tcp_port}:interface=127.0.0.1"),
            *("--http", str(self.http_port)),
        ]

    def is_ready(self) -> bool:
        with closing(HTTPConnection("127.0.0.1", self.http_port, timeout=1)) as web:
            try:
                web.request("GET", "/healthz")
                return web.getresponse().status == 200
            except (OSError, HTTPException):
                return False
