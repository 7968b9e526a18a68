"""Running a server program in the background, with a log."""

import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Self

PATIENCE_S = 60


class CannotStart(Exception):
    """The text is one line that says why."""


class NotInstalled(CannotStart):
    pass


class Program:
    name: str
    environment: Mapping[str, str] | None = None

    def __init__(self, log: Path, *ports: int) -> None:
        self.log = log
        self.process: subprocess.Popen[bytes] | None = None
        self._ports = ports

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def command(self) -> list[str]:
        raise NotImplementedError

    def is_ready(self) -> bool:
        return all(map(_answers, self._ports))

    def start(self) -> Self:
        self.launch()
        return self.await_ready()

    def launch(self) -> None:
        for port in filter(is_taken, self._ports):
            raise CannotStart(f"Port {port}, which {self.name} needs, is in use.")
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command(),
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C must not stop it out of turn
            )

    def await_ready(self) -> Self:
        assert self.process is not None
        deadline = time.monotonic() + PATIENCE_S
        while not self.is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop(signal.SIGKILL)
                last_words = ["it gave no reason", *self.log.read_text().splitlines()][-1]
                raise CannotStart(f"{self.name} did not start: {last_words} (see {self.log})")
            time.sleep(0.02)
        return self

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        if self.process:
            self.process.send_signal(how)
            self.process.send_signal(signal.SIGCONT)  # it may have been frozen
            self.process.wait(PATIENCE_S)
            self.process = None


def find(program: str) -> str:
    if path := shutil.which(program, path=f"{os.environ.get('PATH', '')}:/usr/sbin"):
        return path
    raise NotInstalled(f"{program} is not installed. On Debian: apt-get install {program}")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return int(spare.getsockname()[1])


def is_taken(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return True
    return False


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
