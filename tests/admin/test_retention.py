"""Deleting matches, by hand and after their retention period."""

from datetime import timedelta

import pytest
from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone

from adminsite.config import environment
from adminsite.events.models import Tournament
from adminsite.history.models import Match, Standing
from adminsite.history.timeline import read_timeline
from adminsite.store.models import JournalEntry
from adminsite.upkeep.examining import Examination
from adminsite.upkeep.match_deletion import MatchIsNeeded, delete_matches
from tests.admin.played import Played, race
from tests.support.groups import make_group


def three_in_one_room():
    game, matches = Played(["Ada", "Ben"]), []
    for _ in range(3):
        game.start()
        game.wait(1000)
        game.fill(1)
        matches.append(game.store())
    return matches


def steps_of(match):
    timeline = read_timeline(match, 1)
    return timeline and timeline.is_complete and timeline.steps


def aged(days, group=None):
    match = race(["Ada", "Ben"])
    ended_at = timezone.now() - timedelta(days)
    Match.objects.filter(pk=match.pk).update(ended_at=ended_at, group=group)
    return match.pk


def cup_of(*match_ids, finished=True):
    cup = Tournament.objects.create(name="Cup", finished_at=timezone.now() if finished else None)
    for match_id in match_ids:
        cup.rounds.create(match_id=match_id)
    return cup


def kept():
    return set(Match.objects.values_list("pk", flat=True))


@pytest.mark.parametrize("doomed", [[0], [1], [2], [0, 2], [0, 1, 2]])
def test_a_deleted_match_takes_its_moves_along_and_no_others(doomed):
    matches = three_in_one_room()
    before = [steps_of(match) for match in matches]
    assert all(before)

    chosen = Match.objects.filter(pk__in=[matches[n].pk for n in doomed])
    assert delete_matches(chosen) == len(doomed)

    assert [steps_of(match) for match in matches] == [
        None if n in doomed else steps for n, steps in enumerate(before)
    ]
    assert Standing.objects.count() == 2 * (3 - len(doomed))
    assert JournalEntry.objects.filter(events__contains='"ended"').count() == 3 - len(doomed)
    assert Examination(DEFAULT_DB_ALIAS).damage == []


def test_a_round_of_a_tournament_is_not_deleted_alone():
    alone, round = aged(0), aged(0)
    cup_of(round)
    with pytest.raises(MatchIsNeeded, match=f"Match {round} is a round"):
        delete_matches(Match.objects.all())
    assert kept() == {alone, round}


def test_each_group_has_its_own_period(planning):
    weekly, _ = make_group("4a", keep_days=7)
    lasting, _ = make_group("4b")
    recent, *others = aged(6.99, weekly), aged(900, lasting), aged(900)
    for _ in range(12):  # more than go at once
        aged(7.01, weekly)

    planning.restart_at()
    assert kept() == {recent, *others}
    planning.jump_to("2027-03-26 12:30")
    assert kept() == set(others)


def test_the_installation_s_period_holds_for_all(planning, monkeypatch):
    monkeypatch.setenv("SUDOKU_KEEP_DAYS", "30")
    group, _ = make_group(keep_days=90)
    recent = {aged(29), aged(29, group)}
    aged(31), aged(31, group)
    planning.restart_at()
    assert kept() == recent


def test_a_tournament_goes_whole_or_not_at_all(planning):
    group, _ = make_group(keep_days=7)
    cup_of(aged(9, group), aged(8, group))
    partly_old, unfinished = (aged(8, group), aged(6, group)), aged(9, group)
    staying = {cup_of(*partly_old), cup_of(unfinished, None, finished=False)}
    planning.restart_at()
    assert kept() == {*partly_old, unfinished}
    assert set(Tournament.objects.all()) == staying


@pytest.mark.sqlite_only
@pytest.mark.parametrize("text", ["0", "-1", "a month", "1.5", "9" * 12])
def test_a_bad_period_is_refused_by_name(monkeypatch, text):
    monkeypatch.setenv("SUDOKU_KEEP_DAYS", text)
    with pytest.raises(environment.SetupError, match="SUDOKU_KEEP_DAYS"):
        environment.keep_days()
