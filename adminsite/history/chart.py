"""The progress chart's lines and scales. A few players stand out, and the rest are a backdrop."""

from collections.abc import Sequence
from typing import NamedTuple

from adminsite.common.times import stopwatch
from adminsite.history.models import Standing
from adminsite.history.timeline import Timeline

NAMED_LINES = 5
SIDE = 1000  # of the square that the lines are drawn in, before it is stretched to the page
_POINTS_OF_NAMED, _POINTS_OF_OTHERS = 200, 25
_COUNT_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_SECOND_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
_MOST_TICKS = 5


class Tick(NamedTuple):
    percent: str
    label: str


class Chart(NamedTuple):
    counts_moves: bool  # in place of filled cells, for a grid that never fills up
    named: list[tuple[Standing, str]]  # with path data
    others: list[str]
    times: list[Tick]
    counts: list[Tick]


def chart(timeline: Timeline, standings: Sequence[Standing], followed: Standing | None) -> Chart:
    """The leaders get named lines, and so does the followed player, whatever their rank."""
    named = list(standings[:NAMED_LINES])
    if followed and followed not in named:
        named[-1:] = [followed]
    filled_at = {each: timeline.filled_at.get(each.player_id, []) for each in standings}
    most = max([1, *map(len, filled_at.values())])
    if not timeline.is_shared:
        most = max(most, sum(each.puzzle.givens.count(0) for each in timeline.deal.puzzles))
    span_ms = max(timeline.last_ms, 1000)

    def path(standing: Standing, points: int) -> str:
        times = filled_at[standing]
        counts = reversed(range(len(times), 0, -(len(times) // points + 1)))
        corners = [(times[count - 1], count) for count in counts]
        corners.append((standing.time_ms or timeline.last_ms, len(times)))
        # A staircase is exact only if it has every point, so a thinned line is drawn sloping.
        stroke = "H{}V{}" if len(times) < points else "L{} {}"
        return f"M0 {SIDE}" + "".join(
            stroke.format(ms * SIDE // span_ms, SIDE - count * SIDE // most)
            for ms, count in corners
        )

    return Chart(
        counts_moves=not timeline.deal.puzzles,
        named=[(each, path(each, _POINTS_OF_NAMED)) for each in named],
        others=[path(each, _POINTS_OF_OTHERS) for each in standings if each not in named],
        times=[
            Tick(f"{seconds * 1000 / span_ms:.1%}", stopwatch(seconds * 1000))
            for seconds in _ticks(span_ms // 1000, _SECOND_STEPS)
        ],
        counts=[
            Tick(f"{1 - count / most:.1%}", str(count)) for count in _ticks(most, _COUNT_STEPS)
        ],
    )


def _ticks(highest: int, steps: Sequence[int]) -> range:
    widest = steps[-1] * (highest // (steps[-1] * _MOST_TICKS) + 1)
    step = next((step for step in steps if highest <= step * _MOST_TICKS), widest)
    return range(0, highest + 1, step)
