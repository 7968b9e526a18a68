"""The requests about challenges, on the real store."""

from dataclasses import replace
from datetime import timedelta
from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from adminsite.adapter.attempt_starts import DEALING_MS
from adminsite.adapter.django_store import DjangoStore
from adminsite.challenges.models import Attempt, Challenge
from adminsite.challenges.settling import settle_due
from adminsite.common.times import to_ms
from adminsite.groups.models import Member
from adminsite.history.models import Match, Standing
from adminsite.history.records import best_times
from adminsite.rooms import service_commands
from adminsite.rooms.models import Room
from adminsite.store.models import JournalEntry
from tests.admin.entrants import HOUR, attempt_of, begin, come_back, go_away, guest, jump_to, solve
from tests.admin.lessons import INVITABLE, Lesson, ask, attempt, befriend, ending
from tests.support.attempts import ended_attempt, make_guest
from tests.support.challenges import delete_challenge, make_challenge
from tests.support.peer import ABLE, types
from tests.support.puzzles import samples
from twisted_server.service.runtime.limits import Limits
from twisted_server.service.storage.records import Identity, Start
from twisted_server.wire.errors import Refusal


def test_an_attempt_is_played_sealed_settled_and_practised(planning):
    challenge = make_challenge(duration_s=600, bonus_per_minute=1)
    code, ada, ben = challenge.code, guest(planning), guest(planning, "Ben")
    assert ask(planning, ada, "get_challenge", code=code.lower()) == "ok"
    assert [each["points"] for each in ada.last("challenge")["puzzles"]] == [10, 20]
    ada.take()
    begin(planning, challenge, ada)
    assert {"start_game", "snapshot", "clock", "booklet"} <= set(types(ada.heard[:-1]))
    assert ada.ends_at == to_ms(attempt_of(ada).ends_at)
    solve(planning, ada, 1)
    solve(planning, ada, 0)
    assert (ada.last("end_game")["reason"], ada.last("player_finished")["rank"]) == ("solved", 0)
    assert (attempt_of(ada).points, attempt_of(ada).bonus) == (39, 9)
    solve(planning, begin(planning, challenge, ben), 0)
    assert ask(planning, ben, "end") == "ok"

    assert not Match.objects.exists()
    assert ask(planning, ada, "start_challenge", code=code) == "already_attempted"
    assert ask(planning, ada, "get_challenge_result", code=code) == "sealed"
    assert ask(planning, ada, "practise", code=code) == "sealed"
    assert ask(planning, ada, "get_challenge", code=code) == "ok"
    assert ada.last("challenge")["score"]["points"] == 39

    jump_to(planning, challenge.closes_at)
    assert Match.objects.get().standings.count() == 2
    assert ask(planning, ben, "get_challenge_result", code=code) == "ok"
    result = ben.last("challenge_result")
    lines = [(each["name"], each["rank"], each["points"]) for each in result["standings"]]
    assert lines == [("Ada", 1, 39), ("Ben", 2, 10)]
    assert result["own"] == result["standings"][1]
    assert result["solutions"] == [list(each.graded.solution) for each in challenge.booklet()]

    assert ask(planning, ben, "practise", code=code, sudoku=2) == "bad_message"
    assert ask(planning, ben, "practise", code=code, sudoku=1) == "ok"
    assert ben.last("room")["mode"] == "solo"
    assert ben.last("start_game")["sudokus"] == result["sudokus"][1:]
    for cell, given in enumerate(result["sudokus"][1]["givens"]):
        if not given:
            ben.send("change_cell", cell=cell, value=result["solutions"][1][cell])
    planning.wait()
    copied = Match.objects.get(mode="solo").standings.all()
    assert copied.get().time_ms and best_times(copied) == []


