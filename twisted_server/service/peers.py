"""What the service asks of other nodes, and tells them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from twisted_server.service.outbox import Link
from twisted_server.service.store import Command
from twisted_server.social.book import Invitation, News
from twisted_server.wire import messages

if TYPE_CHECKING:
    from twisted_server.service.hub import Hub
    from twisted_server.service.session import Session


class Status(NamedTuple):
    """A player who is online, as their contacts see them."""

    name: str
    presence: str
    kinds: list[str]  # those that they can be invited to


class Peers:
    """These are the answers of a service that is alone. A cluster's `Node` overrides them."""

    is_ready = True

    def start(self, hub: "Hub") -> None: ...

    def stop(self) -> None:
        """Before the last commit."""

    async def say_goodbye(self) -> None:
        """After it, when the rooms are free."""

    def deposed(self) -> None:
        """The others took this node for dead, and it has lost its rooms."""

    def connect(self, link: Link) -> "Session | None":
        """A session for a client, unless a plain one will do."""
        return None

    def rank(self, session: "Session", player_id: int) -> None:
        """Just before a login takes effect. Ends the session if a later one holds the player."""

    def note_players(self, player_ids: Iterable[int]) -> None:
        """These may have come, gone, changed rooms, or begun or ended a game."""

    def status_of(self, player_id: int) -> Status | None:
        return None

    def open_rooms(self) -> Iterable[messages.ListedRoom]:
        return ()

    def share(self, news: News) -> None: ...

    def summon_sender(self, invitation: Invitation) -> None:
        """It has been accepted, and its sender is not here."""

    def repeat(self, command: Command) -> None:
        """It has been carried out, and concerns whatever node holds its room or player."""
