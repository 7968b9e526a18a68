"""Where a tournament stands, and when its next round is due."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from adminsite.events.models import Round, Tournament
from adminsite.events.scoring import ended_matches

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
    ended = {match.pk: match.ended_at for match in ended_matches(tournament)}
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
