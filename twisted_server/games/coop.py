"""`coop`: everyone writes on one grid at once, for one result."""

from twisted_server.games import events, moves, standings
from twisted_server.games.shared import SharedGame
from twisted_server.games.state import EVERYONE, Match, Placing
from twisted_server.wire import requests


class Coop(SharedGame):
    shares_notes = True
    own_requests = (*SharedGame.own_requests, requests.Note)

    def moved(self, match: Match, now: int) -> None:
        if moves.is_solved(match, EVERYONE):
            for player_id in match.entrants:
                self.table.record(events.Finished(now, player_id))
            self.end(match, "solved", now)

    def judge(self, match: Match) -> tuple[tuple[Placing, ...], int | None]:
        return standings.ranked(standings.unranked(match), standings.all_equal), None
