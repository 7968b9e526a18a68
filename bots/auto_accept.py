"""Makes a bot agree to contact requests, invitations and rematches."""

from bots.client import Client, Disconnected, Refused
from twisted_server.wire import messages, requests


def accept_offers(client: Client, message: messages.Message) -> None:
    for reply in _replies(client, message):
        # The other side may have changed its mind meanwhile, which needs no answer.
        client.request(reply).addErrback(lambda failure: failure.trap(Refused, Disconnected))


def _replies(client: Client, message: messages.Message) -> list[requests.Request]:
    view = client.view
    match message:
        case messages.Contacts():
            asking = [each for each in message.contacts if each.state == "asking"]
            return [requests.AddContact(each.player_id) for each in asking]
        case messages.Invitation(state="pending") if message.sender.player_id != view.player_id:
            company = any(each.connected and not each.bot for each in view.players.values())
            answer = requests.Decline if view.game and company else requests.Accept
            return [answer(message.invitation_id)]
        case messages.Room(state="waiting") if message.duel:
            waiting = [each.player_id for each in message.duel if not each.ready]
            return [requests.Start()] if waiting == [view.player_id] else []
    return []
