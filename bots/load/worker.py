"""One process of the load, led over its standard input."""

import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import Any, BinaryIO

from twisted.internet.defer import DeferredQueue
from twisted.internet.task import LoopingCall, react

from bots.client import Disconnected
from bots.load import ipc
from bots.load.player_pool import PlayerPool
from twisted_server.process import allow_many_sockets
from twisted_server.wire.codec import encode

PROGRESS_EVERY_S = 0.5
OTHER_FILES = 100


async def work(reactor: Any, first: ipc.OpenRooms, pipe: BinaryIO) -> None:
    allow_many_sockets(sum(seats.size for seats in first.seat_ranges) + OTHER_FILES)
    pool = PlayerPool(reactor, first.plan, first.seat_ranges)
    commands = DeferredQueue[ipc.Command | None]()

    def read_commands() -> None:
        for line in pipe:
            reactor.callFromThread(commands.put, ipc.decode_command(line))
        reactor.callFromThread(pool.stop)
        reactor.callFromThread(commands.put, None)

    threading.Thread(target=read_commands, daemon=True).start()
    LoopingCall(lambda: _send(ipc.Progress(pool.tally))).start(PROGRESS_EVERY_S)
    command: ipc.Command | None = first
    while command is not None:
        failure = None
        try:
            await _run(pool, command)
        except Disconnected as error:
            failure = str(error)
        _send(ipc.Done(pool.tally, pool.codes, pool.player_ids, failure))
        command = await commands.get()
    await pool.leave()


async def _run(pool: PlayerPool, command: ipc.Command) -> None:
    match command:
        case ipc.OpenRooms():
            await pool.open_rooms()
        case ipc.FillRooms():
            await pool.fill_rooms(command.codes)
            gc.freeze()  # or a full collection would make moves late
        case ipc.Play():
            await pool.play()


def _send(status: ipc.Status) -> None:
    with suppress(OSError):  # the parent was killed, and the rooms are still to be ended
        sys.stdout.buffer.write(encode(status) + b"\n")
        sys.stdout.buffer.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    # Python aborts at exit if a thread is waiting on `sys.stdin`, which would hide why it exited.
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    if line := pipe.readline():
        react(work, [ipc.decode_command(line), pipe])
