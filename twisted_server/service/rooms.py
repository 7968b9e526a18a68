"""The rooms in memory: all that have players or a game, and those used of late."""

import re
from collections.abc import Callable, Iterable, Iterator

from twisted_server.games.state import RoomState
from twisted_server.service.journal import Journal
from twisted_server.service.live_room import LiveRoom
from twisted_server.service.runtime import Alarm, Clock, Database
from twisted_server.service.store import Recovery, StoredRoom
from twisted_server.wire.errors import Refusal
from twisted_server.wire.settings import ROOM_CODE, Mode, Settings

IDLE_MS = 60_000


class Rooms:
    def __init__(
        self,
        clock: Clock,
        database: Database,
        journal: Journal,
        on_activity: Callable[[Iterable[int]], None],
    ) -> None:
        self._clock = clock
        self._database = database
        self._journal = journal
        self._on_activity = on_activity
        self._by_code: dict[str, LiveRoom] = {}
        self._last_entered: dict[int, LiveRoom] = {}
        self._sweeper = Alarm(clock, self._sweep)

    def __iter__(self) -> Iterator[LiveRoom]:
        return iter(list(self._by_code.values()))

    def start(self, recovery: Recovery) -> None:
        for loaded in recovery.rooms:
            room = self.add(loaded)
            room.restart(recovery.last_alive_at)
            self._follow_admin(room, loaded)
            self._last_entered |= dict.fromkeys(room.state.members, room)
        self._sweeper.set(self._clock.now() + IDLE_MS)

    def stop(self) -> None:
        self._sweeper.set(None)
        for room in self:
            room.close()

    async def find(self, code: str) -> LiveRoom | None:
        return self._by_code.get(code.lower()) or await self.refresh(code)

    async def get(self, code: str) -> LiveRoom:
        if room := await self.find(code):
            return room
        raise Refusal("no_such_room", f'There is no room with the code "{code[:24]}".')

    async def refresh(self, code: str) -> LiveRoom | None:
        """Load the room, or bring it in line with what the admin has changed or deleted."""
        if not re.fullmatch(ROOM_CODE, code):
            return None
        loaded = await self._database.run(lambda store: store.load_room(code))
        room = self._by_code.get(code.lower())
        if room and (loaded is None or loaded.room_id != room.room_id):
            room.evacuate()
            self._remove(room)
            room = None
        if loaded is None:
            return None
        room = room or self.add(loaded)
        self._follow_admin(room, loaded)
        return room

    async def create(self, mode: Mode, settings: Settings, creator_id: int) -> LiveRoom:
        state = RoomState(mode, settings, creator_id)
        return self.add(await self._database.run(lambda store: store.create_room(state)))

    def holding(self, player_id: int) -> LiveRoom | None:
        """The room where the player has a place, connected or not."""
        room = self._last_entered.get(player_id)
        return room if room and player_id in room.state.members else None

    def note_entry(self, player_id: int, room: LiveRoom) -> None:
        self._last_entered[player_id] = room

    def add(self, loaded: StoredRoom) -> LiveRoom:
        room = LiveRoom(loaded, self._clock, self._database, self._journal, self._on_activity)
        self._by_code[room.code.lower()] = room
        return room

    def _remove(self, room: LiveRoom) -> None:
        room.close()
        del self._by_code[room.code.lower()]

    def _follow_admin(self, room: LiveRoom, loaded: StoredRoom) -> None:
        if loaded.hosted_settings is not None:
            room.configure(loaded.hosted_settings)

    def _sweep(self) -> None:
        now = self._clock.now()
        self._sweeper.set(now + IDLE_MS)
        self._last_entered = {
            player_id: room
            for player_id, room in self._last_entered.items()
            if player_id in room.state.members
        }
        for room in self:
            if room.is_saved and room.state.is_idle and now - room.used_at >= IDLE_MS:
                self._remove(room)
