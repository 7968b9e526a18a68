"""A second device, a shared computer, and the browser's history."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import DESKTOP, PHONE, SMALL_PHONE, Relay


def test_a_second_device_asks_before_it_takes_a_game_over(service, start_game, second_device):
    phone, _ = start_game(service, device=PHONE)
    first, second, *_ = phone.answers()
    laptop = second_device(service, phone).visit()
    laptop.page.get_by_role("button", name="Co-op").click()
    expect(laptop.dialog).to_contain_text("Play here instead?")
    laptop.answer("Cancel")
    phone.tap(*first)
    phone.expect_confirmed(*first)

    phone.go_offline()
    phone.tap(*second)
    laptop.button("Play here").click()
    laptop.expect_confirmed(*first)
    phone.page.context.set_offline(False)
    expect(phone.heading).to_have_text("You are playing on another device")
    expect(phone.unsent).to_contain_text("1 move has not reached your game")
    expect(laptop.connection).to_have_text("Connected")
    phone.button("Play here instead").tap()
    phone.expect_confirmed(*second)
    laptop.wait_for_screen("trouble")


def test_a_rename_is_not_undone_by_the_other_device(service, new_tab):
    phone = new_tab(service, PHONE).visit().give_name("Ada")
    phone.button("Show public rooms").tap()
    token = phone.latest("connection_info")["token"]
    service.login("Lovelace", token=token, room=None)
    phone.page.reload()
    expect(phone.who).to_contain_text("Playing as Lovelace")

    phone.button("Change name").tap()
    phone.dialog.get_by_label("Your name").fill("Countess")
    phone.page.keyboard.press("Enter")
    expect(phone.who).to_contain_text("Playing as Countess")
    phone.go_offline()
    phone.go_online()
    names = [login.get("name") for login in phone.requests("login")]
    assert names == ["Ada", None, "Countess", None]


def test_a_shared_computer_shows_who_would_enter_and_forgets_nobody(service, new_tab, audit):
    host = service.login("Host", room=None)
    code = host.create_room()
    amy = new_tab(service, SMALL_PHONE, reduced_motion="reduce").visit().give_name("Amy")
    amy.play_solo(Grid="4×4").write(*(move := amy.answers()[0]))
    amy.expect_confirmed(*move)

    bob = new_tab(service, beside=amy).visit(f"/r/{code}")
    expect(bob.who).to_contain_text("Playing as Amy")
    assert len(host.players()) == 1
    bob.button("Not you?").click()
    bob.answer("Someone new")
    amy.wait_for_screen("join")  # her open tab neither goes on as her, nor as him
    bob.give_name("Bob").button("Join the game").click()
    expect(bob.wait_for_screen("lobby").who).to_contain_text("Playing as Bob")
    assert bob.player_id != amy.player_id
    bob.page.reload()
    bob.wait_for_screen("lobby").button("Leave").click()
    bob.wait_for_screen("home").page.go_back()
    bob.wait_for_screen("join").page.go_forward()
    bob.wait_for_screen("home")

    bob.button("Not you?").click()
    audit(bob, "who is playing")
    bob.answer("Play as Amy")
    bob.page.get_by_role("button", name="Resume 4×4").click()
    bob.expect_confirmed(*move)


def test_a_newcomer_goes_on_to_what_they_had_tapped(service, new_tab):
    code = service.login("Host", room=None).create_room("turns")
    ada = new_tab(service, PHONE).visit()
    ada.page.get_by_role("button", name="Co-op").tap()
    ada.page.get_by_label("Room code").fill(f"Come to {service.http}/r/{code}?from=chat#top.")
    ada.button("Join").tap()
    expect(ada.button("Continue")).to_be_in_viewport()
    ada.page.keyboard.type("Ada\n")
    expect(ada.heading).to_have_text("Turns · 9×9 · Easy")


@pytest.mark.parametrize(
    "device",
    [PHONE, PHONE | {"viewport": {"width": 820, "height": 1180}}, DESKTOP],
    ids=["phone", "tablet", "desktop"],
)
def test_a_slow_login_does_not_move_not_you_from_under_a_finger(service, new_tab, device):
    tab = new_tab(service, device)
    code = tab.create_room("Ada")
    relay = Relay(tab.page)
    relay.loses = lambda message: True
    before = tab.visit().button("Not you?").bounding_box()
    tab.until(lambda: relay.lost)
    relay.cut()  # the next login gets its answer
    expect(tab.button(f"Back to room {code}")).to_be_visible()
    assert tab.button("Not you?").bounding_box() == before


def test_back_keeps_a_lobby_and_leave_keeps_the_way_to_the_result(service, new_tab):
    ada = new_tab(service)
    code = ada.create_room("Ada", Grid="4×4")
    ada.button("Add a bot").click()
    expect(ada.page.get_by_text("2 of 64 seats")).to_be_visible()
    ada.page.go_back()
    expect(ada.wait_for_screen("home").connection).to_have_text("Connected")
    ada.button(f"Back to room {code}").click()
    expect(ada.page.get_by_text("2 of 64 seats")).to_be_visible()

    bob = service.login("Bob", room=code)
    ada.button("Start the game").click()
    ada.wait_for_screen("game").write(*(move := ada.answers()[0]))
    ada.expect_confirmed(*move)
    ada.button("Leave").click()
    ada.answer("Leave")
    bob.expect("player_leave", reason="quit")
    bob.play(bob.answers())
    ada.page.reload()
    ada.button(f"Back to room {code}").click()
    expect(ada.heading).to_have_text("Bob won")
    ada.page.go_back()
    ada.wait_for_screen("home").page.go_forward()
    expect(ada.heading).to_have_text("Bob won")


def test_a_start_page_that_gives_way_says_where_the_saved_games_are(service, new_tab):
    ada = new_tab(service).visit().give_name("Ada").play_solo(Grid="4×4")
    ada.write(*(move := ada.answers()[0]))
    ada.expect_confirmed(*move)
    ada.page.go_back()
    expect(resume := ada.page.get_by_role("button", name="Resume 4×4")).to_be_visible()
    service.login(token=ada.latest("connection_info")["token"], room=None)
    ada.button("List them here").click()
    expect(resume).to_be_visible()


def test_a_list_of_people_closes_when_another_tab_hands_the_browser_on(service, new_tab):
    first = new_tab(service).visit().give_name("Ada")
    first.button("Show public rooms").click()
    first.button("Not you?").click()
    expect(first.dialog).to_contain_text("Ada")
    second = first.page.context.new_page()
    second.goto(first.page.url)
    for name in ("Not you?", "Someone new"):
        second.get_by_role("button", name=name).click()
    expect(first.dialog).to_have_count(0)
