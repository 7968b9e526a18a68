"""Messages from a client to the server."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from twisted_server.wire.settings import Mode

PROTOCOL = 1

Seq = Annotated[int, Meta(ge=1, lt=2**53)]
Id = Annotated[int, Meta(ge=0, lt=2**53)]


class Request(Struct, kw_only=True, omit_defaults=True, tag_field="type"):
    seq: Seq | None = None


class Login(Request, tag="login"):
    name: str | None = None
    token: str | None = None
    room: str | UnsetType | None = UNSET  # unset: the last room, or `main`; None: no room yet
    protocol: int = PROTOCOL
    kinds: list[str] | None = None
    features: list[str] | None = None
    bot: bool | None = None
    spectate: bool | None = None


class KeepAlive(Request, tag="keep_alive"):
    id: int


class Disconnect(Request, tag="disconnect"):
    reason: str | None = None
    message: str | None = None


class CreateRoom(Request, tag="create_room"):
    mode: Mode
    settings: dict[str, Any] | None = None


class JoinRoom(Request, tag="join_room"):
    room: str
    spectate: bool | None = None


class LeaveRoom(Request, tag="leave_room"):
    pass


class GetPlayers(Request, tag="get_players"):
    pass


class GetGrid(Request, tag="get_grid"):
    pass


class TakeSeat(Request, tag="take_seat"):
    seat: int | None


class Start(Request, tag="start"):
    pass


class End(Request, tag="end"):
    pass


class Kick(Request, tag="kick"):
    player_id: Id


class Move(Request, kw_only=True):
    """A request that is acknowledged even without a `seq`, and applies at most once with one."""

    match_id: Id | None = None


class ChangeCell(Move, tag="change_cell"):
    cell: int
    value: int
    sudoku: int = 0
    expect: int | None = None


class MalformedMove(Move):
    """A move that did not decode. It still goes to its game, whose own refusals come first."""

    problem: str


ALL: tuple[type[Request], ...] = (
    Login,
    KeepAlive,
    Disconnect,
    CreateRoom,
    JoinRoom,
    LeaveRoom,
    GetPlayers,
    GetGrid,
    TakeSeat,
    Start,
    End,
    Kick,
    ChangeCell,
)
