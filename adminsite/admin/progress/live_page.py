"""Who in a room needs help. Like the room's page, it is rebuilt from the journal every second."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from adminsite.admin.rooms.live import clock
from adminsite.admin.site import site
from adminsite.admin.visibility import find_visible, visible_to
from adminsite.common.alphabet import alphabetical
from adminsite.common.times import to_ms
from adminsite.groups.models import Member
from adminsite.history.models import Match
from adminsite.history.replay import rule_sentences
from adminsite.progress.lesson import Pupil, level_of, pupils
from adminsite.progress.picture import pictures
from adminsite.rooms import loading
from adminsite.rooms.models import Room
from adminsite.store.models import Heartbeat
from twisted_server.games.state import RoomState


def live_page(request: HttpRequest, room_id: int) -> HttpResponseBase:
    if not request.user.has_perm("rooms.view_room"):
        raise PermissionDenied
    room = find_visible(request.user, Room.objects.select_related("group"), pk=room_id)
    stored = loading.load(room)
    state = stored.state if stored else RoomState(room.mode, room.hosted_settings(), None)
    match, is_up = state.match, Heartbeat.is_fresh()
    now = to_ms(timezone.now()) if is_up else None
    here = pupils(state, stored.names if stored else {}, now)
    chosen = next((each for each in here if str(each.player_id) == request.GET.get("player")), None)
    context: dict[str, Any] = {
        "title": _("Who needs help in {room}").format(room=room.label),
        "room": room,
        "group": room.group,
        "service_running": is_up,
        "phase": "paused" if match and match.paused_at else state.phase,
        "clock": clock(match) if match and is_up else None,
        "allows_hints": state.settings_in_force.hints,
        "pupils": here,
        "stuck": [each for each in here if each.work and each.work.trouble],
        "missing": _missing(room, here),
        "chosen": chosen,
        "pictures": pictures(state, chosen.player_id) if chosen and chosen.work else [],
    }
    if match and match.running and (dealt := match.deal.puzzles):
        puzzles = [graded.puzzle for graded in dealt]
        rules = dict.fromkeys(each for puzzle in puzzles for each in rule_sentences(puzzle))
        context |= {"level": level_of(dealt[0]), "puzzles": puzzles, "rules": list(rules)}
    if not match and state.endings:
        last = Match.objects.filter(pk=state.endings[-1].match_id)
        context["last_match"] = visible_to(request.user, last).first()
    return render(request, "admin/progress/live.html", site.each_context(request) | context)


def _missing(room: Room, here: list[Pupil]) -> list[Member]:
    """Nobody is expected in a room that a member has made."""
    if not (room.group_id and room.hosted):
        return []
    members = Member.objects.current().filter(group=room.group_id).select_related("player")
    came = {each.player_id for each in here}
    absent = (each for each in members if each.player_id not in came)
    return sorted(absent, key=lambda each: alphabetical(each.player.name))


site.add_page("progress/room/<int:room_id>/", live_page, "progress_live")
