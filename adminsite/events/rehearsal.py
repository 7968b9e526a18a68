from django.utils.translation import gettext as _

from adminsite.events import reserving
from adminsite.events.models import Tournament
from adminsite.rooms.models import Room

BREAK_S = 15


def new_rehearsal(tournament: Tournament) -> Tournament:
    """A copy to play now, in a room of its own and on starter puzzles, so that it spoils nothing.

    It takes the place of any that is unfinished.
    """
    tournament.lock()
    room, _created = Room.objects.get_or_create(code=f"rehearsal-{tournament.pk}")
    room.tournament_set.filter(is_rehearsal=True, finished_at=None).delete()
    rehearsal = room.tournament_set.create(
        name=_("Rehearsal of {tournament}").format(tournament=tournament)[:80],
        is_rehearsal=True,
        time_zone=tournament.time_zone,
        scoring=tournament.scoring,
        automatic=tournament.automatic,
        late_entry=tournament.late_entry,
        latecomers=tournament.latecomers,
        count_bots=True,
    )
    for round in tournament.rounds.all():
        preset = round.preset or (tournament.room.preset if tournament.room else None)
        rehearsal.rounds.create(preset=preset, break_s=min(round.break_s, BREAK_S))
    reserving.reserve(rehearsal)
    return rehearsal
