from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from adminsite.common.background import BackgroundWork

# What the default limits admit from one address at once.
MOST_PLAYERS, MOST_ROOMS = 2000, 250
MOST_MOVES_PER_S = 5000
LONGEST_S = 300

INTERRUPTED = "This test was interrupted, and has no figures."


def _between(lowest: float, highest: float) -> list[Any]:
    return [MinValueValidator(lowest), MaxValueValidator(highest)]


class StressTest(BackgroundWork):
    """One run of `sudoku-bots load` against this server."""

    class Transport(models.TextChoices):
        WS = "ws", "WebSocket, as browsers do"
        TCP = "tcp", "TCP"
        BOTH = "both", "Both"

    rooms = models.PositiveSmallIntegerField(default=10, validators=_between(1, MOST_ROOMS))
    players = models.PositiveSmallIntegerField(
        "players in each room",
        default=8,
        validators=_between(1, MOST_PLAYERS),
        help_text=f"Up to {MOST_PLAYERS:,} in all rooms together.",
    )
    rate = models.FloatField(
        "moves a second, each",
        default=1,
        validators=_between(0.05, 20),
        help_text=f"0.2 is a move every five seconds. Up to {MOST_MOVES_PER_S:,} a second in all.",
    )
    seconds = models.PositiveSmallIntegerField(
        default=20, validators=_between(1, LONGEST_S), help_text=f"Up to {LONGEST_S}."
    )
    transport = models.CharField(
        "players connect by", max_length=4, choices=Transport, default=Transport.WS
    )
    stop_asked = models.BooleanField(default=False)
    report = models.JSONField(null=True)
    # What it has made, until that is cleared away.
    room_codes = models.JSONField(default=list)
    player_ids = models.JSONField(default=list)

    class Meta:
        default_permissions = ("add", "view")
        constraints = [
            models.UniqueConstraint(
                fields=["status"],
                condition=models.Q(status=BackgroundWork.Status.RUNNING),
                name="one_stress_test_at_a_time",
            ),
        ]

    def __str__(self) -> str:
        rooms = "1 room" if self.rooms == 1 else f"{self.rooms} rooms"
        return f"{rooms} of {self.players:,}, for {self.seconds} s"

    @property
    def under_way(self) -> bool:
        return self.status == self.Status.RUNNING and not self.interrupted

    @property
    def outcome(self) -> str:
        if self.interrupted:
            return INTERRUPTED
        return self.summary or "Starting."
