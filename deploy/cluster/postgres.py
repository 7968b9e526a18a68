"""A private PostgreSQL server in a folder."""

import os
import secrets
import shutil
import signal
import subprocess
import time
from pathlib import Path
from typing import Any, Self

import psycopg
from psycopg import sql

from deploy.cluster.programs import PATIENCE_S, CannotStart, NotInstalled, free_port

USER = "ninefold"
_SYSTEM_USER = "postgres"  # PostgreSQL refuses to run as root


def find_programs() -> Path:
    """Debian keeps them off the PATH, in a folder for each version."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    if found := list(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return max(found, key=lambda initdb: float(initdb.parts[-3])).parent
    raise NotInstalled("PostgreSQL is not installed. On Debian: apt-get install postgresql")


class Postgres:
    """The data outlasts `stop`, and the port stays the same from one start to the next.

    Under root, the user `postgres` is given the folder, and must be able to reach it.
    `durable=False` is for tests: a power cut would then ruin the data.
    """

    def __init__(self, folder: Path, port: int | None = None, *, durable: bool = True) -> None:
        self.folder = folder.absolute()
        self.port = port or free_port()
        self.process: subprocess.Popen[bytes] | None = None
        self._durable = durable
        self._programs = find_programs()
        self._data = self.folder / "data"
        self._log = self.folder / "log"
        self._password_file = self.folder / "password"

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @property
    def password(self) -> str:
        """Without one, every user of this machine could run programs as the server's owner."""
        return self._password_file.read_text()

    def url(self, database: str) -> str:
        return f"postgresql://{USER}:{self.password}@127.0.0.1:{self.port}/{database}"

    def start(self) -> Self:
        """Returns when the server takes connections."""
        if self.process and self.process.poll() is None:
            return self
        if not (self._data / "PG_VERSION").exists():
            self._initialise()
        options = {"listen_addresses": "127.0.0.1", "port": self.port}
        options["unix_socket_directories"] = ""
        if not self._durable:
            options |= {"fsync": "off", "full_page_writes": "off"}
        self.process = self._spawn("postgres", *(f"--{k}={v}" for k, v in options.items()))
        try:
            self._wait_until_ready(self.process)
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self) -> None:
        """Cuts its clients off, and shuts down cleanly."""
        if self.process:
            self.process.send_signal(signal.SIGINT)
            self.process.wait(PATIENCE_S)
            self.process = None

    def create_database(self, name: str, template: str | None = None) -> str:
        """Returns its URL. A database that exists already is left as it is."""
        with self._connect() as server:
            if not server.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).rowcount:
                names = sql.Identifier(name), sql.Identifier(template or "template1")
                server.execute(sql.SQL("CREATE DATABASE {} TEMPLATE {}").format(*names))
        return self.url(name)

    def drop_database(self, name: str) -> None:
        with self._connect() as server:
            server.execute(sql.SQL("DROP DATABASE {} WITH (FORCE)").format(sql.Identifier(name)))

    def _connect(self) -> psycopg.Connection[Any]:
        return psycopg.connect(self.url("postgres"), autocommit=True, connect_timeout=10)

    def _initialise(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._password_file.touch(mode=0o600)
        self._password_file.write_text(secrets.token_hex(16))
        if os.geteuid() == 0:
            for path in (self.folder, self._password_file):
                shutil.chown(path, _SYSTEM_USER)
        initdb = self._spawn(
            "initdb",
            *(f"--username={USER}", f"--pwfile={self._password_file}", "--auth=scram-sha-256"),
            *("--encoding=UTF8", "--locale=C.UTF-8"),
            *([] if self._durable else ["--no-sync"]),
        )
        if initdb.wait():
            raise self._failure()

    def _spawn(self, program: str, *arguments: str) -> subprocess.Popen[bytes]:
        owner: dict[str, Any] = {}
        if os.geteuid() == 0:
            owner = {"user": _SYSTEM_USER, "group": _SYSTEM_USER, "extra_groups": []}
        with self._log.open("ab") as log:
            return subprocess.Popen(
                [self._programs / program, "-D", self._data, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                # Ctrl-C must not stop it before its clients, but a test's must die with the run.
                start_new_session=self._durable,
                **owner,
            )

    def _wait_until_ready(self, process: subprocess.Popen[bytes]) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while process.poll() is None and time.monotonic() < deadline:
            if self._says_ready(process):
                return
            time.sleep(0.02)
        raise self._failure()

    def _says_ready(self, process: subprocess.Popen[bytes]) -> bool:
        """Read as pg_ctl does. Knocking at the port might reach some other server."""
        try:
            lines = (self._data / "postmaster.pid").read_text().splitlines()
        except FileNotFoundError:
            return False
        return len(lines) > 7 and lines[0] == str(process.pid) and lines[7].strip() == "ready"

    def _failure(self) -> CannotStart:
        lines = self._log.read_text(errors="replace").splitlines()
        causes = [line for line in lines if "FATAL:" in line or "error:" in line]
        cause = causes[-1].split(": ", 1)[-1].strip() if causes else "it gave no reason"
        return CannotStart(f"PostgreSQL did not start: {cause}. See {self._log}.")
