"""What nodes say to each other.

Two versions meet in an upgrade. So add only fields at the end, with defaults, and notes that an
older node can do without. It cannot do without an aside.
"""

from typing import Literal, NamedTuple

from msgspec import Struct

from twisted_server.games.roster import LeaveReason
from twisted_server.service.peers import Status
from twisted_server.service.store import Command
from twisted_server.social.book import Invitation, News
from twisted_server.wire.messages import ListedRoom


class Rank(NamedTuple):
    """Of two sessions for one player, the higher stays."""

    logged_in_at: int
    edge: str
    connection: int
    visit: int

    def is_same_connection(self, other: "Rank") -> bool:
        return (self.edge, self.connection) == (other.edge, other.connection)


class Note(Struct, tag=True, array_like=True):
    pass


# From the node that a client is connected to (its edge) to the node that serves it (its home).


class Ticket(Note):
    """All that it takes to log a connection in again. Its home sends it after each change."""

    player_id: int
    name: str
    token: str
    kinds: list[str]
    takes_invitations: bool
    room: str | None
    logged_in_at: int


class Open(Note):
    visit: int
    connection: int
    address: str | None
    arrival: Literal["login", "move", "resume"]
    ticket: Ticket | None
    ping_ms: int | None


class Ask(Note):
    visit: int
    data: bytes
    is_doubtful: bool = False  # an earlier home may have done it, and twice would do harm


class Ping(Note):
    visit: int
    ping_ms: int


class Close(Note):
    visit: int
    reason: LeaveReason | None  # None if the connection goes on, in another visit


# From a home to an edge.


class Parcels(Note):
    """Pairs of visits and what each of them is sent. Not all payloads are for the client."""

    parcels: list[tuple[list[int], tuple[bytes, ...]]]


class Missed(Note):
    """Some of an edge's notes were lost, perhaps the opening of a visit. So all must begin anew."""


class Closed(Note):
    visit: int
    then: Literal["hang_up", "abort", "resume"]


# These, and a `Ticket`, travel among a visit's payloads, and so wait for the same commit.

ANSWERED = b"."  # the oldest open request
FOR_CLIENT = ord("{")


class Redirect(Note):
    """In place of an answer: the room is there."""

    node: str


class Summons(Note):
    room: str


# To every node.


class Sighting(Note):
    player_id: int
    rank: Rank
    room: str | None
    status: Status


class Sightings(Note):
    present: list[Sighting]
    gone: list[int]
    is_whole: bool = False


class Listing(Note):
    rooms: list[ListedRoom]


class RollCall(Note):
    """Asks for a node's whole `Sightings`, and its `Listing`."""


class Social(Note):
    news: News


class Accepted(Note):
    invitation: Invitation


class Done(Note):
    command: Command


class Goodbye(Note):
    pass


Aside = Ticket | Redirect | Summons
ForHome = Open | Ask | Ping | Close
ForEdge = Parcels | Missed | Closed
Gossip = Sightings | Listing | RollCall | Social | Accepted | Done | Goodbye
AnyNote = ForHome | ForEdge | Gossip
