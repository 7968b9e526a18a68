"""Ending a game from the admin, which asks first because the game cannot be taken up again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from adminsite.admin.confirming import ask_first
from adminsite.admin.rooms.buttons import press
from adminsite.admin.visibility import visible_to
from adminsite.events.models import Round
from adminsite.rooms import loading
from adminsite.rooms.models import Room


def ask_to_end(request: HttpRequest, room: Room) -> HttpResponse:
    if (match_id := current_match_id(room)) is None:
        messages.info(request, _("No game is running."))
        return redirect(_page(room))
    consequences = [_("It stops for everyone, with the standings as they are, and cannot go on.")]
    if round := visible_to(request.user, Round).filter(match=match_id).first():
        consequences.append(
            _("It is a round of {tournament}, and will count.").format(tournament=round.tournament)
        )
    question = _("End the game in {room}?").format(room=room.label)
    fields = {"match_id": match_id}
    return ask_first(request, question, consequences, _("Yes, end the game"), _page(room), fields)


def end(request: HttpRequest, room: Room) -> HttpResponse:
    """The next game may have begun while the host was being asked about the last."""
    asked_about = request.POST.get("match_id")
    if asked_about and asked_about != str(current_match_id(room)):
        messages.info(request, _("That game had ended already."))
    else:
        press(request, "end", room.code)
    return redirect(_page(room))


def current_match_id(room: Room) -> int | None:
    stored = loading.load(room)
    return stored.state.match.deal.match_id if stored and stored.state.match else None


def _page(room: Room) -> str:
    return reverse("admin:rooms_room_change", args=[room.pk])
