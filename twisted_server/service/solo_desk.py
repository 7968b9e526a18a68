"""The requests about solo games that need more than their room: hints and saved games."""

from typing import TYPE_CHECKING

from twisted_server.games.solo import Stuck
from twisted_server.puzzles.hints import next_steps
from twisted_server.service.live_room import LiveRoom, check_kind
from twisted_server.service.lobby import Lobby
from twisted_server.service.rooms import Rooms
from twisted_server.service.socialising import Socialising
from twisted_server.service.workers import Workers
from twisted_server.wire import messages
from twisted_server.wire.codec import encode
from twisted_server.wire.errors import Refusal

if TYPE_CHECKING:
    from twisted_server.service.session import Session

MOST_SAVES = 20


class SoloDesk:
    def __init__(self, social: Socialising, lobby: Lobby, rooms: Rooms, workers: Workers) -> None:
        self._social = social
        self._lobby = lobby
        self._rooms = rooms
        self._workers = workers

    async def start(self, room: LiveRoom, player_id: int) -> None:
        """The limit is held here, so that saving a game can never be refused."""
        saves = await self._social.in_store(lambda store: store.list_saves(player_id))
        if len(saves) >= MOST_SAVES:
            raise Refusal("too_many", f"You have {MOST_SAVES} saved games. Delete one first.")
        await room.start()

    async def hint(self, session: "Session", room: LiveRoom, player_id: int, sudoku: int) -> None:
        hint = await self._workers.run(work_out_hint, sudoku, room.stuck(player_id, sudoku))
        if session.room is room:
            session.outbox.send(encode(hint))

    async def list_saves(self, session: "Session", player_id: int) -> None:
        saves = await self._social.in_store(lambda store: store.list_saves(player_id))
        session.outbox.send(encode(messages.Saves(saves)))

    async def delete_save(self, player_id: int, save_id: int) -> None:
        if not await self._social.in_store(lambda store: store.delete_save(player_id, save_id)):
            raise _no_such_save()

    async def load(self, session: "Session", player_id: int, save_id: int) -> None:
        held = self._rooms.holding(player_id)
        match = held.state.match if held and held.state.mode == "solo" else None
        if held and match and match.deal.save_id == save_id:
            self._lobby.move(session, held)  # it is open, and may be further on than its save
            return
        deal = await self._social.in_store(lambda store: store.deal_again(player_id, save_id))
        if deal is None:
            raise _no_such_save()
        check_kind("solo", deal.settings, session.kinds)
        room = await self._rooms.create("solo", deal.settings, player_id)
        if not session.ended:
            self._lobby.move(session, room)
            room.begin(deal)


def work_out_hint(sudoku: int, stuck: Stuck) -> messages.Hint:
    """Runs in a worker. No reasoning holds on a grid with a mistake, so those come first."""
    pairs = zip(stuck.grid, stuck.puzzle.solution, strict=True)
    if wrong := [cell for cell, (value, right) in enumerate(pairs) if value not in (0, right)]:
        return messages.Hint(sudoku, wrong, [])
    steps = [
        messages.HintStep(
            step.technique.name, step.cells, step.digits, step.placements, step.eliminations, text
        )
        for step, text in next_steps(stuck.puzzle.puzzle, stuck.grid)
    ]
    return messages.Hint(sudoku, [], steps)


def _no_such_save() -> Refusal:
    return Refusal("no_such_save", "You have no such saved game.")
