"""HAProxy with `deploy/haproxy.cfg`, in which only the ports are changed."""

import re
from pathlib import Path

from deploy.cluster.node import Node
from deploy.cluster.programs import Program, find

EXAMPLE = Path(__file__).parents[1] / "haproxy.cfg"


class HaProxy(Program):
    name = "HAProxy"

    def __init__(self, folder: Path, tcp_port: int, http_port: int, nodes: list[Node]) -> None:
        super().__init__(folder / "haproxy.log", tcp_port, http_port)
        self.tcp_port, self.http_port = tcp_port, http_port
        self._program = find("haproxy")
        self._settings = folder / "haproxy.cfg"
        self._nodes = nodes

    def command(self) -> list[str]:
        ports = {"4000": self.tcp_port, "8000": self.http_port}
        for number, node in enumerate(self._nodes, 1):
            ports |= {f"400{number}": node.tcp_port, f"800{number}": node.http_port}
        text = re.sub(r"\b[48]00\d\b", lambda found: str(ports[found[0]]), EXAMPLE.read_text())
        self._settings.write_text(text)
        return [self._program, "-db", "-f", str(self._settings)]
