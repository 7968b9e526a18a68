"""The plans that a change to a room, a preset or a bank would upset."""

from typing import Any

from django.db.models import Q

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
            f"The tournament {each}: change or delete its coming rounds first."
            for each in tournaments.order_by("pk")
        ),
        *(f"The schedule {each}: change or delete it first." for each in schedules.order_by("pk")),
    ]


def reserve_again() -> list[str]:
    """After a preset has changed. Returns a warning for each tournament that now lacks puzzles."""
    warnings = []
    for tournament in Tournament.objects.filter(finished_at=None).order_by("pk"):
        try:
            reserving.reserve(tournament)
        except BankError as error:
            warnings.append(f"The tournament {tournament} lacks puzzles now. {error}")
    return warnings
