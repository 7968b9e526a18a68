"""A bot that plays whatever games its room holds. It knows only what the protocol tells it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random
from typing import Any, cast

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.threads import deferToThread

from bots.client import Client, Refused
from bots.skills import Placement, Skill
from twisted_server.puzzles.puzzle import Kind, Puzzle
from twisted_server.wire import messages, requests
from twisted_server.wire.replica import GameReplica

RETRY_S = 0.2

Aside = Callable[[Callable[[], Any]], Awaitable[Any]]


class Bot:
    def __init__(
        self, client: Client, skill: Skill, rng: Random, aside: Aside = deferToThread
    ) -> None:
        self.client = client
        self.moves = 0
        self._view = client.view
        self._skill = skill
        self._rng = rng
        self._aside = aside  # runs the solver, away from the reactor

    async def play_game(self) -> messages.EndGame | None:
        """Wait for a game and play it out. None if the bot only watched, or missed its end."""
        client, view = self.client, self._view
        if view.me and view.me.seat is None:
            await self._find_seat()
        await client.until(lambda: view.game and view.game.grids and view.me)
        game = view.game
        assert game is not None
        if view.me is None or view.me.seat is None:
            await client.until(lambda: view.game is not game)
            return None
        playing = Deferred.fromCoroutine(self._play(game))
        try:
            await client.until(lambda: view.game is not game or playing.called)
        finally:
            playing.cancel()
            with suppress(CancelledError):
                await playing
        await client.until(lambda: view.game is not game)
        return view.results.pop(game.match_id, None)

    async def _find_seat(self) -> None:
        if self._view.room:
            with suppress(Refused):
                await self.client.request(requests.JoinRoom(self._view.room.code, spectate=False))

    async def _play(self, game: GameReplica) -> None:
        puzzles = [Puzzle(cast(Kind, s.kind), s.givens, s.regions) for s in game.sudokus]
        for sudoku, puzzle in enumerate(puzzles):
            for placement in await self._plan(puzzle):
                while game.grids[sudoku][placement.cell] != placement.digit:
                    await self._place(game, sudoku, placement)

    async def _plan(self, puzzle: Puzzle) -> list[Placement]:
        plan: list[Placement] = await self._aside(lambda: self._skill.plan(puzzle))
        return plan

    async def _place(self, game: GameReplica, sudoku: int, placement: Placement) -> None:
        penalty_s = ((game.locked_until or 0) - self.client.server_time) / 1000
        await self.client.sleep(max(0, penalty_s, self._skill.think_s(placement.effort, self._rng)))
        digit, size = placement.digit, game.sudokus[sudoku].size
        if self._skill.slips(self._rng):
            digit = (digit + self._rng.randrange(size - 1)) % size + 1
        try:
            await self.client.request(requests.ChangeCell(placement.cell, digit, sudoku))
            self.moves += 1
        except Refused:
            await self.client.sleep(RETRY_S)
