"""The plans that a change to a room, a preset or a bank would upset."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from adminsite.banks.stock import BankError
from adminsite.events import reserving
from adminsite.events.models import Round, Schedule, Tournament


def plans_needing(field: str, objects: Any) -> list[str]:
    """The games still to come whose `room`, `preset` or `bank` is among the objects."""
    path = "tournament__room" if field == "room" else field
    rounds = Round.objects.filter(Q((f"{path}__in", objects)), match=None)
    tournaments = Tournament.objects.filter(pk__in=rounds.values("tournament"))
    schedules = Schedule.objects.filter(Q((f"{field}__in", objects)), next_run__isnull=False)
    return [
        *(
            _("The tournament {name}: change or delete its coming rounds first.").format(name=each)
            for each in tournaments.order_by("pk")
        ),
        *(
            _("The schedule {name}: change or delete it first.").format(name=each)
            for each in schedules.order_by("pk")
        ),
    ]


def reserve_again() -> list[str]:
    """After a preset has changed. Returns a warning for each tournament that now lacks puzzles."""
    warnings = []
    for tournament in Tournament.objects.filter(finished_at=None).order_by("pk"):
        try:
            reserving.reserve(tournament)
        except BankError as error:
            warnings.append(
                _("The tournament {tournament} lacks puzzles now. {error}").format(
                    tournament=tournament, error=error
                )
            )
    return warnings
