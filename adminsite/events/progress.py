"""Where a tournament stands, and when its next round is due."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from adminsite.events.models import Round, Tournament
from adminsite.history.models import Match

State = Literal["waiting", "playing", "break", "finished"]


class Progress(NamedTuple):
    state: State
    rounds: int
    played: int
    round: Round | None = None  # the one being played, or the next
    due_at: datetime | None = None  # None if it waits for the host

    @property
    def number(self) -> int:
        return self.played + 1


def progress_of(tournament: Tournament) -> Progress:
    rounds = list(tournament.rounds.all())
    # Of the rounds as just read, since a node may start or end one between the two queries.
    matches = Match.objects.filter(pk__in=[round.match_id for round in rounds if round.match_id])
    ended = dict(matches.values_list("pk", "ended_at"))
    played = len(ended)
    if played == len(rounds):
        return Progress("finished" if rounds else "waiting", played, played)
    round = rounds[played]
    if round.match_id:
        return Progress("playing", len(rounds), played, round)
    if not played:
        return Progress(
            "waiting", len(rounds), 0, round, None if round.held else tournament.starts_at
        )
    last = rounds[played - 1]
    due_at = ended[last.match_id or 0] + timedelta(seconds=last.break_s)
    by_itself = tournament.automatic and not round.held
    return Progress("break", len(rounds), played, round, due_at if by_itself else None)
