"""Block pushing: a whole game whose rules live in its clients, for a `freeform` room.

A cell is empty (0), a block (2) or a player (1000 and their seat). A player steps onto an empty
cell, or pushes a block into the empty cell behind it. The master scatters the blocks.
"""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from bots.client import Client, Refused
from twisted_server.wire.replica import GameReplica
from twisted_server.wire.requests import Change, Commit, Expectation, Lock, SetGrid

EMPTY, BLOCK, FIRST_PLAYER = 0, 2, 1000
DIRECTIONS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
SHORTEST_PAUSE_S = 0.05


def step(grid: list[int], width: int, piece: int, direction: tuple[int, int]) -> dict[int, int]:
    """The cells that a step would change, with their new values. Empty if it is blocked."""
    here = grid.index(piece)
    row, column = divmod(here, width)
    ahead = [
        y * width + x
        for y, x in ((row + n * direction[0], column + n * direction[1]) for n in (1, 2))
        if 0 <= x < width and 0 <= y < len(grid) // width
    ]
    values = [grid[cell] for cell in ahead]
    if values[:1] == [EMPTY]:
        return {ahead[0]: piece, here: EMPTY}
    if values == [BLOCK, EMPTY]:
        return {ahead[1]: BLOCK, ahead[0]: piece, here: EMPTY}
    return {}


class Pusher:
    def __init__(
        self, client: Client, rng: Random, pause_s: Callable[[], float], moved: Callable[[], None]
    ) -> None:
        self._client = client
        self._rng = rng
        self._pause_s = pause_s
        self._moved = moved

    async def play(self, game: GameReplica) -> None:
        while True:
            await self._client.sleep(max(SHORTEST_PAUSE_S, self._pause_s()))
            # Someone holds a cell, or got there first. The client resyncs by itself.
            with suppress(Refused):
                await self._act(game.grids[0])

    async def _act(self, grid: list[int]) -> None:
        room, me = self._client.view.room, self._client.view.me
        if room is None or me is None or me.seat is None:
            return
        piece = FIRST_PLAYER + me.seat
        if room.master_id == me.player_id and BLOCK not in grid:
            cells = [value or self._rng.choice([BLOCK, *[EMPTY] * 4]) for value in grid]
            await self._client.request(SetGrid(cells))
        elif piece in grid:
            await self._change(
                grid, step(grid, room.settings.width, piece, self._rng.choice(DIRECTIONS))
            )
        elif free := [cell for cell, value in enumerate(grid) if value == EMPTY]:
            await self._change(grid, {self._rng.choice(free): piece})

    async def _change(self, grid: list[int], values: dict[int, int]) -> None:
        """All of the cells or none, and only if they still hold what this bot sees."""
        if values:
            await self._client.request(Lock([Expectation(cell, grid[cell]) for cell in values]))
            await self._client.request(Commit([Change(*each) for each in values.items()]))
            self._moved()
