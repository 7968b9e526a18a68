from twisted_server.service.connections.connection import Connection
from twisted_server.service.runtime.signal import Signal


class OnlinePlayers(dict[int, Connection]):
    """The one connection of each player who is logged in on this node, by player id."""

    def __init__(self) -> None:
        super().__init__()
        self.departed = Signal[[int]]()

    def remove(self, player_id: int) -> None:
        del self[player_id]
        self.departed.emit(player_id)
