"""`sudoku-bots sync --chaos` through HAProxy, while each part of a cluster fails in turn."""

import json
import re
import signal
import subprocess
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote

from deploy.cluster.postgres import Postgres
from deploy.cluster.programs import free_port
from deploy.cluster.whole import Cluster
from tests.support.cluster import owner_of, query
from tests.support.service import BIN, clean_environment, wait_for
from twisted_server.games import events, stored

# The database's own record of who wrote each entry, and in which epoch.
WITNESS = """
CREATE TABLE witness (room_id bigint, position bigint, writer text, epoch bigint);
CREATE FUNCTION witness() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO witness SELECT NEW.room_id, NEW.position, current_setting('application_name'), epoch
    FROM store_lease WHERE room_id = NEW.room_id;
    RETURN NULL;
END $$;
CREATE TRIGGER witness AFTER INSERT ON store_journalentry FOR EACH ROW EXECUTE FUNCTION witness();
"""


class Chaos:
    def __init__(self, postgres, database_url, folder, **environment):
        self._postgres, self._database_url = postgres, database_url
        environment = clean_environment() | {"DATABASE_URL": database_url} | environment
        self._cluster = Cluster(folder, environment, free_port(), free_port())
        for node in self._cluster.nodes:
            named = f"{database_url}?application_name={quote(node.name)}"
            node.environment = node.environment | {"DATABASE_URL": named}
        self.take_overs_s = {}

    def run(self, modes, rounds, calm_s):
        """Returns the bots' report for each mode. The faults go by the first one's room."""
        with self._cluster as cluster, ExitStack() as stack:
            query(self._database_url, WITNESS)
            runs = {mode: stack.enter_context(self._contend(mode)) for mode in modes}
            stack.callback(lambda: [run.kill() for run in runs.values()])
            self._codes = [
                re.search(r"room (\w+)", run.stdout.readline())[1] for run in runs.values()
            ]
            for fault in [
                self.kill,
                self.freeze,
                self.restart_redis,
                self.restart_postgresql,
            ] * rounds:
                time.sleep(calm_s)
                self._await_moves()
                fault()
            self._await_moves()
            time.sleep(calm_s)
            reports = {mode: self._finish(run) for mode, run in runs.items()}
            self._check_journal()
        for node in cluster.nodes:
            assert "Traceback" not in node.log.read_text(), node.log.read_text()
        return reports

    def kill(self):
        (owner := self._owner()).stop(signal.SIGKILL)
        self._await_take_over(owner, "An owner is killed")
        self._await_moves()
        owner.start()

    def freeze(self):
        (owner := self._owner()).process.send_signal(signal.SIGSTOP)
        self._await_take_over(owner, "An owner is frozen")
        time.sleep(1)  # for the new owner to write, while moves queue up for the old
        owner.process.send_signal(signal.SIGCONT)

    def restart_redis(self):
        seen = {node: len(node.log.read_text()) for node in self._cluster.nodes}
        self._cluster.redis.stop(signal.SIGKILL)
        time.sleep(1)
        self._cluster.redis.start()
        for node in self._cluster.nodes:
            wait_for(lambda: "resyncs" in node.log.read_text()[seen[node] :], "a resync")  # noqa: B023

    def restart_postgresql(self):
        self._postgres.stop()
        time.sleep(1)
        self._postgres.start()

    def _contend(self, mode):
        proxy = self._cluster.proxy
        command = [BIN / "sudoku-bots", "sync", "--chaos", "--json", "--mode", mode]
        command += ["--count", "12", "--seconds", "86400"]
        command += ["--url", f"tcp://127.0.0.1:{proxy.tcp_port}"]
        command += ["--url", f"ws://127.0.0.1:{proxy.http_port}/ws"]
        return subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )

    def _finish(self, run):
        assert run.poll() is None, run.stdout.read()
        run.send_signal(signal.SIGINT)
        said = run.communicate(timeout=60)[0]
        return json.loads(next(line for line in said.splitlines() if line.startswith("{")))

    def _owner(self):
        return owner_of(self._database_url, self._codes[0], self._cluster.nodes)

    def _await_take_over(self, owner, fault):
        began = time.monotonic()
        wait_for(lambda: self._owner() not in (owner, None), "a take-over")
        self.take_overs_s.setdefault(fault, []).append(time.monotonic() - began)

    def _await_moves(self):
        def moves(code):
            sql = (
                "SELECT count(*) FROM store_journalentry JOIN rooms_room room ON room.id = room_id "
                "WHERE code = %s AND events LIKE '%%wrote%%'"
            )
            return query(self._database_url, sql, code)

        for code in self._codes:
            before = moves(code)
            wait_for(lambda: moves(code) > before, f"a move in {code}")  # noqa: B023

    def _check_journal(self):
        """Each room has one unbroken history, with one writer an epoch, and no move twice."""
        rows = query(
            self._database_url,
            "SELECT room_id, position, events, writer, epoch FROM store_journalentry "
            "JOIN witness USING (room_id, position) ORDER BY room_id, position",
        )
        positions, epochs, matches, writers, moves = Counter(), Counter(), Counter(), {}, set()
        for room_id, position, text, writer, epoch in rows:
            happened = stored.load_events(stored.FORMAT, text)
            positions[room_id] += len(happened)
            assert position == positions[room_id]
            assert epoch >= epochs[room_id]
            assert writers.setdefault((room_id, epoch), writer) == writer
            epochs[room_id] = epoch
            for event in happened:
                matches[room_id] += isinstance(event, events.CountdownBegan)
                if isinstance(event, events.Wrote | events.Erred):
                    move = room_id, matches[room_id], event.player_id, event.seq
                    assert move not in moves
                    moves.add(move)
        self.moves_stored, self.writers = len(moves), set(writers.values())


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tests.cluster.chaos", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="of the four faults [5]")
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o711)
        with Postgres(folder / "postgres") as postgres:
            chaos = Chaos(postgres, postgres.create_database("chaos"), folder)
            reports = chaos.run(["freeform", "coop", "turns", "race"], rounds, calm_s=5)
    for mode, report in reports.items():
        print(mode, json.dumps(report))
    for fault, times in chaos.take_overs_s.items():
        print(f"{fault}: another node has its room after {min(times):.1f} to {max(times):.1f} s")
    print(f"{chaos.moves_stored:,} moves are stored, each once, and each epoch had one writer.")
    raise SystemExit(any(report["desyncs"] for report in reports.values()))
