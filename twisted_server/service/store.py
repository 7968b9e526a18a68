"""What the service needs of a database. The admin site supplies it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol, TypeVar
from uuid import uuid4

from twisted_server.games.state import Deal, Phase, Position, Result, RoomState
from twisted_server.social.book import Book
from twisted_server.wire.errors import Refusal
from twisted_server.wire.messages import Agenda, Save, Standing
from twisted_server.wire.requests import Skill
from twisted_server.wire.settings import Mode, Settings

T = TypeVar("T")
Saves = dict[int, Position | None]  # by id; None deletes one
Action = Literal[
    "start",
    "end",
    "pause",
    "resume",
    "add_time",
    "lock",
    "unlock",
    "announce",
    "kick",
    "ban",
    "unban",
    "rename",
    "add_bots",
    "stop_bots",
    "next_round",
    "refresh",
    "forget",
]


class StoreUnavailable(Exception):
    """The database is locked, full or unreachable. Trying again may work."""


class Elsewhere(Refusal):
    """Another node holds the room."""

    def __init__(self, node: str) -> None:
        super().__init__("unavailable", "The room is on another node just now. Try again.")
        self.node = node


EVERY_ROOM = range(2**62)  # the ids that a commit leaves out when this node has lost its leases


class Survey(NamedTuple):
    nodes: dict[str, str]  # where each runs, by its id
    orphans: list[str]  # the codes of rooms that are in use, and that no node holds


@dataclass
class Identity:
    player_id: int
    name: str
    bot: bool
    last_room: str | None = None
    renamed_from: str = ""  # by the host


class StoredRoom(NamedTuple):
    room_id: int
    code: str
    state: RoomState
    position: int  # how many events the room has had
    checkpointed: int  # the position of its checkpoint
    names: dict[int, str]
    hosted_settings: Settings | None  # what the admin has chosen by now, for the admin's rooms
    stopped_at: int | None = None  # if it was in use when a service stopped, and is not yet resumed
    epoch: int = 0  # of this node's lease on it, where the database has leases


class Command(NamedTuple):
    """Something that the admin has asked for."""

    command_id: int
    action: Action
    room: str
    bank_id: int | None = None
    duration_s: int | None = None
    player_id: int = 0
    round_id: int = 0
    text: str = ""
    seconds: int = 0
    bots: int = 0
    skill: Skill = "casual"


class Plan(NamedTuple):
    """A game that a schedule or a tournament wants started."""

    kind: Literal["schedule", "round"]
    plan_id: int
    room: str
    due_at: int
    last_chance: int
    min_players: int = 0
    stand_ins: Skill | None = None  # bots of this skill make up the numbers


class PlanOutcome(NamedTuple):
    plan: Plan
    match_id: int | None
    cause: str = ""  # why it was missed


class Diary(NamedTuple):
    due: list[Plan]
    agendas: dict[str, Agenda]  # by room code, in lower case


class Outcome(NamedTuple):
    command_id: int
    done: bool
    message: str


class Summary(NamedTuple):
    """What the admin lists, and whether a starting service must load the room."""

    phase: Phase
    connected: int
    active: bool


class Entry(NamedTuple):
    room_id: int
    position: int  # of its last event
    events: str


class Checkpoint(NamedTuple):
    room_id: int
    position: int
    state: str


class EndedMatch(NamedTuple):
    room_id: int
    position: int  # of the entry that holds its end
    code: str
    mode: Mode
    result: Result
    standings: Sequence[Standing]
    rivals: Sequence[int] = ()  # the two players of a duel


@dataclass
class Batch:
    """One tick's changes to every room, committed together or not at all."""

    at: int = 0
    key: str = field(default_factory=lambda: uuid4().hex)
    players: dict[int, Identity] = field(default_factory=dict)
    tokens: dict[str, int] = field(default_factory=dict)  # hash to player id
    entries: list[Entry] = field(default_factory=list)
    epochs: dict[int, int] = field(default_factory=dict)  # under which the entries were made
    checkpoints: list[Checkpoint] = field(default_factory=list)
    summaries: dict[int, Summary] = field(default_factory=dict)
    matches: list[EndedMatch] = field(default_factory=list)
    saves: dict[int, Saves] = field(default_factory=dict)  # by room
    pings: dict[int, dict[int, int | None]] = field(default_factory=dict)  # by room, for the admin
    plans: list[PlanOutcome] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)

    @property
    def room_ids(self) -> set[int]:
        """Whatever a room adds comes with an entry, pings aside."""
        return {entry.room_id for entry in self.entries} | self.pings.keys()

    def part_of(self, room_id: int) -> "Batch":
        return self._with_rooms(lambda each: each == room_id, Batch(self.at, self.key))

    def leave_out(self, room_id: int) -> None:
        self._with_rooms(lambda each: each != room_id, self)

    def leave_out_every_room(self) -> None:
        self._with_rooms(lambda each: False, self)
        self.plans = []
        cause = "The node lost its rooms meanwhile. Try again."
        self.outcomes = [Outcome(each.command_id, False, cause) for each in self.outcomes]

    def _with_rooms(self, is_kept: Callable[[int], bool], into: "Batch") -> "Batch":
        into.entries = [each for each in self.entries if is_kept(each.room_id)]
        into.checkpoints = [each for each in self.checkpoints if is_kept(each.room_id)]
        into.matches = [each for each in self.matches if is_kept(each.room_id)]
        into.summaries = {key: each for key, each in self.summaries.items() if is_kept(key)}
        into.saves = {key: each for key, each in self.saves.items() if is_kept(key)}
        into.pings = {key: each for key, each in self.pings.items() if is_kept(key)}
        return into

    def __bool__(self) -> bool:
        # The other fields only ever come with one of these.
        return bool(self.entries or self.players or self.outcomes or self.plans or self.pings)


