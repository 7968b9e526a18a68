"""What a group's members, and its projector, may not ask for."""

from twisted_server.games.modes import MODES
from twisted_server.service.connections.connection import Connection
from twisted_server.translation import gettext as _
from twisted_server.wire import requests
from twisted_server.wire.errors import Refusal
from twisted_server.wire.messages import Membership

_FOR_A_PROJECTOR = (
    requests.GetGrid,
    requests.GetGroup,
    requests.GetPlayers,
    requests.GetResult,
    requests.GetStandings,
    requests.JoinRoom,
    requests.LeaveRoom,
    requests.ListRooms,
    requests.LogOut,
    requests.Watch,
)
_ABOUT_CONTACTS = (
    requests.AddContact,
    requests.Block,
    requests.GetContactLink,
    requests.GetContacts,
    requests.RemoveContact,
)


def check_group_rules(connection: Connection, request: requests.Request) -> None:
    if connection.player is None or (session := connection.player.session) is None:
        return
    if session.projector_key and not isinstance(request, _FOR_A_PROJECTOR):
        raise Refusal("not_allowed", _("A projector only shows the game."))
    if objection := _objection(session.membership, request):
        raise Refusal("not_allowed", objection)


def _objection(membership: Membership, request: requests.Request) -> str | None:
    if isinstance(request, requests.LinkDevice):  # its token would outlast the lesson and the group
        return _("Sign in on the other device with your PIN or your card.")
    if isinstance(request, _ABOUT_CONTACTS) and not membership.contacts:
        return _("Your host has turned contacts off.")
    if isinstance(request, requests.Invite | requests.Accept) and not membership.invitations:
        return _("Your host has turned invitations off.")
    is_own_room = isinstance(request, requests.CreateRoom) and not MODES[request.mode].is_solo
    if is_own_room and not membership.own_rooms:
        return _("Your host has turned off rooms of your own. You can still play alone.")
    return None
