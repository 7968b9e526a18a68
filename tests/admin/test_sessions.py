import pytest

from adminsite.groups.models import Member
from adminsite.players.models import Token
from tests.admin.lessons import Lesson, ask, attempt, ending, enter, players
from twisted_server.service.storage.errors import StoreUnavailable


@pytest.fixture
def lesson(planning):
    return Lesson(planning)


def test_logging_out_ends_that_token_alone_and_frees_the_place(planning, lesson):
    elsewhere, ann, bob = lesson.sign_in("Ann"), lesson.sign_in("Ann"), lesson.sign_in("Bob")
    assert ask(planning, ann, "log_out") == "ok"
    assert ending(ann) == "signed_out"
    assert list(players(planning, bob)) == ["Bob"]
    assert attempt(planning, token=ann.token).result == "bad_token"
    enter(planning, token=elsewhere.token)


def test_logging_out_is_not_acknowledged_before_its_commit(planning):
    guest = enter(planning, name="Gus")
    guest.send("log_out", seq=9)
    planning.database.away = True
    planning.wait(2)
    assert not any(each.get("seq") == 9 for each in guest.heard)
    planning.database.away = False
    planning.wait(1)
    assert guest.last("ack")["seq"] == 9
    assert not Token.objects.exists()


def test_logging_out_without_a_seq_is_not_acknowledged(planning, lesson):
    ann, bob, tablet = lesson.sign_in("Ann"), lesson.sign_in("Bob"), planning.connect()
    ann.take()
    ann.send("log_out")
    tablet.send("log_out", token=bob.token)
    planning.wait(1)
    assert ending(ann) == ending(bob) == "signed_out"
    assert "ack" not in [each["type"] for each in ann.heard + tablet.heard]


def test_a_token_can_be_ended_from_another_connection(planning, lesson):
    old, ann, bob = lesson.sign_in("Ann"), lesson.sign_in("Ann"), lesson.sign_in("Bob")
    tablet = planning.connect()
    assert ask(planning, tablet, "log_out") == "not_logged_in"
    for token in (old.token, bob.token, "unknown"):
        assert ask(planning, tablet, "log_out", token=token) == "ok"
    assert (ending(tablet), ending(ann), ending(bob)) == (None, None, "signed_out")
    assert Token.objects.count() == 1


def test_ending_the_token_of_one_who_is_away_frees_their_place(planning, lesson):
    ann, bob = lesson.sign_in("Ann"), lesson.sign_in("Bob")
    ann.session.connection_lost()
    ask(planning, planning.connect(), "log_out", token=ann.token)
    assert list(players(planning, bob)) == ["Bob"]


def test_one_who_logs_out_in_a_game_goes_on_at_another_tablet(planning, lesson):
    ann, _bob = lesson.sign_in("Ann"), lesson.sign_in("Bob")
    lesson.command("start")
    cell = ann.last("snapshot")["grids"][0].index(0)
    ask(planning, ann, "note", cell=cell, add=[2])
    ask(planning, ann, "log_out")
    assert lesson.sign_in("Ann").last("snapshot")["notes"][0]["digits"] == [2]


def test_a_session_ends_with_the_lesson_whether_connected_or_not(planning, lesson):
    ann, bob, screen = lesson.sign_in("Ann"), lesson.sign_in("Bob"), lesson.projector()
    bob.session.connection_lost()
    lesson.pass_minutes(44)
    assert ending(ann) is None
    lesson.pass_minutes(1)
    assert (ending(ann), ending(screen)) == ("signed_out", None)
    assert {attempt(planning, token=each.token).result for each in (ann, bob)} == {"bad_token"}


def test_a_session_follows_a_change_in_the_lessons_length_or_the_devices(planning, lesson):
    ann = lesson.sign_in("Ann")
    lesson.change(shared_devices=False)
    lesson.pass_minutes(600)
    assert ending(ann) is None
    lesson.change(shared_devices=True)
    planning.wait(2)
    assert ending(ann) == "signed_out"


