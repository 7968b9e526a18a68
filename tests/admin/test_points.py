"""Spare identities, latecomers and onlookers in a tournament."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from adminsite.events import scoring
from adminsite.events.models import Tournament
from adminsite.history.models import Standing
from adminsite.players.models import Player
from adminsite.rooms.models import Preset
from tests.admin.played import Played
from tests.admin.tournaments import play_round, start_round, table

NAMES = ["Eve", "Rival", "a", "b", "c", "d", "e"]
EVE, RIVAL, *SPARES = range(1, 8)


@pytest.fixture
def cup(main):
    return Tournament.objects.create(name="Cup", room=main)


def play(cup, *finishers, present=2):
    """The first `present` of the players sit in it."""
    game = Played(NAMES[:present], kind="4x4", end_on="all", duration_s=60).start()
    for player in finishers:
        game.wait(1000)
        game.fill(player)
    game.wait(61_000)
    cup.rounds.create(match=game.store())


def points(cup):
    return [(line.name, line.points) for line in scoring.overall(cup)]


@pytest.mark.sqlite_only
@pytest.mark.parametrize("her_round", range(3))
@pytest.mark.parametrize("spares_stay", [False, True])
def test_spare_identities_do_not_outweigh_two_lost_rounds_of_three(cup, her_round, spares_stay):
    for number in range(3):
        if number == her_round:
            play(cup, EVE, *SPARES, RIVAL, present=7)
        elif spares_stay:
            play(cup, RIVAL, EVE, *SPARES, present=7)
        else:
            play(cup, RIVAL, EVE)
    (winner, most), (second, fewer), *_ = points(cup)
    assert (winner, second, most > fewer) == ("Rival", "Eve", True)


def test_those_who_enter_later_change_nobody_elses_points(cup):
    play(cup, RIVAL, EVE)
    play(cup, EVE, *SPARES, RIVAL, present=7)
    assert dict(points(cup)) == {"Eve": 3, "Rival": 3} | dict.fromkeys("abcde", 1)


def test_whoever_only_looks_in_takes_no_points_and_adds_none(cup):
    play(cup, EVE, RIVAL, present=3)
    assert points(cup) == [("Eve", 2), ("Rival", 1), ("a", 0)]


def test_a_disqualification_in_the_first_round_changes_no_other_round(cup):
    play(cup, 1, 2, 3, 4, present=4)
    play(cup, 4, 3, 2, 1, present=4)
    Standing.objects.filter(match=cup.rounds.first().match, player=4).update(disqualified=True)
    assert dict(points(cup)) == {"Eve": 4 + 1, "Rival": 3 + 2, "a": 2 + 3, "b": 0 + 4}


def test_namesakes_whose_last_rounds_differ_are_told_apart_as_in_the_round_they_shared(cup):
    play(cup, 1, 2, 3, present=3)
    play(cup, EVE, RIVAL)
    Player.rename_as_host(EVE, "a")
    names = {line.player_id: line.name for line in scoring.overall(cup)}
    assert names == {EVE: "a (2)", RIVAL: "Rival", 3: "a"}


def test_a_tournament_from_before_keeps_its_points(cup, main):
    play(cup, RIVAL, EVE, present=3)
    play(cup, EVE, *SPARES, RIVAL, present=7)
    planned = Tournament.objects.create(name="Planned", room=main)
    planned.rounds.create()
    migration = import_module("adminsite.events.migrations.0003_latecomers_and_rehearsals")
    migration.mark_existing_tournaments(apps, SimpleNamespace(connection=connection))
    assert points(Tournament.objects.get(pk=cup.pk))[:2] == [("Eve", 9), ("a", 7)]
    assert not Tournament.objects.get(pk=planned.pk).points_by_turnout


def test_a_new_preset_closes_at_the_start_but_main_stays_open(admin_client, main):
    form = admin_client.get("/admin/rooms/preset/add/").context["adminform"].form
    assert (form["late_join"].value(), main.hosted_settings().late_join) == (False, True)


@pytest.mark.parametrize(
    ("chosen", "preset_is_open", "seated"),
    [
        ({}, True, False),
        ({"latecomers": "play"}, False, True),
        ({"latecomers": "preset"}, True, True),
    ],
)
def test_a_round_closes_at_its_start_unless_the_host_chooses_otherwise(
    planning, plan_cup, chosen, preset_is_open, seated
):
    Preset.objects.update(late_join=preset_is_open)
    cup, ada = plan_cup(rounds=2, **chosen), planning.login()
    start_round(planning, cup, 1)
    planning.wait(3)
    late = planning.login("Late")
    play_round(planning, *([ada, late] if seated else [ada]))
    assert len(ada.last("end_game")["standings"]) == 1 + seated
    assert table(ada)[0] == (1, "Ada", 1)  # a latecomer adds nothing to what the round is worth


def test_without_late_entry_too_a_round_closes_at_its_start(planning, plan_cup):
    cup, ada, ben = plan_cup(rounds=2, late_entry=""), planning.login(), planning.login("Ben")
    start_round(planning, cup, 1)
    play_round(planning, ada, ben)
    ben.send("take_seat", seat=None)
    start_round(planning, cup, 2)
    planning.wait(3)
    ben.send("take_seat", seat=5)
    planning.wait()
    assert "closed to latecomers" in ben.last("error")["message"]