def test_a_refused_start_spends_nothing(planning):
    mixed = [*samples("4x4", 1), *samples(count=1, variant="killer")]
    opens_at = timezone.now() + HOUR
    challenge = make_challenge(puzzles=mixed, opens_at=opens_at)
    code, plain, able = challenge.code, guest(planning, rules=[]), guest(planning)
    assert ask(planning, able, "start_challenge", code="NONE\0") == "no_such_challenge"
    assert ask(planning, able, "start_challenge", code=code) == "not_open"
    assert able.answer["retry_at"] == to_ms(opens_at)
    jump_to(planning, opens_at)
    assert ask(planning, plain, "start_challenge", code=code) == "unsupported_kind"
    jump_to(planning, challenge.closes_at)
    assert ask(planning, able, "start_challenge", code=code) == "not_open"
    assert not Attempt.objects.exists()
    assert not Room.objects.filter(mode="challenge").exists()


def test_a_double_start_is_one_attempt_and_uses_no_quota(planning):
    planning._limits = Limits(new_rooms_per_hour=1)
    planning.restart_at()
    challenge, ada = make_challenge(), guest(planning)
    ada.send("start_challenge", code=challenge.code)
    begin(planning, challenge, ada)
    starts = [each["match_id"] for each in ada.heard if each["type"] == "start_game"]
    assert len(starts) == 2
    assert len(set(starts)) == Attempt.objects.count() == 1
    begin(planning, challenge, guest(planning, "Ben"))
    assert ask(planning, ada, "create_room", mode="solo") == "ok"


def test_a_crowds_starts_share_their_queries_and_each_gets_its_own_answer(planning):
    code, now = make_challenge().code, to_ms(timezone.now())
    players = [Identity(make_guest(f"Ada {n}").pk, "Ada", bot=False) for n in range(12)]

    def refuse(puzzles):
        raise Refusal("unsupported_kind", "")

    def answers(*starts):
        with CaptureQueriesContext(connection) as queries:
            answered = planning.store.start_attempts(list(starts), lambda: now)
        return [answered[each] for each in starts], len(queries)

    starts = [Start(code, each, lambda puzzles: None) for each in players]
    answers(starts[0])  # which makes the counter of matches
    assert answers(starts[1])[1] == answers(*starts[2:10])[1]
    (refused, new, again, lost), _count = answers(
        Start(code, players[10], refuse),
        starts[11],
        replace(starts[11], code=code.lower()),
        replace(starts[10], code="NONE"),
    )
    assert (refused.code, again, lost.code) == ("unsupported_kind", new.code, "no_such_challenge")
    assert Attempt.objects.count() == 11
    assert new.state == planning.store.load_room(new.code).state


def test_an_error_in_one_start_fails_no_other(planning):
    code, now = make_challenge().code, to_ms(timezone.now())
    ada, ben = (Identity(make_guest(name).pk, name, bot=False) for name in ("Ada", "Ben"))
    failing, sound = Start(code, ada, lambda puzzles: 1 / 0), Start(code, ben, lambda puzzles: None)
    answers = planning.store.start_attempts([sound, failing], lambda: now)
    assert isinstance(answers[failing], ZeroDivisionError)
    assert answers[sound].code == Attempt.objects.get().room


def test_slow_deals_are_spread_over_transactions_and_everyone_starts(planning, monkeypatch):
    lesson, ticks, sizes = Lesson(planning), count(step=DEALING_MS), []
    challenge = make_challenge(group=lesson.group, own_levels=True)
    start_attempts = planning.store.start_attempts

    def slowly(starts, clock):
        answers = start_attempts(starts, lambda: clock() + next(ticks))
        sizes.append((len(starts), len(answers)))
        return answers

    monkeypatch.setattr(planning.store, "start_attempts", slowly)
    links = list(map(lesson.sign_in, lesson.members))
    for link in links:
        link.send("start_challenge", code=challenge.code)
    planning.wait(1)
    assert sizes == [(1, 1), (2, 1), (1, 1)]
    assert all(link.last("start_game") for link in links)


def test_a_challenge_that_cannot_be_settled_holds_up_no_other(planning, caplog):
    broken, whole = (make_challenge(closes_at=timezone.now() + n * HOUR) for n in (1, 2))
    ended_attempt(broken, "Ada", [1], puzzle_ids=[0, 0])
    jump_to(planning, whole.closes_at, then_s=5)
    assert list(Challenge.objects.exclude(settled_at=None)) == [whole]
    assert caplog.text.count("Could not settle") == 1
    assert settle_due(timezone.now()) == []
    assert ask(planning, guest(planning), "get_challenge_result", code=broken.code) == "sealed"


