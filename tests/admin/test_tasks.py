"""Long work goes through tasks. Here the test itself takes the keeper's and the workers' turns."""

import io
import json
import re
from contextlib import nullcontext
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.contrib import admin
from django.contrib.admin.models import DELETION, LogEntry
from django.db import OperationalError
from django.db.models import F
from django.test import Client
from django.urls import reverse
from openpyxl import load_workbook

from adminsite.admin import deleting as selections
from adminsite.admin.banks import deleting as bank_deleting
from adminsite.admin.history import deleting as match_deleting
from adminsite.admin.history import match_page
from adminsite.admin.tasks import answering, deleting
from adminsite.banks.models import Bank, Puzzle
from adminsite.challenges.models import Challenge
from adminsite.groups.models import Group
from adminsite.history import export
from adminsite.history.models import Match
from adminsite.players.models import Player
from adminsite.rooms.models import Room
from adminsite.seasons.models import Season
from adminsite.tasks import delivery, queue, worker
from adminsite.tasks.keeper import keeper
from adminsite.tasks.models import Lane, Piece, State, Task
from adminsite.upkeep import challenge_deletion, scrubbing
from tests.admin.hosts import belongings, new_host
from tests.admin.past_matches import play, took
from tests.admin.played import race
from tests.admin.visits import readable, visits
from tests.support.attempts import ended_attempt, settle
from tests.support.challenges import make_challenge
from tests.support.groups import make_group

MATCHES = "/admin/history/match/"
ALL = {"select_across": 1, "_selected_action": 1}


def work():
    for lane in Lane.values:
        worker.run_lane(lane)


@pytest.fixture(autouse=True)
def all_is_large(monkeypatch):
    monkeypatch.setattr(keeper, "is_running", True)
    for name in ("MOST_ROWS", "MOST_FIGURES", "MOST_DRAWINGS"):
        monkeypatch.setattr(answering, name, 0)
    monkeypatch.setattr(deleting, "STEPS_IN_THE_REQUEST", 0)
    # Another thread would not see the test's transaction, and nothing can be vacuumed in it.
    monkeypatch.setattr(worker, "heartbeat", lambda beat: nullcontext())
    monkeypatch.setattr(scrubbing, "rewrite_files", lambda: True)
    monkeypatch.setattr(scrubbing, "empty_log", lambda: True)
    monkeypatch.setattr(delivery, "_pause", work)


def as_browser(client):
    client.defaults["HTTP_ACCEPT"] = "text/html,*/*"
    client.cookies["ninefold_zone"] = "Asia/Tokyo"
    return client


@pytest.fixture
def browser(admin_user):
    client = Client()
    client.force_login(admin_user)
    return as_browser(client)


@pytest.fixture
def term():
    group, members = make_group()
    for day in range(1, 13):
        play(group, f"2027-01-{day:02} 09:00", dict.fromkeys(members, took(3)))
    return group


def press(client, action="export_csv", query="", **more):
    """The address of the task's page."""
    answer = client.post(MATCHES + query, ALL | {"action": action} | more)
    return urlsplit(answer.url).path


def pass_time(**period):
    earlier = {name: F(name) - timedelta(**period) for name in ("wanted_until", "starts_after")}
    Task.objects.update(**earlier)
    queue.sweep()


def notices(answer):
    return [str(each) for each in answer.context["messages"]]


@pytest.mark.sqlite_only
def test_a_script_gets_from_a_task_just_what_it_would_have_got_at_once(planning, monkeypatch):
    ann = new_host("ann")
    own = belongings(planning, ann.user, "ann")
    own.season.challenges.add(own.homework)
    own.group_cup.rounds.update(match=own.group_match)
    ann.cookies["ninefold_zone"] = "Asia/Tokyo"
    ann.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    subjects = ("history_match_", "progress_", "seasons_", "challenge_results_", "banks_")
    handed_over = set()
    for route, method, address, fields in visits(own):
        is_reading = method == "get" or fields.get("action", "").startswith(("export", "print"))
        if is_reading and route.startswith((*subjects, "events_export")):
            answers = []
            for keeper.is_running in (False, True):
                answers.append(readable(getattr(ann, method)(address, fields)))
                ann.cookies.pop("messages", None)
                if not answers[0].startswith("200"):
                    break
            if Task.objects.exists():
                assert answers[0] == answers[1], address
                handed_over.add(route)
                queue.forget_answers()
    assert handed_over >= {
        *("history_match_changelist", "history_match_export", "history_match_change"),
        *("progress_term", "progress_term_xlsx", "progress_member", "progress_member_games_csv"),
        *("seasons_season_change", "seasons_export", "events_export", "challenge_results_csv"),
        *("banks_bank_export", "banks_puzzle_changelist"),
    }


