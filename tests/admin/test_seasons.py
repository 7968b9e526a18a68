"""A season's table, and its pages."""

import html
import json
from datetime import timedelta
from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from adminsite.admin.visibility import may_see
from adminsite.events.models import Tournament
from adminsite.history.corrections import correct
from adminsite.players.models import Player
from adminsite.rooms.models import Room
from adminsite.seasons.models import Season
from adminsite.seasons.table import table
from tests.admin.hosts import new_host
from tests.admin.past_matches import left, play, took
from tests.support.attempts import ended_attempt, make_guest, settle
from tests.support.challenges import delete_challenge, make_challenge
from tests.support.groups import make_group

_hours = count()


def contest(points, name="Contest", **fields):
    """A challenge that has closed, after those before it. `points` is by player."""
    closes_at = timezone.now() - timedelta(days=30) + timedelta(hours=next(_hours))
    challenge = make_challenge(name, closes_at=closes_at, **fields)
    for place, (player, earned) in enumerate(points.items(), 1):
        ended_attempt(challenge, player, [place] if earned else [], points=earned)
    return settle(challenge)


def season_of(*challenges, tournaments=(), **fields):
    season = Season.objects.create(name="Autumn", **fields)
    season.challenges.set(challenges)
    season.tournaments.set(tournaments)
    return season


def cup_of(group, results, scoring="points"):
    cup = Tournament.objects.create(name="Cup", room=group.rooms.get(), scoring=scoring)
    cup.rounds.create(match=play(group, "2020-01-06 09:00", results))
    return cup


def shown(season):
    def cell(result):
        return (
            "-" if not result else f"{result.score}" if result.is_counted else f"({result.score})"
        )

    return [
        " ".join([f"{line.rank}. {line.name} {line.total}:", *map(cell, line.results)])
        for line in table(season).lines
    ]


@pytest.fixture
def guests():
    return [make_guest(name) for name in ("Ann", "Bob", "Cem")]


def test_the_best_results_are_scaled_to_each_winner_and_added_up(guests):
    ann, bob, cem = guests
    season = season_of(
        contest({ann: 30, bob: 20, cem: 10}),
        contest({bob: 900, ann: 600}),
        contest({cem: 4, ann: 1}),
        best=2,
    )
    assert shown(season) == [
        "1. Ann 166.67: 100.00 66.67 (25.00)",
        "1. Bob 166.67: 66.67 100.00 -",
        "3. Cem 133.33: 33.33 - 100.00",
    ]


def test_equal_points_score_alike_and_no_points_score_nothing(guests):
    ann, bob, _ = guests
    season = season_of(contest({ann: 5, bob: 5}), contest({ann: 0}), contest({}))
    assert shown(season) == ["1. Ann 100.00: 100.00 0.00 -", "1. Bob 100.00: 100.00 - -"]


def test_it_follows_corrections_renames_and_deletions_and_leaves_bots_out(guests):
    ann, bob, cem = guests
    robot = make_guest("Robot")
    Player.objects.filter(pk=robot.pk).update(bot=True)
    challenge = contest({robot: 80, ann: 40, bob: 20, cem: 10})
    season = season_of(challenge)
    assert shown(season)[0] == "1. Ann 100.00: 100.00"
    correct(challenge.match.standings.get(player=ann), True, "Copied", "host")
    Player.rename_as_host(cem.pk, "Bob")
    assert shown(season) == ["1. Bob 100.00: 100.00", "2. Bob (2) 50.00: 50.00"]
    assert [line.results[0].rank for line in table(season).lines] == [1, 2]
    delete_challenge(challenge, "host")
    assert table(season) == ([], [])


def test_a_tournament_is_scaled_by_its_own_scoring():
    group, (ann, bob, cem) = make_group()
    results = {ann: took(4), bob: took(5), cem: left(40)}
    season = season_of(tournaments=[cup_of(group, results), cup_of(group, results, "time")])
    assert shown(season) == [
        "1. Ann 200.00: 100.00 100.00",
        "2. Bob 130.00: 50.00 80.00",
        "3. Cem 0.00: 0.00 0.00",
    ]


