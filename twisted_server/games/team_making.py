"""Putting players into teams, which are numbered from 1."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from random import Random
from statistics import median


def draw_teams(
    player_ids: Iterable[int],
    count: int,
    chance: Random,
    strengths: Mapping[int, float] | None = None,
) -> dict[int, int]:
    """Each player's team. Sizes differ by one at most.

    With `strengths`, the teams' sums come out close. A player without one counts as average.
    """
    players = sorted(player_ids)
    chance.shuffle(players)
    known = {each: strengths[each] for each in players if each in strengths} if strengths else {}
    average = median(known.values()) if known else 0
    players.sort(key=lambda each: -known.get(each, average))
    sums = dict.fromkeys(range(1, count + 1), 0.0)
    teams = {}
    for start in range(0, len(players), count):  # the strongest left goes to the weakest team
        weakest_first = sorted(sums, key=sums.__getitem__)
        for player_id, team in zip(players[start : start + count], weakest_first, strict=False):
            teams[player_id] = team
            sums[team] += known.get(player_id, average)
    return teams


def smallest(candidates: Collection[int], sizes: Counter[int]) -> int:
    return min(candidates, key=lambda team: (sizes[team], team))
