"""The process in which a server runs the bots that masters add. It talks over its standard pipes.

`twisted_server/net/bot_process.py` describes the lines.
"""

import os
import signal
import sys
from contextlib import suppress
from random import Random
from typing import Any

from twisted.internet import protocol
from twisted.internet.defer import Deferred
from twisted.internet.stdio import StandardIO
from twisted.python.failure import Failure

from bots.bot import Bot
from bots.client import Client, Disconnected
from bots.connection import LONGEST_MESSAGE
from bots.skills import SKILLS
from twisted_server.wire.framing import LineSplitter


class BotHost(protocol.Protocol):
    transport: Any

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._lines = LineSplitter(LONGEST_MESSAGE)
        self._clients: dict[bytes, Client] = {}

    def dataReceived(self, data: bytes) -> None:
        for line in self._lines.feed(data):
            number, _, payload = line.partition(b" ")
            if payload.startswith(b"+"):
                self._open(number, payload[1:].decode())
            elif payload == b"-":
                if client := self._clients.pop(number, None):
                    client.lost()
            elif client := self._clients.get(number):
                client.received(payload)

    def connectionLost(self, reason: Failure = protocol.connectionDone) -> None:
        os._exit(0)  # without waiting for a solver's thread

    def _open(self, number: bytes, skill: str) -> None:
        client = self._clients[number] = Client(self._reactor, patience_s=0)
        client.adopt(_Channel(self.transport, number))
        Deferred.fromCoroutine(_play_on(Bot(client, SKILLS[skill], Random())))


class _Channel:
    def __init__(self, pipe: Any, number: bytes) -> None:
        self._pipe = pipe
        self._number = number

    def send(self, payload: bytes) -> None:
        self._pipe.write(b"%s %s\n" % (self._number, payload))

    def hang_up(self) -> None:
        self.send(b"-")


async def _play_on(bot: Bot) -> None:
    with suppress(Disconnected):
        while True:
            await bot.play_game()


def main() -> None:
    from twisted.internet import reactor

    running: Any = reactor
    if sys.platform != "win32":
        os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the service's to handle
    StandardIO(BotHost(reactor))
    running.run(installSignalHandlers=False)


if __name__ == "__main__":
    main()