class Store(Protocol):
    """Each method is one transaction, blocks, and may raise `StoreUnavailable`."""

    def recover(self) -> list[str]:
        """Take over from the last service. Returns the codes of the rooms that were in use."""

    def commit(self, batch: Batch) -> Collection[int]:
        """Also notes `batch.at` as the last sign of life. Repeating the last batch is harmless.

        Returns the ids of any rooms whose part could not be written, and was left out whole.
        """

    def resign(self) -> None:
        """After the last commit. Other nodes may then take the rooms."""

    def survey(self, reap: bool) -> Survey:
        """With `reap`, first free the rooms of every node whose lease has run out."""

    def reserve_player_ids(self) -> range: ...

    def find_players(self, token_hashes: list[str]) -> dict[str, Identity]: ...

    def load_room(self, code: str) -> StoredRoom | None:
        """Makes this node its owner, or raises `Elsewhere`."""

    def create_room(self, state: RoomState) -> StoredRoom: ...

    def deal(self, room_id: int, settings: Settings, bank_id: int | None) -> Deal:
        """Draw a match's puzzles, or raise `Refusal` if there are too few."""

    def take_commands(self, now: int) -> list[Command]:
        """Claim the commands that are waiting and have not expired."""

    def names(self, player_ids: list[int]) -> dict[int, str]: ...

    def rename_player(self, player_id: int, name: str) -> bool: ...

    def read_diary(self, now: int) -> Diary: ...

    def plan_round(self, round_id: int) -> Plan:
        """For the host's button. Raises `Refusal` unless it is the tournament's next."""

    def deal_planned(self, plan: Plan) -> Deal: ...

    def set_device_link(self, player_id: int, link_hash: str, expires_at: int) -> None:
        """In place of the player's last one."""

    def find_by_device_link(self, link_hash: str, now: int) -> Identity | None: ...

    def use_device_link(self, link_hash: str) -> bool:
        """False if it has been used meanwhile."""

    def list_saves(self, player_id: int) -> list[Save]: ...

    def deal_again(self, player_id: int, save_id: int) -> Deal | None:
        """A new match that goes on from a saved game."""

    def delete_save(self, player_id: int, save_id: int) -> bool: ...

    def with_book(self, rule: Callable[[Book], T], writes: bool = True) -> T: ...