def test_a_small_export_needs_no_task(browser, term, monkeypatch):
    monkeypatch.setattr(answering, "MOST_ROWS", 36)
    assert browser.post(MATCHES, ALL | {"action": "export_csv"}).getvalue().count(b"\n") == 37
    assert not Task.objects.exists()


def test_a_browser_follows_the_progress_and_then_gets_the_file(browser, term, monkeypatch):
    monkeypatch.setattr(export, "_MATCHES_AT_ONCE", 4)
    monkeypatch.setattr(worker, "PIECE_BYTES", 500)
    page, seen, note = press(browser, "export_xlsx"), [], worker._Watch.note

    def note_and_look(watch, share):
        note(watch, share), watch.beat()
        seen.append(browser.get(f"{page}state/").json()["text"])

    monkeypatch.setattr(worker._Watch, "note", note_and_look)
    assert "Waiting for its turn." in browser.get(page).text
    assert browser.get(f"{page}file/").status_code == 404
    work()
    assert seen == ["Working on it.", "33% done", "67% done"]
    assert browser.get(f"{page}state/").json()["hasFile"]
    file = browser.get(f"{page}file/")
    assert file["Content-Disposition"] == 'attachment; filename="matches.xlsx"'
    content = file.getvalue()
    assert (len(content), Piece.objects.count() > 1) == (int(file["Content-Length"]), True)
    assert load_workbook(io.BytesIO(content)).active.max_row == 37


def test_asking_twice_does_one_until_it_is_done(browser, term):
    page = press(browser, press="a")
    assert press(browser, press="b", _selected_action=7) == page
    assert press(browser, without_bots="on") != page
    work()
    assert press(browser, press="a") != page  # the same form, after Back


def test_what_nobody_asks_after_is_dropped_and_a_hidden_tab_has_longer(browser, term):
    left, watched, hidden = (press(browser, f"export_{each}") for each in export.FORMATS)
    browser.get(f"{hidden}state/?hidden")
    for _ in range(3):
        pass_time(seconds=4)
        browser.get(f"{watched}state/")
    states = [browser.get(f"{page}state/").json()["state"] for page in (left, watched, hidden)]
    assert states == ["gone", "waiting", "waiting"]
    assert "Ask for it again." in browser.get(left).text


@pytest.mark.parametrize("noticed_by", ["its beat", "its next piece"])
def test_cancelling_stops_the_work_and_leaves_nothing(browser, term, monkeypatch, noticed_by):
    monkeypatch.setattr(export, "_MATCHES_AT_ONCE", 4)
    monkeypatch.setattr(worker, "PIECE_BYTES", 1)
    page, shares, note = press(browser), [], worker._Watch.note

    def cancel_midway(watch, share):
        shares.append(share)
        if share:
            assert Piece.objects.exists()
            browser.post(f"{page}cancel/")
            if noticed_by == "its beat":
                watch.beat()
        note(watch, share)

    monkeypatch.setattr(worker._Watch, "note", cancel_midway)
    work()
    assert Task.objects.get().state == State.DROPPED
    assert len(shares) == (2 if noticed_by == "its beat" else 3)
    queue.sweep()
    assert not (Task.objects.exists() or Piece.objects.exists())


def test_a_file_goes_soon_after_it_is_fetched_and_later_if_it_never_is(browser, term):
    fetched, forgotten = press(browser), press(browser, "export_json")
    work()
    browser.get(f"{fetched}file/").getvalue()
    pass_time(seconds=61)
    assert [browser.get(each).status_code for each in (fetched, forgotten)] == [404, 200]
    pass_time(minutes=10)
    assert not Piece.objects.exists()


@pytest.mark.parametrize(
    ("action", "title"),
    [
        ("export_csv", "This file or page is no longer kept"),
        ("delete_selected", "The deletion has ended"),
    ],
)
def test_a_page_that_outlasts_its_task_says_what_became_of_it(browser, term, action, title):
    referer = f"http://testserver{MATCHES}"
    address = browser.post(
        MATCHES, ALL | {"action": action, "post": "yes"}, HTTP_REFERER=referer
    ).url
    work()
    pass_time(days=2)
    page = browser.get(address)
    assert (page.status_code, page.context["title"]) == (404, title)
    assert page.context["back_url"] == MATCHES


def test_no_other_host_and_no_admin_reaches_a_task(browser, term):
    ann, bob = as_browser(new_host("ann")), as_browser(new_host("bob"))
    Group.objects.update(owner=ann.user)
    page = press(ann)
    assert press(browser) != page
    work()
    for other in (bob, browser):
        answers = [other.get(page + each) for each in ("", "state/", "file/")]
        assert {each.status_code for each in [*answers, other.post(f"{page}cancel/")]} == {404}
    assert b"Cem" in ann.get(f"{page}file/").getvalue()


