import pytest
from django.core.management import CommandError, call_command

from adminsite.groups.models import Group, Member
from adminsite.players.models import PinTries, Player, Token
from adminsite.rooms.models import Room
from adminsite.rosters.names import TakenNames
from adminsite.rosters.signing_in import end_lesson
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


def test_a_token_is_checked_without_disturbing_its_connection(planning, lesson):
    other = Lesson(planning, "5c", members=("Dan",))
    ann, bob, link = lesson.sign_in("Ann"), lesson.sign_in("Bob"), planning.connect()

    def check(member, group=lesson):
        return ask(planning, link, "get_group", code=group.code, token=member.info["token"])

    assert (check(ann), check(ann, other)) == ("ok", "bad_token")
    assert ask(planning, ann, "log_out") == "ok"
    assert (check(ann), check(bob)) == ("bad_token", "ok")
    assert ask(planning, bob, "disconnect") == "ok"
    lesson.pass_minutes(46)
    assert check(bob) == "bad_token"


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


@pytest.mark.parametrize("separator", ["", " ", "\N{EN DASH}"])
def test_a_groups_code_is_found_whatever_its_hyphens(planning, lesson, separator):
    typed = lesson.code.replace("-", separator).upper()
    link = planning.connect()
    assert ask(planning, link, "get_group", code=typed) == "ok"
    assert link.last("group")["code"] == lesson.code
    assert attempt(planning, name="Gus", room=typed).answer["group"] == lesson.code
    ann = enter(planning, **lesson.pin_of("Ann") | {"group": typed}, room=typed)
    assert ann.info["membership"]["code"] == ann.last("room")["code"] == lesson.code
    assert ask(planning, ann, "join_room", room=typed) == "ok"
    enter(planning, token=ann.token, group=typed)
    enter(planning, card=lesson.members["Bob"].card, group=typed)
    lesson.projector(group=typed)
    with pytest.raises(CommandError, match='To erase "4b"'):
        call_command("erase_group", typed)


def test_hyphens_count_in_any_other_rooms_code(planning, lesson):
    for code in ("a-b", "bcd-fghj-kmn"):
        Room.objects.create(code=code, preset=lesson.room.preset)
        enter(planning, name="Gus", room=code)
        assert attempt(planning, name="Gus", room=code.replace("-", "")).result == "no_such_room"


@pytest.mark.parametrize("name", ["Ann", "Nobody"])
def test_all_spellings_of_a_code_are_throttled_as_one(planning, lesson, name):
    bare = lesson.code.replace("-", "")
    spellings = [f"{bare[:cut]}-{bare[cut:]}" for cut in range(6)]
    results = [attempt(planning, group=each, name=name, pin="x").result for each in spellings]
    assert results == ["bad_pin"] * 5 + ["rate_limited"]


def namesakes(planning, *listed):
    """A lesson whose members have the PINs 0, 1 and so on, and their ids."""
    lesson = Lesson(planning, members=list(map(TakenNames(()).take, listed)))
    for pin, member in enumerate(lesson.members.values()):
        member.pin = str(pin)
        member.save()
    return lesson, [member.player_id for member in lesson.members.values()]


@pytest.mark.parametrize(
    "listed", [("Ian Fox", "Lan Fox"), ("Sam Lee",) * 3, ("Maximiliane Oberhausener",) * 2]
)
def test_a_numbered_member_signs_in_without_the_number(planning, listed):
    lesson, ids = namesakes(planning, *listed)
    for pin, name in enumerate(listed):
        assert enter(planning, group=lesson.code, name=name.lower(), pin=str(pin)).id == ids[pin]
    assert not PinTries.objects.exclude(wrong=0).exists()


def test_wrong_tries_do_not_hold_up_a_member_whose_name_only_looks_alike(planning):
    lesson, _ = namesakes(planning, "Ian Fox", "Lan Fox")
    tries = [attempt(planning, group=lesson.code, name="Lan Fox", pin="0") for _ in range(6)]
    assert [each.result for each in tries] == ["bad_pin"] * 5 + ["rate_limited"]
    lesson.sign_in("Ian Fox")


def test_a_shared_name_neither_holds_up_a_namesake_nor_gives_more_tries_at_their_pin(planning):
    lesson, _ = namesakes(planning, "Sam Lee", "Sam Lee")

    def results(name, pins):
        return [attempt(planning, group=lesson.code, name=name, pin=pin).result for pin in pins]

    # The first Sam clears his own count, and still gets only five guesses at the other's PIN.
    assert results("Sam Lee", "999901") == ["bad_pin"] * 4 + ["ok", "bad_pin"]
    assert results("Sam Lee (2)", "91") == ["bad_pin", "rate_limited"]
    PinTries.objects.all().delete()
    # Nor does the second Sam's own PIN clear the count of her guesses at his.
    assert results("Sam Lee", "9991990")[3:] == ["ok", "bad_pin", "bad_pin", "rate_limited"]
    PinTries.objects.all().delete()
    assert results("Sam Lee", "999999")[-1] == "rate_limited"
    assert results("Sam Lee (2)", "1") == ["ok"]


@pytest.mark.parametrize(
    ("shared_devices", "login", "result"),
    [(True, {"device": "b"}, "bad_token"), (True, {}, "ok"), (False, {"device": "b"}, "ok")],
)
def test_signing_in_at_a_shared_device_ends_the_members_other_tokens(
    planning, shared_devices, login, result
):
    lesson = Lesson(planning, shared_devices=shared_devices)
    first, bob = lesson.sign_in("Ann", device="a"), lesson.sign_in("Bob", device="c")
    second = lesson.sign_in("Ann", **login)
    assert ending(first) == "replaced"
    assert attempt(planning, token=first.token).result == result
    for link in (second, bob):
        enter(planning, token=link.token)


@pytest.mark.parametrize("in_guests_room", [False, True])
def test_ending_the_lesson_gives_up_the_place_of_a_member_who_is_offline(
    planning, lesson, in_guests_room
):
    room = "main" if in_guests_room else lesson.code
    lesson.sign_in("Ann", room=room).session.connection_lost()
    lesson.change()
    watcher = enter(planning, name="Gus", room=room) if in_guests_room else lesson.projector()
    assert "Ann" in players(planning, watcher)
    end_lesson(lesson.group, "host")
    planning.wait(1)
    assert "Ann" not in players(planning, watcher if in_guests_room else lesson.projector())


def test_ending_the_lesson_keeps_an_offline_members_seat_in_a_game(planning, lesson):
    ann = lesson.sign_in("Ann")
    lesson.command("start")
    ann.session.connection_lost()
    end_lesson(lesson.group, "host")
    planning.wait(1)
    assert players(planning, lesson.projector())["Ann"]["seat"] == 0
