"""PostgreSQL, Redis, two nodes and HAProxy on loopback. Ctrl-C stops them all."""

import os
import shlex
import signal
import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from deploy.cluster.postgres import Postgres
from deploy.cluster.programs import CannotStart, Program, is_taken
from deploy.cluster.whole import Cluster

Parts = dict[str, Program | Postgres]

RESTART_AFTER_S = 10  # long enough to watch the other node take over
_SHARED = ("DATABASE_URL", "REDIS_URL", "SUDOKU_DATA", "SUDOKU_PUBLIC_URL")
_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def main() -> None:
    parser = ArgumentParser(prog="python -m deploy.cluster", description=__doc__)
    parser.add_argument("--folder", type=Path, default=".cluster", help="data and logs [.cluster]")
    parser.add_argument("--tcp", type=port, default=4000, metavar="PORT", help="[4000]")
    parser.add_argument("--http", type=port, default=8000, metavar="PORT", help="[8000]")
    options = parser.parse_args()
    for each in _STOPS:
        signal.signal(each, _stop)
    try:
        _run(options, options.folder.absolute())
    except (CannotStart, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("Stopped.")


def port(text: str) -> int:
    if not 0 < int(text) < 2**16:
        raise ValueError
    return int(text)


def _run(options: Namespace, folder: Path) -> None:
    for option in ("tcp", "http"):
        if is_taken(number := vars(options)[option]):
            raise CannotStart(f"Port {number} is in use. Choose another with --{option}.")
    print("Starting PostgreSQL, Redis, two nodes and HAProxy ...", flush=True)
    folder.mkdir(parents=True, exist_ok=True)
    with Postgres(folder / "postgres") as postgres:
        environment = os.environ | {"DATABASE_URL": postgres.create_database("ninefold")}
        cluster = Cluster(folder, environment, options.tcp, options.http)
        for node in cluster.nodes:
            node.log.touch(mode=0o600)
            node.log.write_text("")
        with cluster:
            servers: Parts = {"PostgreSQL": postgres, "Redis": cluster.redis}
            parts: Parts = {node.name: node for node in cluster.nodes} | servers
            _greet(cluster, parts, folder)
            _keep_running(parts)


def _greet(cluster: Cluster, parts: Parts, folder: Path) -> None:
    variables = folder / "env"
    variables.touch(mode=0o600)
    exports = (f"export {name}={shlex.quote(cluster.environment[name])}\n" for name in _SHARED)
    variables.write_text("".join(exports))
    url = cluster.environment["SUDOKU_PUBLIC_URL"]
    print(f"The cluster is ready.\n  Game:     {url}/\n  Admin:    {url}/admin/")
    print(f"  TCP:      tcp://localhost:{cluster.proxy.tcp_port}")
    for node in cluster.nodes:
        for line in node.log.read_text().splitlines():
            if line.startswith(("  User:", "  Password:")):
                print(line)
    pids = (f"{name} is {part.process.pid}" for name, part in parts.items() if part.process)
    print(f"  Logs:     {folder}\nOf the processes, {', '.join(pids)}.")
    print(f"For sudoku-manage, first run: . {shlex.quote(str(variables))}", flush=True)


def _keep_running(parts: Parts) -> None:
    while True:
        time.sleep(0.5)
        for name, part in reversed(parts.items()):  # a node cannot start without the servers
            if part.process is None or part.process.poll() is not None:
                print(f"{name} has ended. It is back in {RESTART_AFTER_S} s.", flush=True)
                time.sleep(RESTART_AFTER_S)
                try:
                    process = part.start().process
                except CannotStart as error:
                    print(error, flush=True)
                else:
                    print(f"{name} is back, as process {process and process.pid}.", flush=True)


def _stop(number: int, frame: object) -> None:
    for each in _STOPS:  # a second Ctrl-C would leave servers behind
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt


if __name__ == "__main__":
    main()
