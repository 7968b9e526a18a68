"""What a match copies from its room and that room's group, beyond the common puzzles."""

from collections import defaultdict
from typing import cast

from msgspec.structs import replace

from adminsite.banks.drawing import draw_of_level
from adminsite.groups.models import Member
from adminsite.history.strengths import strengths
from adminsite.rooms.levels import as_played, members_with_own_terms
from adminsite.rooms.models import Room
from adminsite.rooms.rebuilding import rebuild
from twisted_server.games.modes import MODES
from twisted_server.games.state import Level, MatchSetup
from twisted_server.puzzles.grades import nearest_grade
from twisted_server.puzzles.puzzle import Difficulty, Kind


def completed(setup: MatchSetup, room: Room, plans_owner_id: int | None = None) -> MatchSetup:
    """Absent members are dealt for too, since they may yet come."""
    owner_id = room.owner_id or plans_owner_id
    setup = replace(setup, mode=room.mode, group_id=room.group_id, owner_id=owner_id)
    setup = replace(setup, settings=as_played(setup.settings, room))
    if MODES[room.mode].board == "team":
        return _with_teams(setup, room)
    if setup.settings.own_levels:
        return _with_levels(setup, list(members_with_own_terms(room)))
    return setup


def _with_teams(setup: MatchSetup, room: Room) -> MatchSetup:
    members = Member.objects.current().filter(group=room.group_id or 0)
    if setup.settings.teams_by == "kept":
        return replace(
            setup, kept_teams={each.player_id: each.team for each in members if each.team}
        )
    if setup.settings.teams_by == "random":
        return setup
    player_ids = [each.player_id for each in members]
    if room.group_id is None and (rebuilt := rebuild(room)):
        player_ids = list(rebuilt.state.members)
    return replace(setup, strengths=strengths(player_ids, room.group_id))


def _with_levels(setup: MatchSetup, members: list[Member]) -> MatchSetup:
    settings, players = setup.settings, defaultdict[tuple[Kind, Difficulty], set[int]](set)
    for member in members:
        if member.kind or member.difficulty:
            kind = cast(Kind, member.kind) or settings.kind
            wanted = cast(Difficulty, member.difficulty) or settings.difficulty
            players[kind, nearest_grade(kind, wanted)].add(member.player_id)
    common = {(each.puzzle.kind, each.difficulty) for each in setup.puzzles}
    levels = []
    for level, player_ids in players.items():
        if {level} != common:
            drawn = draw_of_level(
                setup.bank_id, *level, settings.variant, settings.sudokus, setup.puzzle_ids
            )
            levels.append(Level(frozenset(player_ids), tuple(drawn.values()), tuple(drawn)))
    extra_time = {
        each.player_id: each.extra_time_percent
        for each in members
        if each.extra_time_percent and settings.duration_s
    }
    return replace(setup, levels=tuple(levels), extra_time=extra_time)