def test_a_task_has_only_the_rights_that_its_host_has_when_it_runs(term):
    ann = as_browser(new_host("ann"))
    Group.objects.update(owner=ann.user)
    page = press(ann)
    ann.user.groups.clear()
    work()
    assert (ann.get(page).status_code, ann.get(f"{page}file/").status_code) == (403, 404)


def test_the_queue_is_bounded_and_hosts_take_turns(browser, admin_client, term, monkeypatch):
    monkeypatch.setattr(queue, "MOST_OF_A_HOST", 2)
    ann = as_browser(new_host("ann"))
    Group.objects.update(owner=ann.user)
    press(browser), press(browser, "export_json")
    Task.objects.update(asked_at=F("asked_at") - timedelta(seconds=1))
    form = ALL | {"action": "export_xlsx"}
    assert "Too much is waiting" in notices(browser.post(MATCHES, form, follow=True))[0]
    refusal = admin_client.post(MATCHES, form)
    assert (refusal.status_code, refusal["Retry-After"]) == (503, "30")
    press(ann)
    owners, run = [], worker._run
    monkeypatch.setattr(worker, "_run", lambda task: (owners.append(str(task.owner)), run(task)))
    work()
    assert owners == ["admin", "ann", "admin"]


def test_a_refusal_that_only_the_work_finds_reaches_the_host(browser, club):
    page = browser.get(f"/admin/banks/bank/{club.pk}/export/lines/").url
    work()
    assert "cannot hold a jigsaw" in notices(browser.get(page, follow=True))[0]


def test_a_failure_is_told_and_half_a_file_is_not_passed_off_as_whole(browser, term, caplog):
    begun, unbegun = press(browser), press(browser, "export_json")
    Task.objects.update(state=State.RUNNING)  # as a worker that died leaves them
    Task.objects.filter(pk=begun.split("/")[-2]).update(size=1, head=[200, {}, []])
    sending = delivery.Delivery(Task.objects.get(size=1))
    assert sending.head() == (200, {})
    work()
    assert "failed or was interrupted" in browser.get(begun).text
    with pytest.raises(ConnectionAbortedError):
        sending.read()
    assert len(json.loads(browser.get(f"{unbegun}file/").getvalue())) == 12


def test_a_bug_fails_only_its_own_task(browser, admin_client, term, monkeypatch, caplog):
    monkeypatch.setattr(export, "as_json", None)
    page = press(browser)
    assert admin_client.post(MATCHES, ALL | {"action": "export_json"}).status_code == 503
    assert "TypeError" in caplog.text
    assert browser.get(f"{page}state/").json()["hasFile"]


def test_a_long_replay_comes_at_its_own_address_once_and_with_its_notices(browser, monkeypatch):
    monkeypatch.setattr(answering, "MOST_ROWS", 1000)
    first, second = race(["Ada", "Ben"]), race(["Ada", "Ben"])
    address = f"{MATCHES}{second.pk}/change/"
    monkeypatch.setattr(match_page, "MOST_EVENTS_AT_ONCE", first.journal_position + 3)
    assert 'id="replay"' in browser.get(address).text
    monkeypatch.setattr(match_page, "MOST_EVENTS_AT_ONCE", 3)
    browser.post(f"{MATCHES}{second.pk}/players/1/disqualify/", {"reason": "Copied"})
    assert "Preparing the page" in browser.get(address).text
    work()
    page = browser.get(address).getvalue().decode()
    assert 'id="replay"' in page and "Ada was disqualified." in page
    browser.handler.enforce_csrf_checks = True
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    assert "Preparing the page" in browser.get(address).text  # afresh
    assert browser.post("/admin/logout/", {"csrfmiddlewaretoken": token}).status_code == 200


@pytest.mark.parametrize("gone", ["a player", "a group"])
def test_no_file_outlasts_those_whom_it_names(browser, admin_client, term, gone):
    made = press(browser)
    work()
    unmade = press(browser, "export_json")
    if gone == "a player":
        admin_client.post(
            f"/admin/players/player/{term.members.first().player_id}/delete/", {"post": "yes"}
        )
    else:
        browser.post(erasing(term)), worker.run_lane(Lane.DELETION)
    assert not Piece.objects.exists()
    assert [browser.get(each).status_code for each in (made, unmade)] == [404, 404]


def erasing(group):
    return reverse("admin:erase_group", args=[group.pk])


