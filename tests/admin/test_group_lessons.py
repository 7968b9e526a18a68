"""What a group's pages do to the games and the tournaments in its room."""

import pytest

from adminsite.events.models import Tournament
from adminsite.history.models import Match
from adminsite.players.models import Token
from tests.admin.test_group_games import Lesson
from tests.admin.test_group_pages import GROUPS, Filled, send
from tests.admin.tournaments import start_round
from tests.support.admin import notices


@pytest.fixture
def lesson(planning):
    return Lesson(planning)


def page_of(lesson, route):
    return lesson.rig.client.get(f"{GROUPS}{lesson.group.pk}/{route}/")


def mode_of(lesson):
    return lesson.group.rooms.get().mode


def test_teams_are_kept_but_not_played_while_a_tournament_is_planned(lesson, plan_cup):
    plan_cup(room=lesson.room.pk)
    teams = {f"team-{each.pk}": 1 + n % 2 for n, each in enumerate(lesson.members.values())}
    kept, refused = notices(send(lesson.rig.client, page_of(lesson, "teams"), **teams).text)
    assert kept == "The teams are kept."
    assert "not set to Teams. A tournament is planned in this room" in refused
    assert list(lesson.group.members.order_by("pk").values_list("team", flat=True)) == [1, 2, 1, 2]
    assert mode_of(lesson) == "race"


def test_a_round_is_never_played_in_another_mode(lesson, plan_cup):
    cup = plan_cup(room=lesson.room.pk)
    lesson.choose(mode="teams")
    ann = lesson.sign_in("Ann")
    assert "A round is a race" in start_round(lesson.rig, cup, 1)
    assert (cup.rounds.exclude(match=None).count(), ann.last("room")["mode"]) == (0, "teams")


def test_planning_a_tournament_sets_the_groups_room_to_race_after_its_game(lesson, plan_cup):
    lesson.choose(mode="teams")
    ann, _bob = lesson.sign_in("Ann"), lesson.sign_in("Bob")
    lesson.press("start")
    form = lesson.rig.client.get("/admin/events/tournament/add/", {"room": lesson.room.pk})
    assert f'<option value="{lesson.room.pk}" selected>4b</option>' in form.text
    assert (plan_cup(room=lesson.room.pk, name=""), mode_of(lesson)) == (None, "teams")

    cup = plan_cup(room=lesson.room.pk)
    assert any("The room 4b is set to Race" in each for each in notices(lesson.rig.page.text))
    lesson.press("end")
    start_round(lesson.rig, cup, 1)
    lesson.rig.wait(4)
    lesson.solve(ann)
    lesson.press("end")
    assert list(Match.objects.order_by("pk").values_list("mode", flat=True)) == ["teams", "race"]
    assert Tournament.objects.get().rounds.first().match == Match.objects.latest("pk")


@pytest.mark.parametrize("is_ticked", [True, False])
def test_ending_the_lesson_ends_its_game_unless_the_host_unticks_that(lesson, is_ticked):
    lesson.sign_in("Ann")
    lesson.press("start")
    page = page_of(lesson, "end-lesson")
    assert "End the game in 4b too" in page.text
    (tick,) = (name for name in Filled(page).fields if name.startswith("end-"))
    send(lesson.rig.client, page, **{} if is_ticked else {tick: None})
    lesson.rig.wait(2)
    assert (Match.objects.exists(), Token.objects.exists()) == (is_ticked, False)


def test_ending_the_lesson_spares_a_game_that_began_after_the_question(lesson):
    lesson.sign_in("Ann")
    lesson.press("start")
    page = page_of(lesson, "end-lesson")
    lesson.press("end")
    lesson.press("start")
    send(lesson.rig.client, page)
    lesson.rig.wait(2)
    assert Match.objects.count() == 1


def test_messages_and_pages_name_the_group_and_not_its_code(lesson):
    lesson.sign_in("Ann")
    lesson.press("start")
    assert notices(lesson.rig.page.text) == ["Started a game in 4b."]
    lesson.press("end")
    match = f"history/match/{Match.objects.get().pk}"
    for route in (f"{match}/change", f"{match}/delete", f"players/player/{lesson.ids[0]}/change"):
        page = lesson.rig.client.get(f"/admin/{route}/").text
        assert " in 4b" in page
        assert f" in {lesson.group.code}" not in page


def test_a_member_who_never_signed_in_has_no_last_time(lesson):
    lesson.sign_in("Ann")
    lesson.rig.wait()
    ann, bob = (lesson.rig.client.get(f"/admin/players/player/{n}/change/") for n in lesson.ids[:2])
    assert ("last on" in ann.text, "last on" in bob.text) == (True, False)
    assert "has not signed in yet" in bob.text
