"""The progress chart's lines and scales. A few players stand out, and the rest are a backdrop."""

from collections.abc import Sequence
from typing import NamedTuple

from adminsite.common.labels import team_label
from adminsite.common.times import stopwatch
from adminsite.history.models import Standing
from adminsite.history.results import Team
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


class Line(NamedTuple):
    """Whose progress a line shows: a player's or a team's."""

    name: str
    style: str
    filled_at: list[int]
    time_ms: int | None
    cells_dealt: int | None
    bot: bool = False
    disqualified: bool = False


class Chart(NamedTuple):
    counts_moves: bool  # in place of filled cells, for a grid that never fills up
    in_percent: bool  # of each one's own puzzle, where those differ
    named: list[tuple[Line, str]]  # with path data
    others: list[str]
    times: list[Tick]
    counts: list[Tick]


def player_chart(timeline: Timeline, standings: Sequence[Standing], followed: Standing) -> Chart:
    """The leaders get named lines, and so does the followed player, whatever their rank."""
    named = list(standings[:NAMED_LINES])
    if followed not in named:
        named[-1:] = [followed]

    def line(each: Standing, style: str) -> Line:
        filled_at = timeline.filled_at.get(each.journal_id, [])
        result = each.time_ms, each.cells_dealt, each.player.bot, each.disqualified
        return Line(each.shown_name, style, filled_at, *result)

    return _chart(
        timeline,
        [line(each, f"line-{number}") for number, each in enumerate(named, start=1)],
        [line(each, "other") for each in standings if each not in named],
    )


def team_chart(timeline: Timeline, teams: Sequence[Team]) -> Chart:
    lines = [
        Line(
            str(team_label(team.number)),
            f"team-{team.number}",
            timeline.team_filled_at.get(team.number, []),
            team.result.time_ms,
            team.result.cells_dealt,
            disqualified=team.rank is None,
        )
        for team in teams
    ]
    return _chart(timeline, lines, [])


def _chart(timeline: Timeline, named: list[Line], others: list[Line]) -> Chart:
    lines = named + others
    in_percent = len({line.cells_dealt for line in lines}) > 1
    most = max([1, *(len(line.filled_at) for line in lines)])
    if not timeline.is_shared:
        blanks = sum(each.puzzle.givens.count(0) for each in timeline.deal.puzzles)
        most = max(most, lines[0].cells_dealt or blanks)
    span_ms = max(timeline.last_ms, 1000)

    def path(line: Line, points: int) -> str:
        times, whole = line.filled_at, (line.cells_dealt if in_percent else None) or most
        counts = reversed(range(len(times), 0, -(len(times) // points + 1)))
        corners = [(times[count - 1], count) for count in counts]
        corners.append((line.time_ms or timeline.last_ms, len(times)))
        # A staircase is exact only if it has every point, so a thinned line is drawn sloping.
        stroke = "H{}V{}" if len(times) < points else "L{} {}"
        return f"M0 {SIDE}" + "".join(
            stroke.format(ms * SIDE // span_ms, SIDE - count * SIDE // whole)
            for ms, count in corners
        )

    top = 100 if in_percent else most
    return Chart(
        counts_moves=not timeline.deal.puzzles,
        in_percent=in_percent,
        named=[(each, path(each, _POINTS_OF_NAMED)) for each in named],
        others=[path(each, _POINTS_OF_OTHERS) for each in others],
        times=[
            Tick(f"{seconds * 1000 / span_ms:.1%}", stopwatch(seconds * 1000))
            for seconds in _ticks(span_ms // 1000, _SECOND_STEPS)
        ],
        counts=[Tick(f"{1 - count / top:.1%}", str(count)) for count in _ticks(top, _COUNT_STEPS)],
    )


def _ticks(highest: int, steps: Sequence[int]) -> range:
    widest = steps[-1] * (highest // (steps[-1] * _MOST_TICKS) + 1)
    step = next((step for step in steps if highest <= step * _MOST_TICKS), widest)
    return range(0, highest + 1, step)