@pytest.mark.parametrize(
    ("duration_s", "is_away", "result"),
    [(600, True, "in_use"), (None, False, "in_use"), (None, True, "ok")],
)
def test_an_old_tab_does_not_pull_a_player_out_of_an_attempt(planning, duration_s, is_away, result):
    ada = guest(planning, device="laptop")
    begin(planning, make_challenge(duration_s=duration_s), ada)
    if is_away:
        go_away(planning, ada)
    old_tab = {"room": "main", "reconnect": True, "take_over": False, "device": "laptop"}
    assert attempt(planning, token=ada.token, **old_tab).result == result


def test_a_crash_straight_after_start_costs_nothing(planning):
    challenge, ada = make_challenge(duration_s=60), guest(planning)
    ada.send("start_challenge", code=challenge.code)
    while not Attempt.objects.exists():
        planning.wait(0.001)
    assert "start_game" not in types(ada.heard)
    planning.restart_at("2027-03-26 13:00", then_s=0)
    assert come_back(planning, challenge, ada).last("clock")["remaining_ms"] > 58_000


@pytest.mark.parametrize("leaving", ["leave_room", "join_room", "connection_lost"])
def test_an_attempt_is_left_and_resumed_and_edits_do_not_reach_it(planning, leaving):
    challenge = make_challenge()
    ada = begin(planning, challenge)
    solve(planning, ada, 0, leaving=1)
    if leaving != "connection_lost":
        assert ask(planning, ada, leaving, room="main") == "ok"
        planning.wait(11)
        assert not planning.core.rooms.knows(ada.code)
    go_away(planning, ada)
    Challenge.objects.update(duration_s=60, closes_at=timezone.now() + HOUR)
    back = come_back(planning, challenge, ada)
    assert (back.code, back.ends_at) == (ada.code, ada.ends_at)
    assert back.last("snapshot")["grids"][0].count(0) == 1
    assert back.info.get("last_room") != ada.code


def test_a_login_returns_to_an_attempt_until_a_while_after_its_end(planning):
    challenge = make_challenge(duration_s=60)
    ada = begin(planning, challenge)
    go_away(planning, ada)
    back = attempt(planning, token=ada.token)
    assert back.last("start_game")["ends_at"] == ada.ends_at
    back.session.connection_lost()
    planning.wait(60)
    back = attempt(planning, token=ada.token)
    assert back.last("end_game")["reason"] == "time_up"
    back.session.connection_lost()
    jump_to(planning, timezone.now() + HOUR)
    assert attempt(planning, token=ada.token).last("room")["code"] == "main"


def test_a_client_that_cannot_show_the_last_attempt_logs_in_to_the_home_room(planning):
    ada = begin(planning, make_challenge(puzzles=samples(count=2, variant="killer")))
    ada.session.connection_lost()
    assert attempt(planning, token=ada.token).last("room")["code"] == "main"
    assert attempt_of(ada).ended_at is None


def test_a_guests_projector_cannot_enter(planning):
    code, projector = make_challenge().code, guest(planning, features=["projector"])
    assert ask(planning, projector, "start_challenge", code=code) == "not_allowed"


def test_an_overloaded_service_lets_an_entrant_back_in(planning):
    ada, idle = begin(planning, make_challenge()), guest(planning, "Ben")
    idle.session.connection_lost()
    go_away(planning, ada)
    planning.core.runtime.lag._late_windows = 100
    back, other = planning.connect(), planning.connect()
    back.send("login", token=ada.token)
    other.send("login", token=idle.token)
    planning.wait()
    assert (ending(back), ending(other)) == (None, "server_full")


