import secrets
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from itertools import cycle
from random import Random
from typing import Any

from bots.concurrency import run_concurrently
from bots.connection import dialler
from bots.sync.checker import SyncChecker
from bots.sync.sync_bot import SyncBot
from twisted_server.translation import gettext as _
from twisted_server.wire import requests
from twisted_server.wire.names import bot_name

DIFFERENCES_SHOWN = 10
PROGRESS_EVERY_S = 10


class Sync:
    def __init__(self, reactor: Any, options: Namespace, say: Callable[[str], None]) -> None:
        self.room = ""
        self._reactor = reactor
        self._options = options
        self._say = say
        self._seed = secrets.token_hex(4) if options.seed is None else options.seed
        self._checker = SyncChecker(self._show_difference)
        dials = cycle(dialler(reactor, url) if isinstance(url, str) else url for url in options.url)
        self.bots = [
            SyncBot(
                reactor,
                next(dials),
                bot_name(n),
                self._checker,
                Random(f"{self._seed} {n}"),
                options.chaos,
            )
            for n in range(options.count)
        ]

    @property
    def failed(self) -> bool:
        return self._checker.desyncs > 0

    async def run(self) -> None:
        await self._enter_a_room()
        started = self._reactor.seconds()
        self._say(
            _("Contending in room %(room)s, with seed %(seed)s.")
            % {"room": self.room, "seed": self._seed}
        )

        def goes_on() -> bool:
            return not self.failed and self._reactor.seconds() < started + self._options.seconds

        await run_concurrently(
            [*(bot.contend(goes_on) for bot in self.bots), self._show_progress(goes_on)]
        )
        await run_concurrently(bot.check_caught_up() for bot in self.bots)
        self._say(_("In all: %(figures)s") % {"figures": self._summary()})

    async def close(self) -> None:
        await run_concurrently(bot.client.close() for bot in self.bots)

    def report(self) -> dict[str, Any]:
        tally = sum((bot.tally for bot in self.bots), Counter[str]())
        return {
            "moves": tally.pop("moves", 0),
            "checks": self._checker.checks,
            "desyncs": self._checker.desyncs,
            "lock_conflicts": tally["locked"],
            "reconnects": sum(bot.client.reconnects for bot in self.bots),
            "refusals": dict(sorted(tally.items())),
            "seed": self._seed,
        }

    async def _enter_a_room(self) -> None:
        creator, *others = self.bots
        settings = {"seats": len(self.bots), "duration_s": None}
        settings |= {"countdown_s": 0, "penalty_s": 0, "turn_s": 2}
        await creator.client.login(creator.name, room=None, bot=True)
        await creator.client.request(requests.CreateRoom(self._options.mode, settings))
        assert creator.client.view.room is not None
        self.room = creator.client.view.room.code
        await run_concurrently(
            bot.client.login(bot.name, room=self.room, bot=True) for bot in others
        )

    async def _show_progress(self, goes_on: Callable[[], bool]) -> None:
        seconds = 0
        while goes_on():
            await self.bots[0].client.sleep(1)
            if (seconds := seconds + 1) % PROGRESS_EVERY_S == 0 and goes_on():
                self._say(
                    _("After %(seconds)d s: %(figures)s")
                    % {"seconds": seconds, "figures": self._summary()}
                )

    def _summary(self) -> str:
        counts = {name: f"{n:,}" for name, n in self.report().items() if isinstance(n, int)}
        text = _(
            "moves %(moves)s, checks %(checks)s, lock conflicts %(lock_conflicts)s, "
            "reconnects %(reconnects)s, differences %(desyncs)s."
        )
        return text % counts

    def _show_difference(self, text: str) -> None:
        if self._checker.desyncs <= DIFFERENCES_SHOWN:
            self._say(
                _("Difference with seed %(seed)s, %(difference)s.")
                % {"seed": self._seed, "difference": text}
            )
