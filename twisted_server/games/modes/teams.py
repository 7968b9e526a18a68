"""`teams`: each team shares a grid, and all teams race on the same puzzles."""

from collections import Counter
from collections.abc import Collection
from random import Random

from twisted_server.games import moves, standings
from twisted_server.games.context import RoomContext
from twisted_server.games.effects import Verdict
from twisted_server.games.mode import Mode
from twisted_server.games.moves import Changes, Writing
from twisted_server.games.racing import Racing
from twisted_server.games.roster import Roster
from twisted_server.games.shared_game import SharedGame
from twisted_server.games.state import Match, Side
from twisted_server.games.team_making import draw_teams, smallest
from twisted_server.translation import gettext_noop
from twisted_server.wire import requests


class Teams(Racing, SharedGame):
    """A team's side is its number, negated."""

    mode = Mode(
        name="teams",
        title=gettext_noop("Teams"),
        summary=gettext_noop("Teams: each team shares a grid, and they race"),
        board="team",
        notes="team",
        placings="team",
        rank_key=standings.by_time_then_progress,
        won_by="finishing",
        options=("teams", "feedback", "penalty_s", "end_on", "shadows"),
    )
    own_requests = (*SharedGame.own_requests, requests.Watch)

    def __init__(self, context: RoomContext, roster: Roster) -> None:
        super().__init__(context, roster)
        self._starting: dict[int, int] = {}  # each player's team, until they are enrolled

    def begin(self, match: Match, now: int) -> None:
        self._starting = self._make_teams(match)
        super().begin(match, now)

    def team_for(self, match: Match, player_id: int) -> Side:
        team = self._starting.pop(player_id, None) or match.deal.kept_teams.get(player_id)
        entrants = match.entrants
        finished = {-each.team for each in entrants.values() if each.time_ms is not None}
        if team is None or team in finished:
            sizes = Counter(
                -entrants[each].team for each in filter(self.state.is_playing, entrants)
            )
            teams = _teams_in_play(match, sizes)
            team = smallest(teams - finished or teams, sizes)
        return -team

    def serve(self, player_id: int, request: requests.Request, now: int) -> None:
        if isinstance(request, requests.Watch):
            self.shadows.watch(player_id, request.player_ids)
        else:
            SharedGame.serve(self, player_id, request, now)

    def check_access(self, match: Match, player_id: int, move: Writing, changes: Changes) -> None:
        SharedGame.check_access(self, match, player_id, move, changes)
        Racing.check_access(self, match, player_id, move, changes)

    def record_move(self, player_id: int, move: Writing, changes: Changes, now: int) -> Verdict:
        board = self.state.current.board_of(player_id)
        version = board.version
        verdict = super().record_move(player_id, move, changes, now)
        if board.version != version:
            self.shadows.tell_teams_watchers(player_id, move.sudoku, changes)
        return verdict

    def after_move(self, match: Match, player_id: int, now: int) -> None:
        if moves.is_solved(match, player_id):
            self.finish(match, player_id, now)

    def player_left(self, player_id: int, now: int) -> None:
        SharedGame.player_left(self, player_id, now)
        Racing.player_left(self, player_id, now)

    def _make_teams(self, match: Match) -> dict[int, int]:
        members, kept = self.state.members, match.deal.kept_teams
        players = list(filter(self.state.is_playing, self.state.connected()))
        if kept:
            teams = {each: kept[each] for each in players if each in kept}
        else:
            people = (each for each in players if not members[each].bot)
            chance = Random(f"{match.deal.match_id} {match.starts_at}")
            teams = draw_teams(people, match.settings.teams, chance, match.deal.strengths)
        sizes = Counter(teams.values())
        in_play = _teams_in_play(match, sizes)
        for player_id in players:
            if player_id not in teams:
                teams[player_id] = smallest(in_play, sizes)
                sizes[teams[player_id]] += 1
        return teams


def _teams_in_play(match: Match, present: Collection[int]) -> set[int]:
    """A kept team of whom nobody has come is left out, while two others are there to race."""
    kept = set(match.deal.kept_teams.values())
    if not kept:
        return set(range(1, match.settings.teams + 1))
    if len(present) > 1:
        return set(present)
    return kept if len(kept) > 1 else kept | {2 if 1 in kept else 1}
