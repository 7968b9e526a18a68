"""Tells everyone who is in which team, and how far each team has come."""

from collections import defaultdict
from collections.abc import Mapping
from math import inf

from msgspec.structs import replace

from twisted_server.games import standings
from twisted_server.games.broadcast import views
from twisted_server.games.broadcast.broadcaster import Broadcaster
from twisted_server.games.state import Match, RoomState, empty_cells
from twisted_server.wire import messages

_NO_TEAMS = messages.Teams(None, [], None, None)


class TeamLists:
    def __init__(self, state: RoomState, broadcast: Broadcaster) -> None:
        self._state = state
        self._broadcast = broadcast
        self.kept: Mapping[int, int] = {}  # by player, the teams that the room's group keeps
        self._told: dict[int, messages.Teams] = {}  # by player

    @property
    def are_in_use(self) -> bool:
        """Also just after a change of mode, when the last lists must be taken back."""
        return bool(self._told) or self._broadcast.mode.board == "team"

    def welcome(self, player_id: int) -> None:
        """They are told at the next review."""
        self._told.pop(player_id, None)

    def review(self) -> None:
        """Tell those whose lists have changed."""
        is_played = self._state.phase == "running" and self._broadcast.mode.board == "team"
        match = self._state.match if is_played else None
        team_of = self._team_of(match)
        teams = self._teams(match, team_of)
        readers = defaultdict[int | None, list[int]](list)
        for player_id in self._state.connected():
            readers[team_of.get(player_id)].append(player_id)
        told, self._told = self._told, {}
        for own, player_ids in readers.items():
            news = _as_seen(match, teams, own)
            if teams:
                self._told |= dict.fromkeys(player_ids, news)
            if behind := [each for each in player_ids if told.get(each, _NO_TEAMS) != news]:
                self._broadcast.tell_each(behind, news)

    def _team_of(self, match: Match | None) -> dict[int, int]:
        state = self._state
        if self._broadcast.mode.board != "team":
            return {}
        if match:
            return {
                each: -its.team for each, its in match.entrants.items() if each not in state.banned
            }
        if state.settings_in_force.teams_by != "kept":
            return {}
        kept = state.match.deal.kept_teams if state.match else self.kept
        seated = (each for each, member in state.members.items() if member.seat is not None)
        return {each: kept[each] for each in seated if each in kept}

    def _teams(self, match: Match | None, team_of: Mapping[int, int]) -> list[messages.Team]:
        players = defaultdict[int, list[int]](list)
        for player_id, number in team_of.items():
            players[number].append(player_id)
        times = standings.finishing_times(self._state) if match else ()
        is_cut, teams = self._broadcast.interest is not None, []
        for number, player_ids in sorted(players.items()):
            if match is None:
                teams.append(views.team(number, player_ids, is_cut))
                continue
            team = views.team(number, list(filter(self._state.is_playing, player_ids)), is_cut)
            time_ms = match.entrants[player_ids[0]].time_ms
            rank = None if time_ms is None else standings.finishing_rank(time_ms, times)
            cells_left = match.cells_left_of(player_ids[0])
            teams.append(replace(team, cells_left=cells_left, time_ms=time_ms, rank=rank))
        return teams


def _as_seen(match: Match | None, teams: list[messages.Team], own: int | None) -> messages.Teams:
    if match is None or not teams:
        return messages.Teams(None, teams, own, None)
    if (ranks := match.settings.ranks) != "all":
        keys = [(inf if each.time_ms is None else each.time_ms, each.cells_left) for each in teams]
        places = (1 + sum(other < key for other in keys) for key in keys)
        teams = [
            team if standings.is_shown(place, ranks) else _withheld(team, team.team == own)
            for team, place in zip(teams, places, strict=True)
        ]
    return messages.Teams(match.deal.match_id, teams, own, empty_cells(match.deal.puzzles))


def _withheld(team: messages.Team, is_own: bool) -> messages.Team:
    return (
        replace(team, rank=None) if is_own else messages.Team(team.team, team.player_ids, team.size)
    )
