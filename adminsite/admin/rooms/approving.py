"""Approving and refusing the names that a room's guests have typed."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from adminsite.rooms import guest_names, loading, service_commands
from adminsite.rooms.models import Room


def judge_names(request: HttpRequest, room: Room) -> None:
    """A name is sent as its digest, so a verdict holds only for the one that the host has read."""
    sent = request.POST
    approved = "refuse" not in sent
    digests = set(sent.getlist("refuse") or sent.getlist("approve") or sent.getlist("waiting"))
    stored = loading.load(room) if room.guest_names == "approved" else None
    present = guest_names.guests_in(stored) if stored else []
    judged = [guest for guest in present if guest.digest in digests]
    for guest in judged:
        guest_names.judge(room, guest.player_id, guest.digest, approved)
    if judged:
        service_commands.refresh([room], request.user.get_username())
        messages.success(request, _outcome(judged, approved))
    if len(judged) < len(digests):
        messages.warning(request, _("A guest has left, or has changed their name. Look again."))


def _outcome(judged: list[guest_names.GuestName], approved: bool) -> str:
    if not approved:
        return _("The others see that guest as {nickname}.").format(nickname=judged[0].nickname)
    text = ngettext("Approved {count} name.", "Approved {count} names.", len(judged))
    return text.format(count=len(judged))
