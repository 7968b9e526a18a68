"""`python -m bots.load.worker`: one process of the load, which obeys its standard input."""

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
from bots.load import notes
from bots.load.crowd import Crowd
from twisted_server.process import allow_many_sockets
from twisted_server.wire.codec import encode

PROGRESS_EVERY_S = 0.5
OTHER_FILES = 100


async def work(reactor: Any, first: notes.OpenRooms, pipe: BinaryIO) -> None:
    allow_many_sockets(sum(party.size for party in first.parties) + OTHER_FILES)
    crowd = Crowd(reactor, first.plan, first.parties)
    orders = DeferredQueue[notes.Order | None]()

    def read_orders() -> None:
        for line in pipe:
            reactor.callFromThread(orders.put, notes.decode_order(line))
        reactor.callFromThread(crowd.stop)
        reactor.callFromThread(orders.put, None)

    threading.Thread(target=read_orders, daemon=True).start()
    LoopingCall(lambda: _tell(notes.Progress(crowd.tally))).start(PROGRESS_EVERY_S)
    order: notes.Order | None = first
    while order is not None:
        failure = None
        try:
            await _obey(crowd, order)
        except Disconnected as error:
            failure = str(error)
        _tell(notes.Done(crowd.tally, crowd.codes, crowd.player_ids, failure))
        order = await orders.get()
    await crowd.leave()


async def _obey(crowd: Crowd, order: notes.Order) -> None:
    match order:
        case notes.OpenRooms():
            await crowd.open_rooms()
        case notes.FillRooms():
            await crowd.fill_rooms(order.codes)
            gc.freeze()  # or a full collection would make moves late
        case notes.Play():
            await crowd.play()


def _tell(news: notes.News) -> None:
    with suppress(OSError):  # the command was killed, and the rooms are still to be ended
        sys.stdout.buffer.write(encode(news) + b"\n")
        sys.stdout.buffer.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to handle
    # Python aborts at exit if a thread is waiting on `sys.stdin`, which would hide why it exited.
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    if line := pipe.readline():
        react(work, [notes.decode_order(line), pipe])


if __name__ == "__main__":
    main()