def test_only_what_has_ended_counts_and_what_is_due_is_settled_first():
    group, (ann, bob, _) = make_group()
    now = timezone.now()
    coming, running = make_challenge(opens_at=now + timedelta(days=2)), make_challenge()
    due = make_challenge(closes_at=now - timedelta(seconds=1))
    ended_attempt(running, bob, [5, 6])
    ended_attempt(due, ann, [5])
    unfinished = cup_of(group, {bob: took(4)})
    unfinished.rounds.create()
    season = season_of(coming, running, due, tournaments=[unfinished])
    assert [(each.source, each.state) for each in table(season).events] == [
        (due, "ended"),
        (running, "playing"),
        (unfinished, "playing"),
        (coming, "coming"),
    ]
    assert shown(season) == ["1. Ann 100.00: 100.00 - - -"]
    unfinished.rounds.create(challenge=coming)
    assert coming not in [each.source for each in table(season).events]


def test_its_page_takes_as_many_queries_for_more_events_and_players(admin_client):
    group, members = make_group(members=[f"Kid {n}" for n in range(9)])
    season, counts = season_of(), []
    for size in (2, 9, 9):
        season.challenges.add(contest(dict.fromkeys(members[:size], 5), group=group))
        cup = cup_of(group, dict.fromkeys(members[:size], took(3)))
        cup.rounds.create(challenge=(last := make_challenge(group=group)))
        settle(last)
        season.tournaments.add(cup)
        admin_client.get("/admin/seasons/season/add/")
        with CaptureQueriesContext(connection) as queries:
            assert "Kid 1" in admin_client.get(f"/admin/seasons/season/{season.pk}/change/").text
        counts.append(len(queries))
    assert counts[1] == counts[2] <= counts[0]


def save(client, path="add", **fields):
    page = client.post(f"/admin/seasons/season/{path}/", {"name": "Autumn"} | fields, follow=True)
    return html.unescape(page.text)


def test_a_host_makes_one_reads_it_and_downloads_it(admin_client, guests):
    ann, bob, _ = guests
    Player.rename_as_host(bob.pk, "=1+1")
    events = [
        contest({ann: 3, bob: 1}, "<b>May"),
        contest({ann: 1, bob: 2}),
        make_challenge("June"),
    ]
    assert "known only by their browser" in admin_client.get("/admin/seasons/season/add/").text
    page = save(admin_client, best=1, challenges=[each.pk for each in events])
    for text in ("2 of 3 events played", "<s>(50.00)</s>", "Being played until", "Publish the"):
        assert text in page
    base = f"/admin/seasons/season/{Season.objects.get().pk}"
    assert "<b>May" not in admin_client.get(f"{base}/change/?page=x").text
    assert admin_client.get(f"{base}/export/csv/").getvalue().decode("utf-8-sig").splitlines() == [
        "rank,name,player_id,total,1. <b>May,2. Contest,3. June,dropped",
        f"1,'=1+1,{bob.pk},100.00,33.33,100.00,,1",
        f"1,Ann,{ann.pk},100.00,100.00,50.00,,2",
    ]
    assert admin_client.get(f"{base}/export/xlsx/").getvalue().startswith(b"PK")
    whole = json.loads(admin_client.get(f"{base}/export/json/").getvalue())
    assert whole["standings"][1]["results"][1:] == [
        {"score": 50, "rank": 2, "is_counted": False},
        None,
    ]


def test_the_form_refuses_what_would_count_twice_or_is_not_the_groups(admin_client, main):
    group, _ = make_group()
    challenge, cup = make_challenge(), Tournament.objects.create(name="Cup", room=main)
    cup.rounds.create(challenge=challenge)
    assert "would count twice" in save(admin_client, challenges=challenge.pk, tournaments=cup.pk)
    assert "Cup is not for 4b" in save(admin_client, group=group.pk, tournaments=cup.pk)
    assert "greater than or equal to 1" in save(admin_client, best=0)
    assert not Season.objects.exists()


