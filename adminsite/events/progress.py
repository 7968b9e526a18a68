"""Where a tournament stands, and when its next round is due."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.utils import timezone

from adminsite.events.models import GRACE, Round, Tournament
from adminsite.history.models import Match

State = Literal["waiting", "playing", "break", "finished"]


class Progress(NamedTuple):
    state: State
    rounds: int
    played: int
    round: Round | None = None  # the one being played, or the next
    due_at: datetime | None = None  # None if it waits for the host
    planned_at: datetime | None = None  # the date of a first round that waits for the host

    @property
    def number(self) -> int:
        return self.played + 1

    @property
    def expected_at(self) -> datetime | None:
        """The time that the next round is announced for."""
        if self.planned_at and timezone.now() < self.planned_at + GRACE:
            return self.planned_at
        return self.due_at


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
    by_itself = tournament.automatic and not round.held
    if not played:
        if by_itself:
            return Progress("waiting", len(rounds), 0, round, due_at=tournament.starts_at)
        planned_at = None if round.held else tournament.starts_at
        return Progress("waiting", len(rounds), 0, round, planned_at=planned_at)
    last = rounds[played - 1]
    due_at = ended[last.match_id or 0] + timedelta(seconds=last.break_s)
    return Progress("break", len(rounds), played, round, due_at if by_itself else None)
