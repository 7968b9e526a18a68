"""What goes with a challenge, whoever deletes it: its host, retention or an erasure."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.utils import timezone

from adminsite.challenges.models import Attempt, Challenge
from adminsite.challenges.standings import standings
from adminsite.events.models import Tournament
from adminsite.history.models import Match, Standing
from adminsite.players.models import Player
from adminsite.rooms.models import Room
from adminsite.rosters.merging import merge
from adminsite.seasons.models import Season
from adminsite.store.models import JournalEntry
from adminsite.upkeep import challenge_deletion, retention, scrubbing
from adminsite.upkeep.challenge_deletion import ChallengeIsNeeded
from adminsite.upkeep.erasure import erase_group
from adminsite.upkeep.examining import Examination
from adminsite.upkeep.match_deletion import MatchIsNeeded, delete_matches
from adminsite.upkeep.player_deletion import delete_player
from tests.admin.entrants import HOUR, begin, guest, jump_to, solve
from tests.admin.lessons import Lesson, ask, ending
from tests.support.attempts import ended_attempt, settle
from tests.support.challenges import delete_challenge, make_challenge
from tests.support.groups import make_group


def played(planning, challenge, link=None):
    """Until it is settled, and its attempt's room has gone."""
    solve(planning, begin(planning, challenge, link), 0)
    attempt = challenge.attempts.get()
    jump_to(planning, challenge.closes_at + HOUR)
    Room.objects.filter(pk=attempt.journal_room_id).delete()
    assert JournalEntry.objects.filter(room_id=attempt.journal_room_id).exists()
    challenge.refresh_from_db()
    return attempt


def remains_of(attempt):
    entries = JournalEntry.objects.filter(room_id=attempt.journal_room_id)
    return [each for each in (Challenge, Attempt, Match) if each.objects.exists()] + list(entries)


def test_its_attempts_moves_and_results_go_with_it(planning):
    attempt = played(planning, challenge := make_challenge())
    with pytest.raises(MatchIsNeeded, match="Delete that challenge"):
        delete_matches(Match.objects.all())
    delete_challenge(challenge, "admin")
    assert remains_of(attempt) == []


def test_whoever_is_playing_is_sent_away(planning):
    link = begin(planning, challenge := make_challenge())
    delete_challenge(challenge, "admin")
    planning.wait(2)
    assert ending(link) == "kicked"
    assert not (Attempt.objects.exists() or Match.objects.exists())


def test_a_tournament_keeps_its_round(main):
    challenge = make_challenge()
    Tournament.objects.create(name="Cup", room=main).rounds.create(challenge=challenge)
    with pytest.raises(ChallengeIsNeeded, match="Take it out"):
        delete_challenge(challenge, "admin")
    with pytest.raises(ChallengeIsNeeded, match="Delete the tournament"):
        delete_challenge(settle(challenge), "admin")


def test_no_title_stays_in_the_log_of_changes(admin_client, admin_user):
    by_host, by_retention = make_challenge("For Zoe"), settle(make_challenge("For Zoe"))
    one, selected, kept = (Season.objects.create(name=each) for each in ("Zoe", "Zoe", "Kept"))
    for row in (by_host, by_retention, by_retention.match, one, selected, kept):
        LogEntry.objects.log_actions(admin_user.pk, [row], CHANGE, "Changed.")
    admin_client.post(f"/admin/challenges/challenge/{by_host.pk}/delete/")
    challenge_deletion.delete_some(by_retention, retention.BY)
    admin_client.post(f"/admin/seasons/season/{one.pk}/delete/", {"post": "yes"})
    chosen = {"action": "delete_selected", "_selected_action": selected.pk, "post": "yes"}
    admin_client.post("/admin/seasons/season/", chosen)
    assert list(LogEntry.objects.order_by("pk").values_list("object_repr", flat=True)) == [
        "Kept",
        f"Challenge #{by_host.pk}",
        f"Season #{one.pk}",
        f"Season #{selected.pk}",
    ]


