"""One bot of a sync run: what it does to the grid, and under chaos to its own connection."""

from collections import Counter
from collections.abc import Awaitable, Callable
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any

from msgspec.structs import replace

from bots.client import Client, Refused
from bots.connection import Dial
from bots.sync.checker import CheckedReplica, SyncChecker
from bots.sync.stalling import StallingDialler
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.solver import solve
from twisted_server.translation import gettext as _
from twisted_server.wire import requests
from twisted_server.wire.replica import GameReplica

HOT_CELLS = 10
PAUSE_S = (0.02, 0.2)

Action = Callable[[GameReplica], Awaitable[None]]


class SyncBot:
    def __init__(
        self, reactor: Any, dial: Dial, name: str, checker: SyncChecker, rng: Random, chaos: bool
    ):
        self.name = name
        self.tally: Counter[str] = Counter()
        self._connection = StallingDialler(reactor, dial)
        self.client = Client(reactor, self._connection, rng=rng)
        self._view = self.client.view = CheckedReplica(name, checker)
        self._checker = checker
        self._rng = rng
        self._last_move: requests.Move | None = None
        self._weights: dict[Action, float] = {
            self._change_cell: 30,
            self._lock_and_commit: 50,
            self._fetch_grid: 10,
            self._act_as_master: 0.3,
        }
        if chaos:
            self._weights |= {
                self._drop_mid_move: 2,
                self._stall: 1,
                self._hold_a_lock: 1,
                self._expect_the_wrong_thing: 3,
                self._repeat_a_move: 4,
            }

    async def contend(self, goes_on: Callable[[], bool]) -> None:
        while goes_on():
            await self.client.sleep(self._rng.uniform(*PAUSE_S))
            try:
                await self._act()
            except Refused as refusal:
                self.tally[refusal.code] += 1

    async def check_caught_up(self) -> None:
        """Once all is quiet, the replica must have every version without asking for it."""
        await self.client.sleep(PAUSE_S[1])  # the teams' bars follow a move a little later
        game = self._view.game
        while game and game is self._view.game:
            try:
                await self.client.request(requests.GetPlayers())
                version = game.version
                await self.client.request(requests.GetGrid())
            except Refused:
                await self.client.sleep(PAUSE_S[1])
                continue
            if game.version != version:
                self._checker.report_difference(
                    game.match_id,
                    game.version,
                    _("%(bot)s is at %(version)d") % {"bot": self.name, "version": version},
                )
            if teams := self._view.teams:
                self._checker.compare_teams(self.name, game, teams)
            return

    @property
    def _is_master(self) -> bool:
        return self._view.room is not None and self._view.room.master_id == self._view.player_id

    async def _act(self) -> None:
        game = self._view.game
        if game is None and self._is_master:
            feedback = self._rng.choice(["instant", "none"])
            await self.client.request(requests.Configure({"feedback": feedback}))
            await self.client.request(requests.Start())
        elif game and game.grids and self._open_cells(game):
            off_turn = game.turn is not None and game.turn.player_id != self._view.player_id
            if not off_turn or self._rng.random() < 0.2:
                (action,) = self._rng.choices(list(self._weights), list(self._weights.values()))
                await action(game)

    async def _change_cell(self, game: GameReplica) -> None:
        await self._move(self._some_change(game))

    async def _lock_and_commit(self, game: GameReplica, hold_s: float = 0) -> None:
        if game.has_private_grids:
            return await self._change_cell(game)
        cells = self._pick_cells(game, 1 if game.turn else self._rng.randint(1, 3))
        expected = [requests.Expectation(cell, game.grids[0][cell]) for cell in cells]
        await self.client.request(requests.Lock(expected))
        await self.client.sleep(hold_s)
        changes = [requests.Change(cell, self._pick_value(game, cell)) for cell in cells]
        return await self._move(requests.Commit(changes, match_id=game.match_id))

    async def _fetch_grid(self, game: GameReplica) -> None:
        await self.client.request(requests.GetGrid())

    async def _act_as_master(self, game: GameReplica) -> None:
        if self._is_master and not game.sudokus and self._rng.random() < 0.8:
            await self.client.request(
                requests.SetGrid([self._rng.randrange(3) for _ in game.grids[0]])
            )
        elif self._is_master:
            await self.client.request(requests.End())

    async def _drop_mid_move(self, game: GameReplica) -> None:
        self.client.reactor.callLater(self._rng.uniform(0, 0.05), self.client.drop)
        await self._lock_and_commit(game)
        await self._change_cell(game)

    async def _stall(self, game: GameReplica) -> None:
        self._connection.stall(self._rng.uniform(0.3, 3))

    async def _hold_a_lock(self, game: GameReplica) -> None:
        await self._lock_and_commit(game, hold_s=self._rng.uniform(1, 3))

    async def _expect_the_wrong_thing(self, game: GameReplica) -> None:
        await self._move(replace(self._some_change(game), expect=self._rng.randrange(10)))

    async def _repeat_a_move(self, game: GameReplica) -> None:
        if (move := self._last_move) and move.match_id == game.match_id:
            ack = await self.client.request(move)
            if ack.result != "duplicate":
                twice = _("%(bot)s's move %(seq)s was applied twice") % {
                    "bot": self.name,
                    "seq": move.seq,
                }
                self._checker.report_difference(game.match_id, game.version, twice)

    async def _move(self, move: requests.Move) -> None:
        ack = await self.client.request(move)
        self.tally["moves"] += 1
        self._last_move = replace(move, seq=ack.seq) if ack.result != "duplicate" else None

    def _some_change(self, game: GameReplica) -> requests.ChangeCell:
        (cell,) = self._pick_cells(game, 1)
        value, seen = self._pick_value(game, cell), game.grids[0][cell]
        return requests.ChangeCell(cell, value, expect=seen, match_id=game.match_id)

    def _open_cells(self, game: GameReplica) -> list[int]:
        """The first few that can be written, so that the bots collide."""
        if not game.sudokus:
            return list(range(HOT_CELLS))
        digits_are_final = self._view.room and self._view.room.settings.feedback == "instant"
        fixed = game.grids[0] if digits_are_final else game.sudokus[0].givens
        return list(islice((cell for cell, value in enumerate(fixed) if not value), HOT_CELLS))

    def _pick_cells(self, game: GameReplica, count: int) -> list[int]:
        cells = self._open_cells(game) or [0]  # the grid may have filled meanwhile
        return self._rng.sample(cells, min(count, len(cells)))

    def _pick_value(self, game: GameReplica, cell: int) -> int:
        if game.sudokus and self._rng.random() < 0.6:
            return _solution(game.sudokus[0].givens)[cell]
        return self._rng.randrange(10)


@lru_cache(maxsize=4)
def _solution(givens: tuple[int, ...]) -> tuple[int, ...]:
    return solve(Puzzle.with_boxes("9x9", givens))  # well under a millisecond
