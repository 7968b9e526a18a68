"""Why a teacher might look at a member. Each is compared with themselves, never with others."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import takewhile

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from adminsite.progress.figures import Figures, median_pace
from adminsite.progress.games import Game

MISSED_IN_A_ROW = 2
RECENT_GAMES, MOST_EARLIER_GAMES = 3, 10
SLOWER = 0.7  # of the earlier pace
MORE_PER_GAME = 2  # mistakes or hints, which must also have doubled


def absence(expected_on: Sequence[date], came_on: set[date]) -> str | None:
    missed = len(list(takewhile(lambda day: day not in came_on, reversed(expected_on))))
    if missed and missed == len(expected_on):
        return _("Played in no lesson")
    if missed < MISSED_IN_A_ROW:
        return None
    text = ngettext("Missed the last {count} lesson", "Missed the last {count} lessons", missed)
    return text.format(count=missed)


def slips(figures: Figures) -> Iterator[str]:
    """Their last games at their present level, beside the ones before at the same level."""
    paced = [game for game in figures.counted if game.pace is not None]
    if not paced:
        return
    latest = next((game for game in reversed(paced) if game.occasion.is_lesson), paced[-1])
    games = [game for game in paced if game.level == latest.level]
    recent, earlier = games[-RECENT_GAMES:], games[:-RECENT_GAMES][-MOST_EARLIER_GAMES:]
    if len(earlier) < RECENT_GAMES:
        return
    now, before = median_pace(recent), median_pace(earlier)
    if before and now <= SLOWER * before:
        yield _("{percent} slower").format(percent=f"{1 - now / before:.0%}")
    finishes_now, finishes_before = _finishes(recent), _finishes(earlier)
    if finishes_now == [False] * RECENT_GAMES and 2 * sum(finishes_before) > len(finishes_before):
        yield _("No longer finishes")
    if _have_risen(Figures(earlier).mistakes, Figures(recent).mistakes):
        yield _("More mistakes")
    # Hints that the host has only just allowed are no sign of anything.
    offered = [game for game in earlier if game.occasion.allowed_hints]
    if _have_risen(Figures(offered).hints, Figures(recent).hints):
        yield _("More hints")


def _finishes(games: Sequence[Game]) -> list[bool]:
    return [game.finished for game in games if game.is_race and not game.was_cut_short]


def _have_risen(before: float | None, now: float | None) -> bool:
    if before is None or now is None:
        return False
    return now >= max(2 * before, before + MORE_PER_GAME)
