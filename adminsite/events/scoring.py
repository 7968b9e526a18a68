"""A tournament's overall standings, always worked out afresh from its matches."""

from bisect import bisect_left
from dataclasses import dataclass, field

from adminsite.common.times import stopwatch
from adminsite.events import points
from adminsite.events.models import Tournament
from adminsite.history.models import Match, Standing, name_all
from twisted_server.wire.names import lookalike_key, told_apart

MS_PER_CELL_LEFT = 10_000


@dataclass
class OverallStanding:
    player_id: int
    name: str
    bot: bool
    rank: int = 0
    points: int = 0
    time_ms: int = 0
    mistakes: int = 0
    round_ranks: list[int | None] = field(default_factory=list)  # None if they did not count

    @property
    def time(self) -> str:
        return stopwatch(self.time_ms, exact=True)


def ended_matches(tournament: Tournament) -> list[Match]:
    return list(Match.objects.filter(pk__in=tournament.rounds.values("match")).order_by("pk"))


def overall(tournament: Tournament) -> list[OverallStanding]:
    rounds = [(match, _entrants(tournament, match)) for match in ended_matches(tournament)]
    names = _names([each for _, standings in rounds for each in standings])
    lines = {
        each.player_id: OverallStanding(each.player_id, names[each.player_id], each.player.bot)
        for _, standings in rounds
        for each in standings
        if not each.disqualified
    }
    late = dict(tournament.rounds.values_list("match", "late_player_ids"))
    played = [
        _add_round(lines, match, standings, late.get(match.pk)) for match, standings in rounds
    ]
    if tournament.points_by_turnout:
        earned = points.by_turnout(played)
    else:
        earned = points.by_rank(played, tournament.rounds.count())
    for line in lines.values():
        line.points = earned[line.player_id]

    def sort_key(line: OverallStanding) -> tuple[int, int, int]:
        return -line.points if tournament.scoring == "points" else 0, line.time_ms, line.mistakes

    sort_keys = sorted(map(sort_key, lines.values()))
    for line in lines.values():
        line.rank = 1 + bisect_left(sort_keys, sort_key(line))
    return sorted(lines.values(), key=sort_key)


def _entrants(tournament: Tournament, match: Match) -> list[Standing]:
    standings = list(match.standings.select_related("player"))
    name_all(standings)
    return [each for each in standings if tournament.count_bots or not each.player.bot]


def _names(earliest_first: list[Standing]) -> dict[int, str]:
    """By player id: the name from their last round, numbered anew if another has it too.

    As in a room, it is whoever took the name by a rename that gives way, or else whoever has left.
    """
    last = {each.player_id: each for each in earliest_first}.values()
    holders: dict[str, Standing] = {}
    namesakes = []
    for each in sorted(last, key=lambda each: (each.was_renamed, -each.match_id, each.pk)):
        if holders.setdefault(lookalike_key(each.shown_name), each) is not each:
            namesakes.append(each)
    names = {each.player_id: each.shown_name for each in holders.values()}
    numbered = told_apart((each.player.name for each in namesakes), taken=names.values())
    return names | {each.player_id: name for each, name in zip(namesakes, numbered, strict=True)}


def _add_round(
    lines: dict[int, OverallStanding],
    match: Match,
    entrants: list[Standing],
    late_ids: list[int] | None,
) -> points.PlayedRound:
    """Adds to each line all but its points, which depend on every round."""
    standings = [each for each in entrants if not each.disqualified]
    told_ranks = sorted(each.rank for each in standings)
    ranks = {each.player_id: 1 + bisect_left(told_ranks, each.rank) for each in standings}
    by_player = {each.player_id: each for each in standings}
    blanks = sum(puzzle.givens.count("0") for puzzle in match.puzzles.all() if not puzzle.dealt_to)
    # With anyone's extra time, or one who did not finish could beat one who did.
    allowed_ms = max([match.allowed_ms, *(each.played_ms or 0 for each in entrants)])
    for player_id, line in lines.items():
        standing = by_player.get(player_id)
        if standing is None:
            line.round_ranks.append(None)
            line.time_ms += allowed_ms + blanks * MS_PER_CELL_LEFT
            continue
        line.round_ranks.append(ranks[player_id])
        line.mistakes += standing.mistakes
        unfinished_ms = allowed_ms + standing.cells_left * MS_PER_CELL_LEFT
        line.time_ms += unfinished_ms if standing.time_ms is None else standing.time_ms
    idle = {each.player_id for each in entrants if each.cells_left >= (each.cells_dealt or blanks)}
    starters = {each.player_id for each in entrants} - idle - set(late_ids or ())
    return points.PlayedRound(ranks, idle, starters)
