"""Disqualifying and reinstating. The record is here, and a room reads it when it is told to."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from adminsite.history.models import Match, Standing
from adminsite.history.results import results, with_players

BANNED = gettext_noop("Banned from the room.")
UNBANNED = gettext_noop("The ban was lifted.")


@transaction.atomic
def correct(standing: Standing, disqualified: bool, reason: str, by: str) -> bool:
    """Returns False if the standing was already as asked, and nothing has changed."""
    match = Match.objects.select_for_update().get(pk=standing.match_id)
    differing = match.standings.filter(pk=standing.pk).exclude(disqualified=disqualified)
    if not differing.update(disqualified=disqualified):
        return False
    standing.corrections.create(disqualified=disqualified, reason=reason, made_by=by)
    corrected = results(match, with_players().filter(match=match))
    match.winner_id, match.winning_team = corrected.winner_id, corrected.winning_team
    match.save(update_fields=["winner", "winning_team"])
    return True


def ban(standings: Iterable[Standing], by: str) -> int:
    """Returns how many were not disqualified already."""
    return sum(correct(standing, True, BANNED, by) for standing in standings)


def undo_ban(standings: QuerySet[Standing], by: str) -> int:
    """A disqualification that the host made for another reason stays."""
    return sum(
        correct(standing, False, UNBANNED, by)
        for standing in standings.filter(disqualified=True)
        if standing.corrections.latest("pk").reason == BANNED
    )
