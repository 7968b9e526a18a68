"""What the roster and the game share: the state, and the means to change it and to say so."""

from twisted_server.games import views
from twisted_server.games.bulletin import Bulletin
from twisted_server.games.events import Event
from twisted_server.games.state import Position, Result, RoomState
from twisted_server.wire.errors import Refusal


class Table(Bulletin):
    """Collects what is to be stored, until it is taken."""

    def __init__(self, code: str, state: RoomState, names: dict[int, str]) -> None:
        super().__init__(state, names)
        self.code = code
        self.events: list[Event] = []
        self.results: list[Result] = []
        self.saves: dict[int, Position | None] = {}  # by id; None deletes one
        self._announced = views.room(code, state)

    def record(self, event: Event) -> None:
        event.apply(self.state)
        self.events.append(event)

    def check_master(self, player_id: int) -> None:
        if self.state.creator_id is None:
            raise Refusal("not_master", "The host runs this room from the admin.")
        if player_id != self.state.master_id:
            raise Refusal("not_master", "Only the room's master can do that.")

    def check_may_manage(self, player_id: int) -> None:
        """In a private room, not even the master changes who plays, or on what terms."""
        self.check_master(player_id)
        if self.state.private_to:
            raise Refusal("wrong_mode", "A solo game or a duel stays as it was set up.")

    def announce_room(self, but: int | None = None) -> None:
        """Send `room` if anything in it has changed."""
        if (room := views.room(self.code, self.state)) != self._announced:
            self._announced = room
            self.announce(room, but)

    def forget_departed(self) -> None:
        self.names = {player_id: self.names[player_id] for player_id in self.state.player_ids()}
