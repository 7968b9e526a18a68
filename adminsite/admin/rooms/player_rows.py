"""The list of players on a room's page."""

from typing import NamedTuple

from adminsite.admin.visibility import Host, visible_to
from adminsite.groups.models import Member
from adminsite.players.models import Player
from adminsite.rooms import guest_names
from adminsite.rooms.models import Room
from twisted_server.games.broadcast import views
from twisted_server.games.modes import MODES
from twisted_server.service.storage.records import StoredRoom
from twisted_server.wire import messages


class PlayerRow(NamedTuple):
    player: messages.Player
    skill: str | None  # of one of the server's own bots
    team: int | None
    hints: int
    guest: guest_names.GuestName | None  # in a room that gives nicknames
    is_member: bool  # of any group
    has_page: bool  # for this host


def player_rows(room: Room, stored: StoredRoom, host: Host) -> list[PlayerRow]:
    """By seat, so that no button moves under the pointer as the scores change."""
    state, pings = stored.state, room.activity.pings
    seats = {each: its.seat for each, its in state.members.items() if not its.projector}
    guests = {each.player_id: each for each in guest_names.guests_in(stored)}
    members = set(Member.objects.filter(player__in=seats).values_list("player", flat=True))
    with_pages = players_with_pages(host, list(seats))
    kept_teams = _kept_teams(room)
    rows = []
    for each in sorted(seats, key=lambda each: (seats[each] is None, seats[each])):
        entrant = state.match.entrants.get(each) if state.match else None
        rows.append(
            PlayerRow(
                views.player(state, each, stored.names[each], pings.get(str(each))),
                skill=state.members[each].skill,
                team=(-entrant.team or None) if entrant else kept_teams.get(each),
                hints=entrant.hints if entrant else 0,
                guest=guests.get(each),
                is_member=each in members,
                has_page=each in with_pages,
            )
        )
    return rows


def players_with_pages(host: Host, player_ids: list[int]) -> set[int]:
    if not host.has_perm("players.view_player"):
        return set()
    return set(visible_to(host, Player).filter(pk__in=player_ids).values_list("pk", flat=True))


def _kept_teams(room: Room) -> dict[int, int | None]:
    if room.group is None or MODES[room.mode].board != "team" or room.teams_by != "kept":
        return {}
    return dict(Member.objects.current().filter(group=room.group).values_list("player", "team"))