def test_a_game_and_its_fresh_result_outlast_the_lesson_and_a_restart(planning, lesson):
    ann, watcher = lesson.sign_in("Ann"), lesson.sign_in("Bob", spectate=True)
    lesson.command("start")
    lesson.pass_minutes(46)
    assert (ending(ann), ending(watcher)) == (None, "signed_out")
    planning.restart_at()
    ann = enter(planning, token=ann.token)
    lesson.command("end")
    lesson.pass_minutes(1)
    assert ending(ann) is None
    lesson.pass_minutes(1)
    assert ending(ann) == "signed_out"


def test_a_later_game_does_not_revive_the_token_on_last_lessons_tablet(planning, lesson):
    left_behind = lesson.sign_in("Ann")
    left_behind.session.connection_lost()
    lesson.pass_minutes(60)
    lesson.sign_in("Ann")
    lesson.command("start")
    assert attempt(planning, token=left_behind.token).result == "bad_token"


def test_a_solo_game_keeps_the_session_only_while_it_is_played(planning, lesson):
    ann = lesson.sign_in("Ann")
    settings = {"countdown_s": 0, "duration_s": None, "feedback": "none"}
    ask(planning, ann, "create_room", mode="solo", settings=settings)
    ask(planning, ann, "start")
    cell = ann.last("snapshot")["grids"][0].index(0)
    lesson.pass_minutes(45)
    for value in (1, 2, 3):
        lesson.pass_minutes(4)
        assert ask(planning, ann, "change_cell", cell=cell, value=value) == "ok"
        planning.wait(1)
    lesson.pass_minutes(5)
    assert ending(ann) == "signed_out"
    ann = lesson.sign_in("Ann")
    ask(planning, ann, "list_saves")
    assert len(ann.last("saves")["saves"]) == 1


def test_signing_everyone_out_spares_guests_and_other_groups(planning, lesson):
    ann, bob = lesson.sign_in("Ann"), lesson.sign_in("Bob", room="main")
    others = [Lesson(planning, "5a").sign_in("Ann"), enter(planning, name="Gus")]
    Token.objects.filter(group=lesson.group).delete()
    lesson.change()
    assert list(map(ending, [ann, bob, *others])) == ["signed_out", "signed_out", None, None]


def test_signing_everyone_out_is_not_lost_to_a_busy_database(planning, lesson, monkeypatch):
    def busy(token_hashes):
        raise StoreUnavailable

    ann = lesson.sign_in("Ann")
    Token.objects.all().delete()
    with monkeypatch.context() as patch:
        patch.setattr(planning.store, "find_players", busy)
        lesson.change()
    planning.wait(2)
    assert ending(ann) == "signed_out"


def test_signing_everyone_out_catches_a_login_that_is_under_way(planning, lesson, monkeypatch):
    open_session = planning.store.open_session

    def open_and_end(*arguments):
        return open_session(*arguments) and Token.objects.all().delete()

    monkeypatch.setattr(planning.store, "open_session", open_and_end)
    assert ending(lesson.sign_in("Ann")) == "signed_out"


def test_removal_from_the_group_ends_the_session_and_the_place_even_in_a_game(planning, lesson):
    ann, bob, cem = map(lesson.sign_in, lesson.members)
    lesson.command("start")
    bob.session.connection_lost()
    Member.objects.exclude(player=cem.id).update(left_at=planning._now())
    lesson.change()
    assert ending(ann) == "signed_out"
    assert list(players(planning, cem)) == ["Cem"]
    assert attempt(planning, token=bob.token).result == "bad_token"
    assert attempt(planning, **lesson.pin_of("Bob")).result == "bad_pin"
    assert attempt(planning, card=lesson.members["Bob"].card).result == "bad_link"


def test_a_member_gets_no_link_for_another_device(planning, lesson):
    assert ask(planning, lesson.sign_in("Ann"), "link_device") == "not_allowed"