def test_a_small_deletion_is_done_by_its_request(browser, term, monkeypatch):
    monkeypatch.setattr(deleting, "STEPS_IN_THE_REQUEST", 7)
    answer = browser.post(MATCHES, ALL | {"action": "delete_selected", "post": "yes"}, follow=True)
    assert (notices(answer), Match.objects.count()) == (["Deleted 12 matches."], 0)


@pytest.mark.parametrize("first_steps", [1, 7])
def test_a_confirmed_deletion_is_finished_whatever_happens(browser, term, monkeypatch, first_steps):
    """The database fails in the second step: in a worker, or in the request."""
    monkeypatch.setattr(deleting, "STEPS_IN_THE_REQUEST", first_steps)
    delete, calls = match_deleting.delete_matches, []

    def fail_once(matches):
        calls.append(matches)
        if len(calls) == 2:
            raise OperationalError
        delete(matches)

    monkeypatch.setattr(match_deleting, "delete_matches", fail_once)
    with pytest.raises(OperationalError) if first_steps == 1 else nullcontext():
        browser.raise_request_exception = False
        browser.post(MATCHES, ALL | {"action": "delete_selected", "post": "yes"})
        work()
    page = f"/admin/tasks/{Task.objects.get().pk}/"
    assert Match.objects.count() == 10
    browser.post(f"{page}cancel/"), queue.forget_answers(), pass_time(days=1)
    assert page in browser.get("/admin/").text
    work()
    assert notices(browser.get(page, follow=True)) == ["Deleted 12 matches."]
    assert (Match.objects.count(), LogEntry.objects.filter(action_flag=DELETION).count()) == (0, 12)


def test_a_script_is_answered_when_its_deletion_is_done(admin_client, term):
    answer = admin_client.post(MATCHES, ALL | {"action": "delete_selected", "post": "yes"})
    assert (answer.status_code, answer["Location"], Match.objects.count()) == (302, MATCHES, 0)


def finished(browser, address, **form):
    page = browser.post(address, form).url
    assert browser.post(address, form).url == page
    assert "You may leave this page" in browser.get(page).text
    work()
    return notices(browser.get(page, follow=True))[0]


def test_a_large_bank_goes_in_steps_and_its_rooms_do_without(browser, club, main, monkeypatch):
    monkeypatch.setattr(bank_deleting, "PUZZLES_IN_A_STEP", 2)
    Room.objects.update(bank=club)
    said = finished(browser, f"/admin/banks/bank/{club.pk}/delete/", post="yes")
    assert (said, Bank.objects.count(), Room.objects.get().bank) == (
        "The bank is deleted.",
        1,
        None,
    )


def test_a_challenge_goes_in_steps(browser, monkeypatch):
    monkeypatch.setattr(challenge_deletion, "ATTEMPTS_AT_ONCE", 1)
    challenge = make_challenge()
    ended_attempt(challenge, "Ada", [30]), ended_attempt(challenge, "Ben", [40])
    address = f"/admin/challenges/challenge/{settle(challenge).pk}/delete/"
    assert finished(browser, address, attempts=2) == "Friday is deleted."
    assert not (Challenge.objects.exists() or Match.objects.exists())


def test_a_group_is_erased_in_steps(browser, term):
    homework = make_challenge(group=term)
    ended_attempt(homework, term.members.first(), [30])
    Season.objects.create(name="Spring", group=term).challenges.add(settle(homework))
    assert finished(browser, erasing(term)) == "Erased the group and 3 members."
    assert not any(model.objects.exists() for model in (Group, Match, Challenge, Season))
    assert set(Player.objects.values_list("name", flat=True)) == {"Deleted player"}


def test_many_players_and_puzzles_go_in_steps(browser, term, club, monkeypatch):
    monkeypatch.setattr(selections, "MOST_NAMED", 2)
    chosen = ALL | {"action": "delete_selected"}
    assert "Delete the 3 that you" in browser.post("/admin/players/player/", chosen).text
    assert "Deleted the 3" in finished(browser, "/admin/players/player/", **chosen, post="yes")
    assert set(Player.objects.values_list("name", flat=True)) == {"Deleted player"}
    assert "Cem" not in str(LogEntry.objects.values_list())

    page = admin.site.get_model_admin(Puzzle)
    monkeypatch.setattr(page, "rows_in_a_step", 2)
    assert browser.post("/admin/banks/puzzle/", chosen | {"post": "yes"}).status_code == 403
    finished(browser, f"/admin/banks/puzzle/?bank__id__exact={club.pk}", **chosen, post="yes")
    assert set(Puzzle.objects.values_list("bank__is_starter", flat=True)) == {True}
