"""Starting a stress test, and the process that watches over it."""

import json
import signal
import subprocess
import sys
from tempfile import TemporaryFile
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from adminsite.common.background import heartbeat, start_command
from adminsite.stress.clearing import clear_away
from adminsite.stress.models import INTERRUPTED, StressTest
from adminsite.stress.target import own_urls

Status = StressTest.Status


def start(test: StressTest) -> bool:
    """False if another is under way."""
    running = StressTest.objects.filter(status=Status.RUNNING)
    for other in running:
        if other.interrupted:
            running.filter(pk=other.pk).update(status=Status.FAILED, summary=INTERRUPTED)
    try:
        with transaction.atomic():
            test.save()
    except IntegrityError:
        return False
    start_command("run_stress_test", test)
    return True


class StressTestRunner:
    """Runs `sudoku-bots load`, and copies what it says into the test's row."""

    def __init__(self, test: StressTest) -> None:
        self._test = test
        self._row = StressTest.objects.filter(pk=test.pk)
        self._running = self._row.filter(status=Status.RUNNING)
        self._load: subprocess.Popen[str] | None = None
        self._pending_columns: dict[str, Any] = {}  # saved by the next heartbeat
        self._report: dict[str, Any] | None = None
        self._stopped = False

    def run(self) -> None:
        with heartbeat(self._beat):
            last_error = self._run_load()
            self._pending_columns = self._pending_columns | {
                "summary": gettext_noop("Clearing its rooms and players away.")
            }
            try:
                self._row.update(report=self._report, **self._pending_columns)
                self._pending_columns = {}
                clear_away()
            finally:
                self._finish(last_error)

    def _run_load(self) -> str:
        """Returns the last line of its errors, which explains a run that gave no report."""
        test = self._test
        command = [sys.executable, "-m", "bots", "load", "--progress", "--json"]
        command.append("--until-end-of-input")  # on Windows, a signal would kill it unheard
        command += (f"--url={url}" for url in own_urls()[test.transport])
        command += (
            f"--{name}={getattr(test, name)}" for name in ("rooms", "players", "rate", "seconds")
        )
        with TemporaryFile("w+", encoding="utf-8", errors="replace") as errors:
            with subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            ) as self._load:
                # Ctrl-C at the service's terminal reaches the load too, which then reports.
                signal.signal(signal.SIGINT, signal.SIG_IGN)
                for line in self._load.stdout or ():
                    self._read_message(json.loads(line))
            errors.seek(0)
            return errors.read().strip().rpartition("\n")[2]

    def _read_message(self, message: dict[str, Any]) -> None:
        if "verdict" in message:
            self._report = message
        elif "progress" in message:
            self._pending_columns = self._pending_columns | {
                "progress": message["progress"],
                "summary": message["text"],
            }
        else:
            self._pending_columns = self._pending_columns | message

    def _beat(self) -> None:
        self._running.update(heard_at=timezone.now(), **self._pending_columns)
        is_wanted = self._running.filter(stop_asked=False).exists()
        if self._load and self._load.stdin and not is_wanted:
            self._stopped = True
            self._load.stdin.close()

    def _finish(self, last_error: str) -> None:
        if self._report and self._report["moves"]:
            status, summary = Status.DONE, self._report["verdict"]
            if self._report["stopped"]:
                summary = _("Stopped after {seconds} s. {verdict}").format(
                    seconds=round(self._report["seconds"]), verdict=summary
                )
        elif self._stopped:
            status, summary = Status.DONE, gettext_noop("Stopped before anything was measured.")
        elif self._report:
            status, summary = Status.DONE, self._report["verdict"]
        else:
            status, summary = Status.FAILED, last_error or INTERRUPTED
        self._row.update(status=status, summary=summary)
