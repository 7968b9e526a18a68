"""A bot that plays whatever games its room holds. It knows only what the protocol tells it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, cast

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.threads import deferToThread

from bots.client import Client, Refused
from bots.pusher import Pusher
from bots.skills import Placement, Skill
from twisted_server.puzzles.puzzle import Kind, Puzzle
from twisted_server.wire import messages, requests
from twisted_server.wire.replica import GameReplica

RETRY_S = 0.2

RunInThread = Callable[[Callable[[], Any]], Awaitable[Any]]


class Bot:
    def __init__(
        self, client: Client, skill: Skill, rng: Random, run_in_thread: RunInThread = deferToThread
    ) -> None:
        self.client = client
        self.moves = 0
        self._view = client.view
        self._skill = skill
        self._rng = rng
        self._run_in_thread = run_in_thread  # for the solver, which would block the reactor
        self._ran_out_at: int | None = None  # a deadline that the server has held this bot to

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
        playing = Deferred.fromCoroutine(self.play(game))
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

    async def play(self, game: GameReplica) -> None:
        """Make moves until this is cancelled, at the game's end."""
        if not game.sudokus:
            await Pusher(self.client, self._rng, self._push_pause_s, self._count_move).play(game)
            return
        plans = [await self._plan(sudoku) for sudoku in game.sudokus]
        while True:
            await self.client.until(lambda: self._may_move(game) and _remaining(game, plans))
            # On a shared grid, look a little ahead, or all would reach for the same cell.
            choices = 1 if game.has_private_grids else 4
            sudoku, placement = self._rng.choice(_remaining(game, plans, choices))
            await self._place(game, sudoku, placement)

    def _may_move(self, game: GameReplica) -> bool:
        """Only a game with turns has `turn` messages. Others may have more time than this bot."""
        if game.ends_at and game.ends_at == self._ran_out_at:
            return False
        return game.turn is None or game.turn.player_id == self._view.player_id

    async def _plan(self, sudoku: messages.Sudoku) -> list[Placement]:
        puzzle = Puzzle(cast(Kind, sudoku.kind), sudoku.givens, sudoku.regions, sudoku.rules)
        plan: list[Placement] = await self._run_in_thread(lambda: self._skill.plan(puzzle))
        return plan

    async def _place(self, game: GameReplica, sudoku: int, placement: Placement) -> None:
        client, (cell, digit, effort) = self.client, placement
        pause_s = self._skill.think_s(effort, self._rng)
        if game.turn and game.turn.ends_at:
            pause_s = min(pause_s, (game.turn.ends_at - client.server_time) / 2000)
        if pause_s > 0 and not game.has_private_grids:
            with suppress(Refused):
                await client.request(requests.Cursor(cell, sudoku))
        await client.sleep(max(0, pause_s, ((game.locked_until or 0) - client.server_time) / 1000))
        seen, ends_at = game.grids[sudoku][cell], game.ends_at
        if seen == digit:
            return  # someone else was quicker
        if self._skill.makes_mistake(self._rng):
            size = game.sudokus[sudoku].size
            digit = (digit + self._rng.randrange(size - 1)) % size + 1
        try:
            await client.request(requests.ChangeCell(cell, digit, sudoku, expect=seen))
            self._count_move()
        except Refused as refusal:
            if refusal.code == "not_running":
                self._ran_out_at = ends_at
            await client.sleep(0 if refusal.code == "out_of_sync" else RETRY_S)

    def _push_pause_s(self) -> float:
        return self._skill.think_s(0.25, self._rng)

    def _count_move(self) -> None:
        self.moves += 1


def _remaining(
    game: GameReplica, plans: list[list[Placement]], most: int = 1
) -> list[tuple[int, Placement]]:
    """The next placements that the grids lack, each with its sudoku."""
    lacking = (
        (sudoku, placement)
        for sudoku, plan in enumerate(plans)
        for placement in plan
        if game.grids[sudoku][placement.cell] != placement.digit
    )
    return list(islice(lacking, most))
