"""All that a room remembers. Only events change it, so the journal can always rebuild it.

Checkpoints store these structs by field name: give a new field a default, and rename none.
Times are milliseconds since the epoch.
"""

from typing import Literal

from msgspec import Struct

from twisted_server.puzzles.puzzle import GradedPuzzle
from twisted_server.wire.messages import Progress
from twisted_server.wire.requests import Skill
from twisted_server.wire.settings import Mode, Settings

Phase = Literal["waiting", "countdown", "running"]
EndReason = Literal["solved", "time_up", "stopped"]

EVERYONE = 0


class Member(Struct):
    """Someone in the room, or whose place in it is being kept."""

    seat: int | None
    bot: bool
    namesake: int  # 2 for the second "Ada" in the room
    arrival: int | None  # lower has been present longer; None after a lost connection
    skill: Skill | None = None  # set for a bot that the server runs itself


class Deal(Struct, frozen=True):
    """What a match copies at its start, so that later edits cannot reach it."""

    match_id: int
    settings: Settings
    puzzles: tuple[GradedPuzzle, ...]
    puzzle_ids: tuple[int, ...] = ()
    bank_id: int | None = None
    bank_name: str = ""


class Board(Struct):
    """The values in each of a game's sudokus."""

    grids: list[list[int]]
    cells_left: int
    version: int = 0
    authors: list[list[int]] | None = None  # who wrote each cell of a shared sudoku, or 0

    @classmethod
    def dealt(cls, deal: Deal) -> "Board":
        grids = [list(graded.puzzle.givens) for graded in deal.puzzles]
        grids = grids or [[0] * (deal.settings.width * deal.settings.height)]
        return cls(grids, sum(grid.count(0) for grid in grids))

    def write(self, sudoku: int, cell: int, value: int, player_id: int) -> None:
        grid = self.grids[sudoku]
        self.cells_left += (value == 0) - (grid[cell] == 0)
        if self.authors and value != grid[cell]:
            self.authors[sudoku][cell] = player_id if value else 0
        grid[cell] = value


class Entrant(Struct):
    """A player's part in one match. It outlasts their leaving the room."""

    namesake: int
    board: Board | None  # None where everyone shares the match's board
    mistakes: int = 0
    locked_until: int = 0
    last_seq: int = 0
    time_ms: int | None = None
    filled: int = 0  # cells that they filled, less those that they cleared
    filled_at: list[int] = []  # the time played when `filled` first reached 1, 2, 3, ...


class Turn(Struct):
    player_id: int | None  # None while no seated player is connected
    seat: int
    ends_at: int


class Match(Struct):
    deal: Deal
    starts_at: int
    board: Board  # in a race nobody writes here: it is what spectators see
    running: bool = False
    lost_ms: int = 0  # time since the start that is not charged to the players
    entrants: dict[int, Entrant] = {}
    turn: Turn | None = None
    # By owner, then for each sudoku by cell. Notes that all share are filed under `EVERYONE`.
    notes: dict[int, list[dict[int, tuple[int, ...]]]] = {}

    @property
    def settings(self) -> Settings:
        return self.deal.settings

    @property
    def ends_at(self) -> int | None:
        duration_s = self.deal.settings.duration_s
        return None if duration_s is None else self.starts_at + self.lost_ms + duration_s * 1000

    def played_ms(self, now: int) -> int:
        return max(0, now - self.starts_at - self.lost_ms)

    def board_of(self, player_id: int) -> Board:
        entrant = self.entrants.get(player_id)
        return self.board if entrant is None or entrant.board is None else entrant.board


class Placing(Struct, frozen=True):
    """A standing without the name, which the journal must not hold."""

    player_id: int
    namesake: int
    rank: int
    cells_left: int
    mistakes: int
    time_ms: int | None
    cells: int | None = None


class Result(Struct, frozen=True):
    deal: Deal
    reason: EndReason
    started_at: int
    ended_at: int
    winner_id: int | None
    placings: tuple[Placing, ...]
    progress: tuple[Progress, ...] = ()


class Ending(Struct):
    """A result, kept for players who may come back without having heard it."""

    result: Result
    missed_by: set[int]
    sent_to: set[int]  # their connection may have been dead already
    doubted_until: int  # a connection that outlives this was alive at the end

    def is_owed_to(self, player_id: int, now: int) -> bool:
        return player_id in self.missed_by or (
            player_id in self.sent_to and now < self.doubted_until
        )


class RoomState(Struct):
    mode: Mode
    settings: Settings
    creator_id: int | None  # None for the admin's rooms, which never have a master
    master_id: int | None = None
    locked: bool = False
    members: dict[int, Member] = {}
    away_since: dict[int, int] = {}  # the members without a connection, earliest first
    arrivals: int = 0
    match: Match | None = None
    endings: list[Ending] = []

    @property
    def phase(self) -> Phase:
        if self.match is None:
            return "waiting"
        return "running" if self.match.running else "countdown"

    @property
    def settings_in_force(self) -> Settings:
        return self.settings if self.match is None else self.match.settings

    @property
    def is_idle(self) -> bool:
        return self.match is None and not self.members

    @property
    def current(self) -> Match:
        """The match, for code that only runs during one."""
        assert self.match is not None
        return self.match

    def connected(self) -> list[int]:
        if not self.away_since:
            return list(self.members)
        return [player_id for player_id in self.members if player_id not in self.away_since]

    def is_connected(self, player_id: int) -> bool:
        return player_id in self.members and player_id not in self.away_since

    def player_ids(self) -> set[int]:
        """Everyone whose name the room may have to show."""
        player_ids = set(self.members)
        if self.match:
            player_ids.update(self.match.entrants)
        for ending in self.endings:
            player_ids.update(placing.player_id for placing in ending.result.placings)
        return player_ids
