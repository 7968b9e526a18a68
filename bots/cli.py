"""`sudoku-bots`: the command line."""

import json
import math
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from typing import Any, NoReturn, Protocol

from twisted.internet.defer import CancelledError, Deferred
from twisted.python.failure import Failure

from bots.client import Disconnected, Refused
from bots.lines import split_url
from bots.play import Play
from bots.skills import SKILLS
from bots.sync.run import Sync
from twisted_server.arguments import whole_number
from twisted_server.wire.settings import MAIN_ROOM, MOST_SEATS

LOCAL_SERVICE = "tcp://127.0.0.1:4000"


class Task(Protocol):
    @property
    def failed(self) -> bool: ...

    async def run(self) -> None: ...

    async def close(self) -> None: ...

    def report(self) -> dict[str, Any]: ...


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See --help.\n")


def main() -> None:
    options = _parser().parse_args()
    options.url = options.url or [LOCAL_SERVICE]

    from twisted.internet import reactor

    task: Task = options.task(reactor, options, lambda text: print(text, flush=True))
    failure = _run(reactor, task)
    if failure and not failure.check(CancelledError):
        if not failure.check(Disconnected, Refused):
            failure.raiseException()
        sys.exit(failure.getErrorMessage())
    if options.json:
        print(json.dumps(task.report()))
    sys.exit(1 if task.failed else 0)


def _run(reactor: Any, task: Task) -> Failure | None:
    """Until the task ends or Ctrl-C is pressed. Either way, its bots say goodbye."""
    failures: list[Failure] = []

    def start() -> None:
        running = Deferred.fromCoroutine(task.run())
        running.addErrback(failures.append)
        stopping = []

        def shut_down() -> Deferred[None]:
            stopping.append(True)
            running.cancel()
            return Deferred.fromCoroutine(task.close())

        reactor.addSystemEventTrigger("before", "shutdown", shut_down)
        running.addCallback(lambda _: stopping or reactor.stop())

    reactor.callWhenRunning(start)
    reactor.run()
    return failures[0] if failures else None


def _parser() -> ArgumentParser:
    shared = _Parser(add_help=False)
    shared.add_argument(
        "--url",
        action="append",
        type=_url,
        help=f"tcp://HOST:PORT or ws://HOST:PORT/ws; may be repeated [{LOCAL_SERVICE}]",
    )
    shared.add_argument("--seed", metavar="S", help="repeats a run's choices")
    shared.add_argument("--json", action="store_true", help="end with a report as one JSON line")

    parser = _Parser(prog="sudoku-bots", description="Bots for a Ninefold server.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    play = commands.add_parser("play", parents=[shared], help="join a room and play its games")
    play.set_defaults(task=Play)
    play.add_argument(
        "--count", type=whole_number(1, MOST_SEATS), default=1, metavar="N", help="[1]"
    )
    play.add_argument("--room", metavar="CODE", help=f"[{MAIN_ROOM}]")
    play.add_argument("--skill", choices=SKILLS, default="expert", help="[expert]")
    play.add_argument(
        "--games", type=whole_number(0, 10**9), metavar="G", help="0 is until Ctrl-C [1]"
    )
    play.add_argument(
        "--invitations", action="store_true", help="wait to be added and invited, until Ctrl-C"
    )

    sync = commands.add_parser("sync", parents=[shared], help="check that screens never disagree")
    sync.set_defaults(task=Sync)
    sync.add_argument("--count", type=whole_number(1, 200), default=4, metavar="N", help="[4]")
    sync.add_argument("--seconds", type=_seconds, default=10, metavar="T", help="[10]")
    sync.add_argument(
        "--mode",
        choices=["race", "coop", "turns", "freeform"],
        default="freeform",
        help="[freeform]",
    )
    sync.add_argument("--chaos", action="store_true", help="drop, stall, hoard locks and repeat")
    return parser


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")


def _url(text: str) -> str:
    try:
        split_url(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
    return text
