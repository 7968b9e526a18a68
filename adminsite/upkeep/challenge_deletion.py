"""Deleting a challenge, with its attempts, their moves and its results."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from adminsite.challenges.models import Attempt, AttemptQuerySet, Challenge
from adminsite.events.models import Round
from adminsite.history.models import Match, Standing
from adminsite.rooms import service_commands
from adminsite.rooms.models import Room
from adminsite.store import journal_edits
from adminsite.upkeep.change_log import delete_with_log

ATTEMPTS_AT_ONCE = 20  # games wait for each deletion


class ChallengeIsNeeded(Exception):
    """The text says why, for the host."""


def check_deletable(challenge: Challenge) -> None:
    round = Round.objects.filter(challenge=challenge).first()
    if round is None:
        return
    if round.match_id:
        text = _(
            "{challenge} has been played as a tournament's round. Delete the tournament first."
        )
    else:
        text = _("{challenge} is a round of a tournament. Take it out of the tournament first.")
    raise ChallengeIsNeeded(text.format(challenge=challenge))


@transaction.atomic
def delete_some(challenge: Challenge, by: str) -> bool:
    """A few attempts or, after the last, the challenge itself. True once that is gone.

    Whoever is playing it is sent away.
    """
    locked = challenge.lock()
    if locked is None:
        return True
    check_deletable(locked)
    # Settled without a match: between batches, nobody starts and no partial results come out.
    Challenge.objects.filter(pk=locked.pk, settled_at=None).update(settled_at=timezone.now())
    some = list(locked.attempts.locked().values_list("pk", flat=True)[:ATTEMPTS_AT_ONCE])
    _delete_attempts(locked, Attempt.objects.filter(pk__in=some), by)
    if len(some) == ATTEMPTS_AT_ONCE:
        return False
    delete_with_log(Challenge.objects.filter(pk=locked.pk))
    delete_with_log(Match.objects.filter(pk=locked.match_id or 0))
    return True


def _delete_attempts(challenge: Challenge, attempts: AttemptQuerySet, by: str) -> None:
    room_ids = attempts.values("journal_room_id")
    running = attempts.unended().values("journal_room_id")
    in_use = list(Room.objects.filter(pk__in=running))
    Room.objects.filter(pk__in=room_ids).delete()
    journal_edits.delete(room_ids)
    standings = Standing.objects.filter(match=challenge.match_id or 0, journal_room_id__in=room_ids)
    standings.update(journal_room_id=None, journal_position=None)
    attempts.delete()
    service_commands.refresh(in_use, by)