def test_nobody_else_finds_an_attempts_room(planning):
    lesson = Lesson(planning)
    ann = begin(planning, make_challenge(group=lesson.group), lesson.sign_in("Ann"))
    for other in (lesson.sign_in("Bob"), lesson.projector(), guest(planning)):
        assert ask(planning, other, "join_room", room=ann.code, spectate=True) == "no_such_room"
    assert attempt(planning, name="Eve", room=ann.code).result == "no_such_room"


def test_a_member_lists_their_groups_challenges_with_what_is_due_first(planning):
    lesson, now = Lesson(planning), timezone.now()
    Member.objects.filter(pk=lesson.members["Ann"].pk).update(extra_time_percent=50)
    windows = {
        "Long ago": {"closes_at": now - 900 * HOUR, "settled_at": now - 900 * HOUR},
        "Past": {"closes_at": now - HOUR},
        "Coming": {"opens_at": now + HOUR},
        "Later": {"closes_at": now + 9 * HOUR},
        "Soon": {"closes_at": now + 2 * HOUR, "duration_s": 600},
        "Done": {"closes_at": now + HOUR},
    }
    made = {name: make_challenge(name, group=lesson.group, **its) for name, its in windows.items()}
    open_to_all, ann = make_challenge("Open"), lesson.sign_in("Ann")
    assert ask(planning, begin(planning, made["Done"], ann), "end") == "ok"
    assert ask(planning, ann, "list_challenges") == "ok"
    listed = ann.last("challenges")["challenges"]
    assert [each["name"] for each in listed] == ["Soon", "Later", "Coming", "Done", "Past"]
    assert (listed[0]["duration_s"], listed[3]["attempt"]) == (900, "ended")
    assert begin(planning, made["Soon"], ann).last("start_game")["duration_s"] == 900

    ada = begin(planning, open_to_all)
    assert ask(planning, ada, "list_challenges") == "ok"
    [listed] = ada.last("challenges")["challenges"]
    assert (listed["name"], listed["attempt"], listed["ends_at"]) == (
        "Open",
        "running",
        ada.ends_at,
    )


def test_a_challenge_is_described_before_a_login_and_a_groups_leads_to_its_sign_in(planning):
    lesson, stranger = Lesson(planning), planning.connect()
    assert ask(planning, stranger, "get_challenge", code=make_challenge().code) == "ok"
    code = make_challenge("Theirs", group=lesson.group).code
    assert ask(planning, stranger, "get_challenge", code=code) == "members_only"
    assert stranger.answer["group"] == lesson.code


def test_hidden_ranks_are_withheld_and_the_standings_are_read_once_for_many(planning):
    lesson = Lesson(planning, shared_devices=False)
    challenge = make_challenge(group=lesson.group, ranks="none")
    code, ann, bob = challenge.code, lesson.sign_in("Ann"), lesson.sign_in("Bob")
    outsider = make_challenge("Open", closes_at=challenge.closes_at).code
    solve(planning, begin(planning, challenge, ann), 0)
    jump_to(planning, challenge.closes_at)
    assert ask(planning, ann, "get_challenge_result", code=code) == "ok"
    result = ann.last("challenge_result")
    assert (result["standings"], result["own"]["rank"], result["own"]["points"]) == ([], None, 10)
    assert "is_disqualified" not in result

    with CaptureQueriesContext(connection) as queries:
        assert ask(planning, bob, "get_challenge_result", code=code) == "ok"
    assert not any(Standing._meta.db_table in each["sql"] for each in queries)
    assert bob.last("challenge_result")["solutions"] == []
    assert ask(planning, bob, "practise", code=code) == "not_allowed"
    assert ask(planning, bob, "get_challenge_result", code=outsider) == "not_allowed"

    Standing.objects.update(disqualified=True)
    planning.wait(2)
    assert ask(planning, ann, "get_challenge_result", code=code) == "ok"
    assert ann.last("challenge_result")["is_disqualified"]


def test_members_get_back_the_puzzles_of_their_own_level(planning):
    lesson = Lesson(planning, shared_devices=False)
    challenge = make_challenge(group=lesson.group, own_levels=True)
    ann, bob = (begin(planning, challenge, lesson.sign_in(name)) for name in ("Ann", "Bob"))
    jump_to(planning, challenge.closes_at)
    for link in (ann, bob):
        assert ask(planning, link, "get_challenge_result", code=challenge.code) == "ok"
        assert link.last("challenge_result")["sudokus"] == link.last("start_game")["sudokus"]
    assert (
        ask(planning, guest(planning), "get_challenge_result", code=challenge.code)
        == "members_only"
    )


