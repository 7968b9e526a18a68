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
from bots.load import display, notes
from bots.load.children import Child
from bots.load.plan import ARRIVALS_PER_S, Plan, default_processes, share_out
from bots.load.report import make_report
from bots.load.tally import Tally, combined
from bots.together import together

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
        self._children: list[Child] = []
        self._measuring = self._finished = self._broken = False

    @property
    def failed(self) -> bool:
        tally = self._tally()
        return bool(tally.lost or tally.errors)

    async def run(self) -> None:
        self._children = [Child(self._reactor) for _ in self._shares]
        showing = Deferred.fromCoroutine(self._show_progress())
        showing.addErrback(lambda failure: failure.trap(CancelledError))
        try:
            await self._seat_everyone()
            self._measuring = True
            await together(child.obey(notes.Play()) for child in self._children)
            self._finished = True
        except Disconnected:
            self._broken = True
            raise
        finally:
            showing.cancel()

    async def close(self) -> None:
        await together(child.finish() for child in self._children)
        self._tell_what_was_made()
        if self._measuring and not self._broken and not self._progress_as_json:
            self._say(display.describe(self.report()))

    def report(self) -> dict[str, Any]:
        return make_report(self._plan, self._tally(), len(self._shares), not self._finished)

    async def _seat_everyone(self) -> None:
        try:
            await together(
                child.obey(notes.OpenRooms(self._plan, parties))
                for child, parties in zip(self._children, self._shares, strict=True)
            )
            self._tell_what_was_made()
            await together(child.obey(notes.FillRooms(self._codes())) for child in self._children)
            self._tell_what_was_made()
        except Disconnected as failure:
            if (entered := self._tally().entered) in (0, self._plan.everyone):
                raise
            how_far = f"{entered:,} of {self._plan.everyone:,} players had got in."
            raise Disconnected(f"{failure} {how_far}") from None

    def _tell_what_was_made(self) -> None:
        """At every stage, so that a caller can clear up even after a run that was killed."""
        if self._progress_as_json:
            player_ids = [each for child in self._children for each in child.player_ids]
            self._say(
                json.dumps({"room_codes": [*self._codes().values()], "player_ids": player_ids})
            )

    async def _show_progress(self) -> None:
        with display.progress_bar() as draw:
            for turn in count(1):
                await deferLater(self._reactor, PROGRESS_EVERY_S)
                share, text = self._progress()
                if self._progress_as_json:
                    self._say(json.dumps({"progress": round(share, 3), "text": text}))
                elif draw:
                    draw(share, text)
                elif turn % LOGGED_EVERY == 0:
                    self._say(text)

    def _progress(self) -> tuple[float, str]:
        plan, tally = self._plan, self._tally()
        if not self._measuring:
            return 0, f"Players arriving: {tally.entered:,} of {plan.everyone:,}."
        text = f"{tally.seconds:.0f} of {plan.seconds:g} s: moves {tally.moves:,}, "
        text += f"lost {tally.lost:,}, errors {tally.errors:,}"
        if (ack_ms := tally.ack.percentile(99)) is not None:
            text += f", 99% within {ack_ms:,.0f} ms"
        return tally.seconds / plan.seconds, f"{text}."

    def _codes(self) -> dict[int, str]:
        return {room: code for child in self._children for room, code in child.codes.items()}

    def _tally(self) -> Tally:
        return combined(child.tally for child in self._children)
