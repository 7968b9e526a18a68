"""Which part of the service answers which request."""

from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from twisted.internet.defer import Deferred

from twisted_server.games.moves import OK, Verdict
from twisted_server.service.live_room import LiveRoom
from twisted_server.service.store import Identity
from twisted_server.social.book import Person
from twisted_server.wire import requests
from twisted_server.wire.errors import Refusal

if TYPE_CHECKING:
    from twisted_server.service.hub import Hub
    from twisted_server.service.session import Session

# Work that waits for the database or a worker. If it ends without a refusal, the answer is `ok`.
Slow = Coroutine[Deferred[Any], Any, None]


def route(hub: "Hub", session: "Session", request: requests.Request) -> Verdict | Slow:
    player, room = session.player, session.room
    match request:
        case requests.Login() if player is None:
            return hub.lobby.log_in(session, request)
        case requests.Login():
            raise Refusal("bad_message", "This connection is logged in already.")
        case requests.OpenLink():
            return hub.invitations.open_link(session, request.link)
        case requests.Decline() if player or request.link is not None:
            return hub.invitations.decline(session, request)
    if player is None:
        raise Refusal("not_logged_in", 'Log in first: {"type":"login","name":"Ada"}')
    if answer := _route_anywhere(hub, session, player, request):
        return answer
    if room is None:
        raise Refusal("not_in_room", "Join a room first.")
    return _route_in_room(hub, session, room, player.player_id, request) or OK


def _route_anywhere(
    hub: "Hub", session: "Session", player: Identity, request: requests.Request
) -> Verdict | Slow | None:
    me = Person(player.player_id, player.name)
    match request:
        case requests.CreateRoom():
            hub.lobby.check_new_room(session)
            return hub.lobby.create_room(session, player, request)
        case requests.JoinRoom():
            return hub.lobby.join_room(session, player, request)
        case requests.ListRooms():
            hub.lobby.list_rooms(session)
            return OK
        case requests.LinkDevice():
            return hub.lobby.link_device(session, player)
        case requests.ListSaves():
            return hub.solo.list_saves(session, me.player_id)
        case requests.LoadGame():
            hub.lobby.check_new_room(session)
            return hub.solo.load(session, me.player_id, request.save_id)
        case requests.DeleteSave():
            return hub.solo.delete_save(me.player_id, request.save_id)
        case requests.GetContacts():
            return hub.contacts.list(session, me)
        case requests.GetContactLink():
            return hub.contacts.give_link(session, me, request.renew)
        case requests.AddContact():
            return hub.contacts.add(session, me, request)
        case requests.RemoveContact():
            return hub.contacts.remove(me, request.player_id)
        case requests.Block():
            return hub.contacts.block(session, me, request.player_id)
        case requests.Invite():
            return hub.invitations.invite(session, me, request)
        case requests.Accept():
            hub.lobby.check_new_room(session)
            return hub.invitations.accept(session, me, request)
        case requests.CancelInvitation():
            return hub.invitations.cancel(me, request.invitation_id)
    return None


def _route_in_room(
    hub: "Hub", session: "Session", room: LiveRoom, player_id: int, request: requests.Request
) -> Verdict | Slow | None:
    match request:
        case requests.LeaveRoom():
            room.leave(player_id, "quit", request.save)
        case requests.Start() if room.state.duel:
            room.handle(player_id, request)
            return room.start_if_all_ready()
        case requests.Start():
            room.check_master(player_id)
            return hub.solo.start(room, player_id) if room.state.mode == "solo" else room.start()
        case requests.Kick():
            room.check_may_manage(player_id)
            if request.player_id == player_id:
                raise Refusal("bad_message", "To go yourself, send leave_room.")
            room.kick(request.player_id)
        case requests.AddBot():
            return hub.bots.add(room, player_id, request.skill)
        case requests.RemoveBot():
            hub.bots.remove(room, player_id, request.player_id)
        case requests.Hint():
            return hub.solo.hint(session, room, player_id, request.sudoku)
        case _:
            return room.handle(player_id, request)
    return None