def test_a_season_shows_nobody_an_event_that_they_may_not_see(guests):
    ann, bob = new_host("ann"), new_host("bob")
    hers = contest({guests[0]: 1}, "Hers", owner=ann.user)
    his = contest({guests[1]: 1}, "His", owner=bob.user)
    assert "Select a valid choice" in save(ann, challenges=his.pk)
    sharing = {"shared_with": bob.user.pk, "challenges": hers.pk}
    assert "bob has this season too, but may not see Hers" in save(ann, **sharing)
    hers.shared_with.add(bob.user)
    save(ann, **sharing)
    season = Season.objects.get()
    change = f"{season.pk}/change"
    assert "but may not see His" in save(bob, change, challenges=[hers.pk, his.pk])
    his.shared_with.add(ann.user)
    save(bob, change, challenges=[hers.pk, his.pk])

    his.shared_with.clear()
    assert (may_see(ann.user, season), may_see(bob.user, season)) == (False, True)
    assert ann.get(f"/admin/seasons/season/{season.pk}/export/csv/").status_code == 404
    assert "no longer shared with you" in ann.get("/admin/seasons/season/").text
    assert bob.post(f"/admin/seasons/season/{season.pk}/recover/").status_code == 404
    assert "1 of 1 event played" in save(ann, f"{season.pk}/recover")
    assert list(season.challenges.all()) == [hers]


def test_by_total_time_whoever_solved_no_grid_of_a_challenge_scores_nothing(main):
    challenge = make_challenge(duration_s=600)
    cup = Tournament.objects.create(name="Cup", room=main, scoring="time")
    cup.rounds.create(challenge=challenge)
    ended_attempt(challenge, "Ann", [30, 60])
    ended_attempt(challenge, "Bob", [], cells_left=1)
    settle(challenge)
    assert shown(season_of(tournaments=[cup])) == ["1. Ann 100.00: 100.00", "2. Bob 0.00: 0.00"]


def test_a_tournament_whose_room_is_deleted_stays_with_its_group():
    ann, bob, cem = map(new_host, ("ann", "bob", "cem"))
    group, (kid, *_) = make_group(owner=ann.user)
    group.shared_with.add(bob.user)
    cup = cup_of(group, {kid: took(4)})
    cup.room = Room.objects.create(code="spare", group=group)
    cup.save()
    season = season_of(tournaments=[cup], group=group)
    cup.room.delete()
    assert [may_see(each.user, cup) for each in (ann, bob, cem)] == [True, True, False]
    save(bob, f"{season.pk}/change", name="Winter", group=group.pk, tournaments=cup.pk)
    save(bob, name="Spring", group=group.pk, tournaments=cup.pk)
    assert {each.name for each in cup.seasons.all()} == {"Winter", "Spring"}


def test_an_event_that_has_left_the_group_blocks_only_a_change_of_group(admin_client):
    (group, _), (other, _) = make_group(), make_group("5c", [])
    challenge = make_challenge()
    change = f"{season_of(challenge, group=group).pk}/change"
    save(admin_client, change, name="Winter", group=group.pk, challenges=challenge.pk)
    assert Season.objects.get().name == "Winter"
    assert "is not for 5c" in save(admin_client, change, group=other.pk, challenges=challenge.pk)


def test_namesakes_keep_the_numbers_of_their_first_event():
    older, newer, late = (make_guest("Sam") for _each in range(3))
    first = contest({newer: 20, older: 10})
    for player, told in [(newer, "Sam"), (older, "Sam (2)")]:
        first.match.standings.filter(player=player).update(name=told)
    lines = table(season_of(first, contest({late: 5}), contest({older: 5}))).lines
    names = {line.player_id: line.name for line in lines}
    assert names == {newer.pk: "Sam", older.pk: "Sam (2)", late.pk: "Sam (3)"}


def test_its_page_shows_every_time_in_the_zone_of_most_of_its_events(admin_client):
    zones = "Asia/Tokyo", "Asia/Kolkata", "Asia/Kolkata"
    season = season_of(*(contest({}, time_zone=each) for each in zones))
    page = admin_client.get(f"/admin/seasons/season/{season.pk}/change/").text
    assert (page.count("\xa0IST"), page.count("\xa0JST")) == (6, 0)
