"""What the roster and the game share: the state, and the means to change it and to say so."""

from collections.abc import Sequence

from twisted_server.games import views
from twisted_server.games.events import Event
from twisted_server.games.state import Position, Result, RoomState
from twisted_server.wire import messages
from twisted_server.wire.errors import Refusal

Delivery = tuple[Sequence[int], messages.Message]


class Table:
    """Collects events for the journal and deliveries for the clients, until they are taken."""

    def __init__(self, code: str, state: RoomState, names: dict[int, str]) -> None:
        self.code = code
        self.state = state
        self.names = names
        self.pings: dict[int, int | None] = {}
        self.events: list[Event] = []
        self.deliveries: list[Delivery] = []
        self.results: list[tuple[Result, messages.EndGame]] = []
        self.saves: dict[int, Position | None] = {}  # by id; None deletes one
        self._scores: dict[int, int] = {}
        self._arrivals: list[int] = []
        self._arrivals_known: dict[int, int] = {}  # how many of them each newcomer was shown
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

    def tell(self, player_id: int, message: messages.Message) -> None:
        self.deliveries.append(((player_id,), message))

    def announce(self, message: messages.Message, but: int | None = None) -> None:
        """Tell everyone present, who must first know of every player that it may mention."""
        self.send_arrivals()
        audience = self.state.connected()
        if but in audience:
            audience.remove(but)
        self.deliveries.append((audience, message))

    def announce_room(self, but: int | None = None) -> None:
        """Send `room` if anything in it has changed."""
        if (room := views.room(self.code, self.state)) != self._announced:
            self._announced = room
            self.announce(room, but)

    def player(self, player_id: int) -> messages.Player:
        return views.player(self.state, player_id, self.names[player_id], self.pings.get(player_id))

    def players(self) -> list[messages.Player]:
        return [self.player(player_id) for player_id in self.state.members]

    def gather_score(self, player_id: int, cells_left: int) -> None:
        self._scores[player_id] = cells_left

    def gather_arrival(self, player_id: int) -> None:
        self._arrivals.append(player_id)

    def mark_up_to_date(self, player_id: int) -> None:
        """The player has just been sent everyone, so earlier arrivals are no news to them."""
        if self._arrivals:
            self._arrivals_known[player_id] = len(self._arrivals)

    def send_gathered(self) -> None:
        self.send_arrivals()
        if self._scores:
            scores, self._scores = list(self._scores.items()), {}
            self.announce(messages.UpdatePlayerScore(scores))

    def send_arrivals(self) -> None:
        if not self._arrivals:
            return
        audiences: dict[int, list[int]] = {}
        for player_id in self.state.connected():
            audiences.setdefault(self._arrivals_known.get(player_id, 0), []).append(player_id)
        players = {player_id: self.player(player_id) for player_id in self._arrivals}
        for known, audience in audiences.items():
            if news := [players[player_id] for player_id in dict.fromkeys(self._arrivals[known:])]:
                self.deliveries.append((audience, messages.PlayerJoin(news)))
        self._arrivals, self._arrivals_known = [], {}

    def forget_departed(self) -> None:
        self.names = {player_id: self.names[player_id] for player_id in self.state.player_ids()}
