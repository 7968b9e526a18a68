"""Times how long a move takes to reach another player, as a new score.

A score does not say which move caused it, so it is matched by the number of cells left.
"""

from collections import deque
from math import ceil

from bots.load.histogram import Histogram
from bots.load.plan import Plan

# In a larger room the server may pass on only the leaders' scores.
MOST_WITH_EVERY_SCORE = 500


class ScoreTimer:
    """One player's moves whose scores the observer has not seen yet."""

    def __init__(self, plan: Plan, times: Histogram) -> None:
        self._times = times
        self._every_score_comes = plan.players <= MOST_WITH_EVERY_SCORE
        self._awaited = deque[tuple[int, float]](maxlen=ceil(plan.rate * plan.patience) + 1)

    def expect(self, cells_left: int, due: float) -> None:
        self._awaited.append((cells_left, due))

    def give_up(self) -> None:
        """After a refused move, the scores are no longer the expected ones."""
        self._awaited = deque(maxlen=0)

    def see(self, cells_left: int, now: float) -> None:
        dues = [due for score, due in self._awaited if score == cells_left]
        if not dues:
            return
        # The server may merge several moves into one score, which then counts for all of them.
        # Where it leaves scores out, only the newest move can be timed.
        shown = dues[0] if self._every_score_comes else dues[-1]
        while self._awaited and self._awaited[0][1] <= shown:
            _, due = self._awaited.popleft()
            if self._every_score_comes or due == shown:
                self._times.add((now - due) * 1000)
