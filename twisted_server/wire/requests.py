"""Messages from a client to the server."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from twisted_server.wire.settings import Mode

PROTOCOL = 1

Seq = Annotated[int, Meta(ge=1, lt=2**53)]
Id = Annotated[int, Meta(ge=0, lt=2**53)]
Skill = Literal["beginner", "casual", "expert", "instant"]
ONE_TO_32 = Meta(min_length=1, max_length=32)


class Request(Struct, kw_only=True, omit_defaults=True, tag_field="type"):
    seq: Seq | None = None


class Login(Request, tag="login"):
    name: str | None = None
    token: str | None = None
    link: str | None = None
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
    save: bool = True


class GetPlayers(Request, tag="get_players"):
    offset: Id | None = None


class GetStandings(Request, tag="get_standings"):
    match_id: Id
    offset: Id = 0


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


class ListRooms(Request, tag="list_rooms"):
    pass


class Configure(Request, tag="configure"):
    settings: dict[str, Any]


class LockRoom(Request, tag="lock_room"):
    locked: bool


class AddBot(Request, tag="add_bot"):
    skill: Skill = "casual"


class RemoveBot(Request, tag="remove_bot"):
    player_id: Id


class Watch(Request, tag="watch"):
    player_ids: Annotated[list[Id], Meta(max_length=16)]


class Cursor(Request, tag="cursor"):
    cell: int | None
    sudoku: int = 0


class Note(Request, tag="note"):
    cell: int
    sudoku: int = 0
    add: list[int] = []
    remove: list[int] = []
    match_id: Id | None = None


class Expectation(Struct):
    cell: int
    expect: int


class Lock(Request, tag="lock"):
    cells: Annotated[list[Expectation], ONE_TO_32]
    sudoku: int = 0


class Unlock(Request, tag="unlock"):
    pass


class PassTurn(Request, tag="pass_turn"):
    pass


class SetGrid(Request, tag="set_grid"):
    cells: list[int]


class Relay(Request, tag="relay"):
    data: Any
    to: Id | None = None


class Pause(Request, tag="pause"):
    pass


class Resume(Request, tag="resume"):
    pass


class Hint(Request, tag="hint"):
    sudoku: int = 0


class SaveGame(Request, tag="save_game"):
    pass


class ListSaves(Request, tag="list_saves"):
    pass


class LoadGame(Request, tag="load_game"):
    save_id: Id


class DeleteSave(Request, tag="delete_save"):
    save_id: Id


class LinkDevice(Request, tag="link_device"):
    pass


class OpenLink(Request, tag="open_link"):
    link: str


class GetContacts(Request, tag="get_contacts"):
    pass


class GetContactLink(Request, tag="get_contact_link"):
    renew: bool = False


class AddContact(Request, tag="add_contact"):
    player_id: Id | None = None
    link: str | None = None


class RemoveContact(Request, tag="remove_contact"):
    player_id: Id


class Block(Request, tag="block"):
    player_id: Id


class Invite(Request, tag="invite"):
    player_id: Id | None = None
    mode: Literal["race", "coop", "turns"] = "race"
    settings: dict[str, Any] | None = None
    save: bool = True


class Accept(Request, tag="accept"):
    invitation_id: Id | None = None
    link: str | None = None
    save: bool = True


class Decline(Request, tag="decline"):
    invitation_id: Id | None = None
    link: str | None = None


class CancelInvitation(Request, tag="cancel_invitation"):
    invitation_id: Id


class Move(Request, kw_only=True):
    """A request that is acknowledged even without a `seq`, and applies at most once with one."""

    match_id: Id | None = None


class ChangeCell(Move, tag="change_cell"):
    cell: int
    value: int
    sudoku: int = 0
    expect: int | None = None


class Change(Struct):
    cell: int
    value: int


class Commit(Move, tag="commit"):
    changes: Annotated[list[Change], ONE_TO_32]
    sudoku: int = 0


class MalformedMove(Move):
    """A move that did not decode. It still goes to its game, whose own refusals come first."""

    problem: str


ALL: tuple[type[Request], ...] = (
    *(request for request in Request.__subclasses__() if request is not Move),
    ChangeCell,
    Commit,
)
