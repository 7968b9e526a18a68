"""A private Redis server, which stores nothing."""

import secrets
from pathlib import Path

from deploy.cluster.programs import Program, find, free_port


class Redis(Program):
    name = "Redis"

    def __init__(self, folder: Path) -> None:
        self.port, self.password = free_port(), secrets.token_hex(16)
        super().__init__(folder / "redis.log", self.port)
        self._program = find("redis-server")
        self._settings = folder / "redis.conf"
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}"

    def command(self) -> list[str]:
        self._settings.touch(mode=0o600)
        self._settings.write_text(
            f'bind 127.0.0.1\nport {self.port}\nrequirepass {self.password}\nsave ""\n'
        )
        return [self._program, str(self._settings)]
