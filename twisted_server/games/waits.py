"""How long a room waits for those who have lost their connection."""

from typing import NamedTuple


class Waits(NamedTuple):
    place_kept_ms: int = 120_000  # between games
    absentee_grace_ms: int = 60_000  # in a race whose unfinished players are all away
    deserted_ms: int = 30 * 60_000  # in a game without a time limit, once all have gone
