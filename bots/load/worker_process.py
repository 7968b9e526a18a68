"""The handle by which `run` starts a worker, gives it commands and reads its tally."""

import os
import sys
from pathlib import Path
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.protocol import ProcessProtocol
from twisted.python.failure import Failure

from bots.client import Disconnected
from bots.connection import LONGEST_MESSAGE
from bots.load import ipc
from bots.load.tally import Tally
from twisted_server.translation import gettext as _
from twisted_server.wire.codec import encode
from twisted_server.wire.framing import LineSplitter


class WorkerProcess(ProcessProtocol):
    transport: Any

    def __init__(self, reactor: Any) -> None:
        self.tally = Tally()
        self.codes: dict[int, str] = {}
        self.player_ids: list[int] = []
        self._ended = Deferred[None]()
        self._answer: Deferred[None] | None = None
        self._lines = LineSplitter(LONGEST_MESSAGE)
        self._last_error = ""
        # So that a plain checkout finds itself, while a relative SSL_CERT_FILE stays right.
        folders = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, folders))}
        arguments = [sys.executable, "-P", "-m", "bots.load"]
        reactor.spawnProcess(self, arguments[0], arguments, environment)

    async def run(self, command: ipc.Command) -> None:
        if self._ended.called:
            raise self._exit_error()
        self._answer = Deferred()
        self.transport.write(encode(command) + b"\n")
        await self._answer

    async def finish(self) -> None:
        """The worker stops moving, waits for its answers, ends its rooms and exits."""
        self.transport.closeStdin()
        await self._ended

    def outReceived(self, data: bytes) -> None:
        for line in self._lines.feed(data):
            status = ipc.decode_status(line)
            self.tally = status.tally
            if isinstance(status, ipc.Done):
                self.codes, self.player_ids = status.codes, status.player_ids
                self._settle(Failure(Disconnected(status.failure)) if status.failure else None)

    def errReceived(self, data: bytes) -> None:
        if lines := data.decode(errors="replace").strip().splitlines():
            self._last_error = lines[-1]

    def processEnded(self, reason: Failure) -> None:
        self._settle(Failure(self._exit_error()))
        self._ended.callback(None)

    def _settle(self, outcome: Any) -> None:
        answer, self._answer = self._answer, None
        if answer and not answer.called:  # Ctrl-C cancels it
            answer.callback(outcome)

    def _exit_error(self) -> Disconnected:
        text = _("A process of the load has died. %(error)s") % {"error": self._last_error}
        return Disconnected(text.strip())
