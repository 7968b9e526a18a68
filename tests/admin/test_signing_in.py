import pytest

from adminsite.groups.models import Group, Member
from adminsite.players.models import PinTries, Player, Token
from tests.admin.lessons import Lesson, ask, attempt, ending, enter, players


@pytest.fixture
def lesson(planning):
    return Lesson(planning, members=("Zoë van Dijk", "Ann", "Bob"))


def test_a_groups_link_lists_its_current_members_unless_they_are_hidden(planning, lesson):
    Member.objects.filter(player__name="Bob").update(left_at=planning._now())
    link = planning.connect()
    assert ask(planning, link, "get_group", code=lesson.code.swapcase()) == "ok"
    assert link.last("group")["names"] == ["Ann", "Zoë van Dijk"]
    lesson.change(show_names=False)
    ask(planning, link, "get_group", code=lesson.code)
    assert link.last("group")["names"] is None
    assert ask(planning, link, "get_group", code="no\0ne") == "no_such_room"


@pytest.mark.parametrize("typed", ["Zoë van Dijk", "  zoë  VAN dijk ", "zoevandijk"])
def test_a_member_signs_in_however_they_type_their_name(planning, lesson, typed):
    zoe = enter(planning, **lesson.pin_of("Zoë van Dijk") | {"name": typed})
    assert zoe.id == lesson.members["Zoë van Dijk"].player_id
    assert (zoe.info["name"], zoe.info["name_locked"]) == ("Zoë van Dijk", True)
    assert zoe.info["membership"]["name"] == "4b"
    assert zoe.last("room")["code"] == lesson.code


def test_an_accent_counts_where_it_tells_two_members_apart(planning):
    lesson = Lesson(planning, members=("Zoe", "Zoë"))
    for name, member in lesson.members.items():
        assert lesson.sign_in(name).id == member.player_id


def test_a_pin_may_be_typed_in_another_script(planning, lesson):
    Member.objects.update(pin="0123")
    assert attempt(planning, group=lesson.code, name="Ann", pin="۰۱ ۲۳").result == "ok"


def test_a_member_cannot_change_their_name_or_pass_for_a_bot_or_a_projector(planning, lesson):
    token = lesson.sign_in("Ann").token
    ann = enter(planning, token=token, name="Queen", bot=True, features=["projector"])
    shown = players(planning, ann)["Ann"]
    assert not shown["bot"] and "projector" not in shown
    assert not Player.objects.filter(name="Queen").exists()


def test_a_card_signs_in_to_its_own_group_only(planning, lesson):
    card, other = lesson.members["Ann"].card, Lesson(planning, "5a")
    assert enter(planning, card=f"http://test/m/{card}").last("room")["code"] == lesson.code
    assert attempt(planning, card=card, group=other.code).result == "bad_link"
    assert attempt(planning, card=card, room=other.code).result == "members_only"
    assert attempt(planning, card="").result == "bad_link"
    assert Token.objects.count() == 1


def test_a_wrong_name_pin_and_group_look_the_same_throttling_included(planning, lesson):
    def answers(login):
        heard = []
        for n in range(8):
            spelling = {"name": login["name"].upper() + " " * n} if n % 2 else {}
            asked_at = round(planning.clock.seconds() * 1000)
            answer = attempt(planning, **login | spelling).answer
            wait_s = round((answer.get("retry_at", asked_at) - asked_at) / 1000)
            heard.append((answer["code"], answer["message"], wait_s))
        return heard

    wrong_pin = answers(lesson.wrong_pin_of("Ann"))
    assert [code for code, *_ in wrong_pin] == ["bad_pin"] * 5 + ["rate_limited"] * 3
    assert answers(lesson.pin_of("Ann") | {"name": "Nobody"}) == wrong_pin
    assert answers(lesson.pin_of("Ann") | {"group": "elsewhere"}) == wrong_pin
    assert "nobody" not in str(list(PinTries.objects.values())).lower()


def test_guessing_holds_up_only_that_members_pin_and_outlasts_a_restart(planning, lesson):
    guessers = [planning.connect() for _ in range(20)]
    for link in guessers:
        link.send("login", **lesson.wrong_pin_of("Ann"))
    planning.wait(1)
    assert sum(link.last("error")["code"] == "bad_pin" for link in guessers) == 5
    planning.restart_at()
    refused = attempt(planning, **lesson.pin_of("Ann"))
    assert refused.result == "rate_limited"
    lesson.sign_in("Bob")
    enter(planning, card=lesson.members["Ann"].card)
    planning.clock.advance(refused.answer["retry_at"] / 1000 - planning.clock.seconds())
    lesson.sign_in("Ann")
    assert not PinTries.objects.exists()


def test_the_wait_doubles_up_to_a_quarter_of_an_hour(planning, lesson):
    waits_s = []
    while len(waits_s) < 7:
        if retry_at := attempt(planning, **lesson.wrong_pin_of("Ann")).answer.get("retry_at"):
            waits_s.append(retry_at / 1000 - planning.clock.seconds())
            planning.clock.advance(waits_s[-1])
    assert waits_s == pytest.approx([30, 60, 120, 240, 480, 900, 900], abs=1)


def test_a_new_pin_lifts_the_throttle(planning, lesson):
    for _ in range(5):
        attempt(planning, **lesson.wrong_pin_of("Ann"))
    Member.objects.filter(player__name="Ann").update(pin="12345")
    enter(planning, **lesson.pin_of("Ann") | {"pin": "12345"})


@pytest.mark.parametrize(
    ("login", "code"),
    [
        ({"pin": "1234", "name": "Ann"}, "bad_message"),
        ({"group": "\0", "name": "\0" * 5000, "pin": "\0"}, "bad_pin"),
        ({"group": "x"}, "bad_pin"),
        ({"group": "main", "projector_key": ""}, "bad_link"),
    ],
)
def test_a_malformed_sign_in_is_refused(planning, lesson, login, code):
    assert attempt(planning, **login).result == code


def test_a_projector_shows_its_groups_rooms_and_can_be_nothing_else(planning, lesson):
    other = Lesson(planning, "5a")
    wrong_key = {"group": other.code, "projector_key": lesson.group.projector_key}
    assert attempt(planning, **wrong_key).result == "bad_link"
    screen = enter(planning, token=lesson.projector().token, name="Eve", spectate=False)
    [shown] = players(planning, screen).values()
    assert (shown["name"], shown["projector"], shown["seat"]) == ("Projector", True, None)
    assert ask(planning, screen, "join_room", room=other.code) == "members_only"
    assert ask(planning, screen, "join_room", room="main") == "not_allowed"
    assert ask(planning, screen, "create_room", mode="solo") == "not_allowed"
    assert ask(planning, screen, "get_contact_link") == "not_allowed"

    Group.objects.filter(pk=lesson.group.pk).update(projector_key="new")
    lesson.change()
    assert ending(screen) == "signed_out"
    assert attempt(planning, token=screen.token).result == "bad_token"
