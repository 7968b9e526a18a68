from django.utils.translation import gettext as _

from adminsite.events import reserving
from adminsite.events.models import Tournament
from adminsite.rooms.models import Room

BREAK_S = 15


def rehearsal_of(tournament: Tournament) -> Tournament:
    """A copy to play now, in a room of its own and on starter puzzles, so that it spoils nothing.

    While one is unfinished, that is returned again.
    """
    tournament.lock()
    room, _created = Room.objects.get_or_create(code=f"rehearsal-{tournament.pk}")
    if unfinished := room.tournament_set.filter(finished_at=None).first():
        return unfinished
    rehearsal = room.tournament_set.create(
        name=_("Rehearsal of {tournament}").format(tournament=tournament)[:80],
        scoring=tournament.scoring,
        automatic=tournament.automatic,
        late_entry=tournament.late_entry,
        count_bots=True,
    )
    for round in tournament.rounds.all():
        preset = round.preset or (tournament.room.preset if tournament.room else None)
        rehearsal.rounds.create(preset=preset, break_s=min(round.break_s, BREAK_S))
    reserving.reserve(rehearsal)
    return rehearsal