def test_a_half_deleted_one_can_be_neither_started_nor_settled(planning, monkeypatch):
    monkeypatch.setattr(challenge_deletion, "ATTEMPTS_AT_ONCE", 1)
    challenge = make_challenge(is_public=True)
    ada, ben = (begin(planning, challenge, guest(planning, name)) for name in ("Ada", "Ben"))
    for link in (ada, ben):
        assert ask(planning, link, "end") == "ok"
    assert not challenge_deletion.delete_some(challenge, "admin")
    assert ask(planning, ada, "start_challenge", code=challenge.code) == "not_open"
    jump_to(planning, challenge.closes_at)
    assert ask(planning, ben, "get_challenge_result", code=challenge.code) == "not_allowed"
    assert "Ben" not in planning.client.get(f"/results/challenges/{challenge.code}").text
    for page in (f"challenges/results/{challenge.pk}/", "challenges/challenge/", ""):
        assert planning.client.get(f"/admin/{page}").status_code == 200
    assert not Match.objects.exists()
    delete_challenge(challenge, "admin")
    assert not Challenge.objects.exists()


def test_retention_takes_an_old_one_a_few_attempts_at_a_time(monkeypatch):
    monkeypatch.setattr(challenge_deletion, "ATTEMPTS_AT_ONCE", 2)
    group, members = make_group(members=["Ann", "Bob", "Cem"])
    group.keep_days = 30
    group.save()
    old, recent = (
        make_challenge(group=group, closes_at=timezone.now() - timedelta(days)) for days in (31, 29)
    )
    for challenge in (old, recent):
        for member in members:
            ended_attempt(challenge, member, [30])
        settle(challenge)
    counts = []
    while retention.delete_expired(timezone.now(), 5):
        counts.append(Attempt.objects.count())
    assert counts == [4, 3]
    assert Match.objects.get() == Challenge.objects.get(pk=recent.pk).match


def test_an_erasure_takes_a_groups_challenges_and_seasons(planning, monkeypatch, main):
    monkeypatch.setattr(scrubbing, "rewrite_files", lambda: True)
    monkeypatch.setattr(scrubbing, "empty_log", lambda: True)
    monkeypatch.setattr("adminsite.upkeep.erasure._wait_for_commands", lambda: planning.wait(2))
    lesson = Lesson(planning, members=("Ann",))
    challenge = make_challenge(group=lesson.group)
    attempt = played(planning, challenge, lesson.sign_in("Ann"))
    running = make_challenge(group=lesson.group)
    link = begin(planning, running, lesson.sign_in("Ann"))
    unfinished = running.attempts.get()
    Tournament.objects.create(name="Cup", room=main).rounds.create(challenge=running)
    Season.objects.create(name="Spring", group=lesson.group).challenges.add(challenge)

    erase_group(lesson.group, "admin")

    assert link.ending
    assert remains_of(attempt) == remains_of(unfinished) == []
    assert not (Season.objects.exists() or Tournament.objects.exists())


def test_a_deleted_player_is_nameless_in_results_that_come_later():
    challenge = make_challenge()
    delete_player(ended_attempt(challenge, "Ada", [30]).player, "admin")
    assert [each.name for each in standings(settle(challenge))] == ["Deleted player"]
    assert Standing.objects.get().name == "Deleted player"


def test_a_guests_attempt_goes_to_the_member_with_the_result():
    _group, (member,) = make_group(members=["Ann"])
    attempt = ended_attempt(challenge := make_challenge(), "Annie", [30])
    challenge = settle(challenge)
    assert merge(Player.objects.get(name="Annie"), member, Standing.objects.all()) == 1
    (line,) = standings(challenge)
    assert (line.name, line.points, line.attempt.player) == ("Ann", 10, member.player)
    assert line.attempt.played_as == attempt.player_id


def test_verify_reads_the_moves_of_an_attempt_whose_room_has_gone(planning):
    attempt = played(planning, make_challenge(), guest(planning))
    assert Examination("default").damage == []
    JournalEntry.objects.filter(room_id=attempt.journal_room_id).update(checksum=1)
    assert {each.kind for each in Examination("default").damage} == {"entry"}