def test_the_standings_come_in_pages(planning, monkeypatch):
    monkeypatch.setattr("adminsite.adapter.challenge_results.PAGE", 2)
    challenge = make_challenge()
    for name in ("Ada", "Ben", "Cem"):
        link = begin(planning, challenge, guest(planning, name))
        solve(planning, link, 0)
    jump_to(planning, challenge.closes_at)
    for offset, names in [(0, ["Ada", "Ben"]), (2, ["Cem"])]:
        ask(planning, link, "get_challenge_result", code=challenge.code, offset=offset)
        page = link.last("challenge_result")
        assert ([each["name"] for each in page["standings"]], page["total"]) == (names, 3)


def test_a_lessons_end_signs_out_of_homework_but_not_of_a_timed_attempt(planning):
    lesson = Lesson(planning, shared_devices=True, lesson_minutes=45)
    homework = make_challenge(group=lesson.group)
    ann = begin(planning, homework, lesson.sign_in("Ann"))
    solve(planning, ann, 0)
    bob = begin(
        planning, make_challenge(group=lesson.group, duration_s=3600), lesson.sign_in("Bob")
    )
    lesson.pass_minutes(46)
    assert (ending(ann), ending(bob)) == ("signed_out", None)
    assert attempt(planning, token=ann.token).result == "bad_token"
    assert begin(planning, homework, lesson.sign_in("Ann")).last("booklet")["score"]["points"] == 10


def test_an_accepted_invitation_does_not_pull_its_sender_out_of_an_attempt(planning):
    ada, ben = guest(planning, **INVITABLE), guest(planning, "Ben", **INVITABLE)
    befriend(planning, ada, ben)
    begin(planning, make_challenge(duration_s=600), ada)
    assert ben.last("contacts")["contacts"][0]["presence"] == "playing"
    assert ask(planning, ada, "invite", player_id=ben.id) == "ok"
    invitation_id = ben.last("invitation")["invitation_id"]
    assert ask(planning, ben, "accept", invitation_id=invitation_id) == "ok"
    assert ada.last("room")["code"] == ada.code


@pytest.mark.parametrize("fate", ["removed", "deleted"])
def test_the_attempt_of_a_member_who_goes_still_ends(planning, fate):
    lesson = Lesson(planning)
    challenge = make_challenge(group=lesson.group)
    ann = begin(planning, challenge, lesson.sign_in("Ann", **ABLE))
    solve(planning, ann, 0)
    Member.objects.filter(player=ann.id).update(left_at=timezone.now())
    if fate == "deleted":
        service_commands.forget(ann.id, "host")
    lesson.change(name="4c")
    assert ending(ann) == "signed_out"
    planning.wait(11)
    jump_to(planning, challenge.closes_at)
    assert Standing.objects.get().points == 10


def test_deleting_a_challenge_sends_its_players_away(planning):
    challenge = make_challenge()
    ada, ben = begin(planning, challenge), begin(planning, challenge, guest(planning, "Ben"))
    go_away(planning, ben)
    room_id = attempt_of(ada).journal_room_id
    delete_challenge(challenge, "host")
    planning.wait(1)
    assert not JournalEntry.objects.filter(room_id=room_id).exists()
    assert ending(ada) == "kicked"
    assert not (Match.objects.exists() or planning.core.rooms.knows(ada.code))
    assert attempt(planning, token=ben.token).last("room")["code"] == "main"


def test_nothing_due_costs_one_query_for_each_poll():
    now = to_ms(timezone.now())
    make_challenge(closes_at=timezone.now() + timedelta(days=2))
    with CaptureQueriesContext(connection) as queries:
        assert not any(DjangoStore().due_attempts(now))
        assert not DjangoStore().due_challenges(now)
    assert len(queries) == 2
