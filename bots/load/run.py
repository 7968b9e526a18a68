"""The command: it leads its workers through the stages together, and adds up what they count."""

import json
import secrets
from argparse import Namespace
from collections.abc import Callable
from itertools import count
from typing import Any

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.task import deferLater

from bots.client import Disconnected
from bots.concurrency import run_concurrently
from bots.load import display, ipc
from bots.load.plan import ARRIVALS_PER_S, Plan, default_processes, share_out
from bots.load.report import make_report
from bots.load.tally import Tally, combined
from bots.load.worker_process import WorkerProcess
from twisted_server.translation import gettext as _
from twisted_server.translation import in_language

PROGRESS_EVERY_S = 0.5
LOGGED_EVERY = 20  # of those, when there is no terminal


class Load:
    def __init__(self, reactor: Any, options: Namespace, say: Callable[[str], None]) -> None:
        self._reactor = reactor
        self._say = say
        self._progress_as_json = options.progress
        everyone = options.rooms * options.players
        self._plan = Plan(
            urls=options.url,
            rooms=options.rooms,
            players=options.players,
            rate=options.rate,
            seconds=options.seconds,
            ramp=everyone / ARRIVALS_PER_S if options.ramp is None else options.ramp,
            patience=options.patience,
            seed=secrets.token_hex(4) if options.seed is None else options.seed,
        )
        self._shares = share_out(self._plan, options.processes or default_processes(self._plan))
        self._workers: list[WorkerProcess] = []
        self._measuring = self._finished = self._broken = False

    @property
    def failed(self) -> bool:
        tally = self._tally()
        return bool(tally.lost or tally.errors)

    async def run(self) -> None:
        self._workers = [WorkerProcess(self._reactor) for _ in self._shares]
        showing = Deferred.fromCoroutine(self._show_progress())
        showing.addErrback(lambda failure: failure.trap(CancelledError))
        try:
            await self._seat_everyone()
            self._measuring = True
            await run_concurrently(worker.run(ipc.Play()) for worker in self._workers)
            self._finished = True
        except Disconnected:
            self._broken = True
            raise
        finally:
            showing.cancel()

    async def close(self) -> None:
        await run_concurrently(worker.finish() for worker in self._workers)
        self._print_created()
        if self._measuring and not self._broken and not self._progress_as_json:
            self._say(display.describe(self.report()))

    def report(self) -> dict[str, Any]:
        return make_report(self._plan, self._tally(), len(self._shares), not self._finished)

    async def _seat_everyone(self) -> None:
        try:
            await run_concurrently(
                worker.run(ipc.OpenRooms(self._plan, seat_ranges))
                for worker, seat_ranges in zip(self._workers, self._shares, strict=True)
            )
            self._print_created()
            await run_concurrently(
                worker.run(ipc.FillRooms(self._codes())) for worker in self._workers
            )
            self._print_created()
        except Disconnected as failure:
            if (entered := self._tally().entered) in (0, self._plan.everyone):
                raise
            how_far = _("%(entered)s of %(everyone)s players had got in.") % {
                "entered": f"{entered:,}",
                "everyone": f"{self._plan.everyone:,}",
            }
            raise Disconnected(f"{failure} {how_far}") from None

    def _print_created(self) -> None:
        """At every stage, so that a caller can clear up even after a run that was killed."""
        if self._progress_as_json:
            player_ids = [each for worker in self._workers for each in worker.player_ids]
            self._say(
                json.dumps({"room_codes": [*self._codes().values()], "player_ids": player_ids})
            )

    async def _show_progress(self) -> None:
        with display.progress_bar() as draw:
            for turn in count(1):
                await deferLater(self._reactor, PROGRESS_EVERY_S)
                if self._progress_as_json:
                    with in_language("en"):  # JSON is for programs
                        share, text = self._progress()
                    self._say(json.dumps({"progress": round(share, 3), "text": text}))
                elif draw:
                    draw(*self._progress())
                elif turn % LOGGED_EVERY == 0:
                    self._say(self._progress()[1])

    def _progress(self) -> tuple[float, str]:
        plan, tally = self._plan, self._tally()
        if not self._measuring:
            return 0, _("Players arriving: %(entered)s of %(everyone)s.") % {
                "entered": f"{tally.entered:,}",
                "everyone": f"{plan.everyone:,}",
            }
        if (ack_ms := tally.ack.percentile(99)) is None:
            text = _(
                "%(done).0f of %(seconds)g s: moves %(moves)s, lost %(lost)s, errors %(errors)s."
            )
        else:
            text = _(
                "%(done).0f of %(seconds)g s: moves %(moves)s, lost %(lost)s, errors %(errors)s, "
                "99%% within %(ms)s ms."
            )
        return tally.seconds / plan.seconds, text % {
            "done": tally.seconds,
            "seconds": plan.seconds,
            "moves": f"{tally.moves:,}",
            "lost": f"{tally.lost:,}",
            "errors": f"{tally.errors:,}",
            "ms": f"{ack_ms or 0:,.0f}",
        }

    def _codes(self) -> dict[int, str]:
        return {room: code for worker in self._workers for room, code in worker.codes.items()}

    def _tally(self) -> Tally:
        return combined(worker.tally for worker in self._workers)
