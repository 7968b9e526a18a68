"""Disqualifying and reinstating. Only results change: the room and its journal never hear of it."""

from django.db import transaction

from adminsite.history.models import Match, Standing
from adminsite.history.results import results


@transaction.atomic
def correct(standing: Standing, disqualified: bool, reason: str, by: str) -> bool:
    """Returns False if the standing was already as asked, and nothing has changed."""
    match = Match.objects.select_for_update().get(pk=standing.match_id)
    differing = match.standings.filter(pk=standing.pk).exclude(disqualified=disqualified)
    if not differing.update(disqualified=disqualified):
        return False
    standing.corrections.create(disqualified=disqualified, reason=reason, made_by=by)
    match.winner_id = results(match, match.standings.all()).winner_id
    match.save(update_fields=["winner"])
    return True
