import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.tab import SMALL_PHONE, Relay

HIDE = "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
RECORD_NOTIFICATIONS = """window.notified = [];
window.Notification = class {
  static permission = "granted";
  constructor(title) { notified.push(title); }
  close() {}
}; 0"""


def contact(tab, name):
    contacts = tab.page.get_by_role("list", name="Contacts", exact=True)
    return contacts.get_by_role("listitem").filter(has_text=name)


def open_dialog(tab):
    tab.page.get_by_role("button", name="New with contacts").click()
    return tab


def make_a_move(tab):
    move = tab.answers()[0]
    tab.write(*move)
    tab.expect_confirmed(*move)
    return move


def wait_for_duel(*tabs):
    for tab in tabs:
        expect(tab.page.locator(".rivals li")).to_have_count(2)
        assert tab.page.url.endswith("/r/" + tab.latest("room")["code"])


@pytest.fixture
def friends(service, new_tab):
    """Ada at a dark desk and Bob on a small phone, both at home, made contacts by Ada's link."""
    ada = new_tab(service, color_scheme="dark", reduced_motion="reduce").visit().give_name("Ada")
    ada.button("Add a contact").click()
    bob = new_tab(service, SMALL_PHONE, reduced_motion="reduce").visit(ada.shared_path())
    bob.give_name("Bob").button("Add contact").tap()
    ada.answer("Close")
    ada.button("Accept Bob").click()
    expect(contact(bob, "Ada")).to_contain_text("online")
    return ada, bob


def test_two_solo_players_meet_in_a_duel_and_lose_nothing(friends, audit):
    ada, bob = friends
    ada_move = make_a_move(ada.play_solo())
    expect(contact(bob, "Ada")).to_contain_text("playing")
    audit(bob, "home")
    make_a_move(bob.play_solo())

    open_dialog(ada).choose(**{"Grid": "4×4", "Rivals’ grids": "With digits"})
    audit(ada, "dialog")
    ada.dialog.get_by_role("radio", name="Bob").press("Enter")
    expect(ada.dialog).to_contain_text("Save your game?")
    ada.answer("Cancel")
    open_dialog(ada).answer("OK")
    ada.answer("Discard")
    expect(bob.prompts).to_contain_text("Race · 4×4 · Easy · 10 min. You see each other’s digits.")
    assert [each["save"] for each in ada.sent if each["type"] == "invite"] == [False]
    audit(ada, "waiting")
    audit(bob, "invited")
    ada.button("Cancel request").click()
    bob.expect_spoken("Ada’s invitation was cancelled.")
    expect(bob.prompts).to_be_hidden()

    def drag_bob_onto_the_board():
        ada.page.locator("[draggable]", has_text="Bob").drag_to(ada.page.locator(".board-space"))
        ada.answer("Save")

    drag_bob_onto_the_board()
    bob.button("Put aside").tap()
    expect(bob.button("Decline")).to_be_hidden()
    audit(bob, "put aside")
    bob.button("Show 1 invitation").tap()
    bob.button("Decline").tap()
    ada.expect_spoken("Bob has declined.")
    ada.expect_confirmed(*ada_move)

    drag_bob_onto_the_board()
    bob.button("Accept").tap()
    audit(bob, "save prompt")
    bob.answer("Cancel")
    bob.button("Accept").tap()
    bob.answer("Discard")
    wait_for_duel(ada, bob)
    for player, watcher, name in [(ada, bob, "Ada"), (bob, ada, "Bob")]:
        _, digit = make_a_move(player)
        expect(watcher.rival(name).locator(".side-grid text")).to_have_text([str(digit)])
    audit(bob, "duel")
    for move in ada.answers()[1:]:
        ada.write(*move)
    expect(ada.page.locator(".duel-score")).to_have_text("You 1 – 0 Bob")
    bob.button("Rematch").tap()
    expect(ada.page.get_by_text("Bob is ready")).to_be_visible()
    audit(ada, "score")
    audit(bob, "ready")
    ada.button("Rematch").click()
    wait_for_duel(ada, bob)

    for tab in friends:
        tab.button("Leave").click()
        tab.answer("Leave")
    assert bob.latest("saves")["saves"] == []
    ada.page.get_by_role("button", name="Resume 9×9").click()
    ada.expect_confirmed(*ada_move)


def test_a_link_beside_a_playing_tab_takes_over_only_on_accept(service, new_tab, friends, audit):
    ada, bob = friends
    move = make_a_move(bob.play_solo())
    beside = new_tab(service, beside=bob).visit()
    expect(beside.button("Go online here")).to_be_visible()
    bob.page.evaluate(HIDE)
    bob.page.evaluate(RECORD_NOTIFICATIONS)

    def invite_bob():
        open_dialog(ada).choose(Mode="Co-op").answer("OK")
        ada.button("Show link").click()
        beside.visit(ada.shared_path())
        ada.answer("Close")
        expect(beside.heading).to_have_text("Ada invites you to play")

    invite_bob()
    expect(bob.page).to_have_title("● Ada invites you to play")
    assert bob.page.evaluate("notified") == ["Ada invites you to play"]
    beside.button("Decline").click()
    expect(beside.heading).to_have_text("This invitation was declined")
    ada.expect_spoken("Bob has declined.")
    expect(bob.page).to_have_title(re.compile("Ninefold"))

    invite_bob()
    beside.button("Accept").click()
    beside.answer("Cancel")
    assert "login" not in [each["type"] for each in beside.sent]
    expect(bob.connection).to_have_text("Connected")
    beside.button("Accept").click()
    beside.answer("Save")
    wait_for_duel(ada, beside)
    expect(bob.heading).to_have_text("You are playing somewhere else")
    beside.button("Leave").click()
    beside.answer("Leave")
    beside.page.get_by_role("button", name="Resume 9×9").click()
    beside.expect_confirmed(*move)

    open_dialog(beside)
    audit(beside, "dialog, narrow")
    ada.page.goto("about:blank")
    expect(beside.dialog).to_contain_text("offline")
    beside.answer("OK")
    expect(beside.dialog).to_contain_text("Ada finds the invitation at their next visit")
    expect(ada.visit().prompts).to_contain_text("Bob invites you to play")
    audit(ada, "invited at home")


def test_a_contact_from_the_lobby_whose_program_takes_no_invitations(service, new_tab):
    host = service.login("Host", room=None)
    ada = new_tab(service).join(host.create_room(), "Ada")
    ada.button("Add Host as a contact").click()
    host.do("add_contact", player_id=host.expect("contacts")["contacts"][0]["player_id"])
    expect(ada.button("Add Host as a contact")).to_be_hidden()
    expect(open_dialog(ada).dialog.get_by_role("radio", name="Host cannot be")).to_be_disabled()


def test_a_home_tab_that_was_cut_off_does_not_come_back_over_a_game(service, new_tab):
    home = new_tab(service)
    relay = Relay(home.page)
    home.visit().give_name("Ada").button("Show public rooms").click()
    expect(home.connection).to_have_text("Connected")
    relay.loses = lambda message: True  # so it never hears that it was replaced
    playing = new_tab(service, beside=home).visit().play_solo()
    expect(home.button("Go online here")).to_be_visible()
    make_a_move(playing)
    playing.page.goto("about:blank")
    relay.loses = lambda message: False
    expect(home.page.get_by_role("button", name="Resume 9×9")).to_be_visible()


def test_a_newcomer_accepts_a_link_while_no_page_is_running(service, new_tab, audit):
    ada = new_tab(service).visit().give_name("Ada")
    open_dialog(ada).choose(Grid="4×4").answer("OK")
    link = ada.shared_path()
    expect(ada.visit(link).heading).to_have_text("This is your own link")
    ada.page.goto("about:blank")

    eve = new_tab(service, SMALL_PHONE).visit(link)
    eve.button("Accept").tap()
    expect(eve.page.get_by_text("Type a name first")).to_be_visible()
    audit(eve, "link")
    eve.give_name("<b>Eve").button("Accept").tap()
    expect(eve.page.get_by_text("Not here: Ada")).to_be_visible()
    audit(eve, "alone in the duel")

    expect(ada.visit().prompts).to_contain_text("<b>Eve has accepted your invitation")
    ada.prompts.get_by_role("button", name="Join").click()
    wait_for_duel(ada, eve)
    for move in eve.answers():
        eve.write(*move)
    expect(eve.heading).to_have_text("You won!")
    audit(eve, "standings")
    ada.button("Add <b>Eve as a contact").click()
    eve.button("Accept").tap()
    eve.expect_spoken("Ada is now a contact.")
    for tab in (ada, eve):
        tab.button("Leave").click()
    expect(contact(ada, "Eve")).to_contain_text("online")
    expect(ada.prompts).to_be_hidden()
    eve.button("Remove or block Ada").tap()
    eve.answer("Block")
    expect(contact(ada, "Eve")).to_have_count(0)
    eve.button("Unblock Ada").tap()
    expect(contact(eve, "Ada")).to_have_count(0)
    expect(eve.visit(link).heading).to_have_text("This invitation has been accepted already")


def test_an_invitation_is_in_view_and_its_end_is_told_once(service, new_tab):
    bob = service.login("Bob", room=None)
    ada = new_tab(service, SMALL_PHONE).visit().give_name("Ada")
    ada.button("Add a contact").tap()
    bob.do("add_contact", link=ada.shared_path())
    ada.answer("Close")
    ada.button("Accept Bob").tap()
    expect(ada.button("Invite Bob")).to_be_visible()
    ada.button("Show public rooms").scroll_into_view_if_needed()
    bob.do("invite", player_id=ada.player_id, settings={"kind": "4x4", "countdown_s": 0})
    expect(ada.button("Accept")).to_be_in_viewport()
    ada.button("Accept").tap()
    ada.wait_for_screen("game")

    open_dialog(ada).answer("OK")
    ada.answer("Invite")
    bob.do("decline", link=ada.shared_path())
    expect(ada.dialog).to_have_count(0)  # its link is dead
    open_dialog(ada).answer("OK")
    ada.answer("Invite")
    link = ada.shared_path()
    ada.answer("Close")
    assert ada.prompts.bounding_box()["y"] >= ada.page.locator(".top-bar").bounding_box()["height"]

    ada.page.goto("about:blank")
    bob.do("decline", link=link)
    expect(ada.visit().prompts.get_by_role("listitem")).to_contain_text(["declined"])
    ada.button("Dismiss").tap()
    ada.page.reload()
    expect(ada.connection).to_have_text("Connected")
    expect(ada.prompts).to_be_hidden()


def test_a_played_duel_does_not_come_back_on_another_device(service, new_tab):
    ada, bob = service.login("Ada", room=None), service.login("Bob", room=None)
    sent = ada.do("invite", settings={"kind": "4x4", "countdown_s": 0})["invitation"]
    bob.do("accept", link=sent["url"])
    bob.play(bob.answers())
    ada.do("leave_room")
    laptop = new_tab(service).visit()
    person = json.dumps({"name": "Ada", "token": ada.token})
    laptop.page.evaluate("(person) => localStorage['ninefold.player'] = person", person)
    expect(laptop.visit().connection).to_have_text("Connected")
    assert laptop.latest("invitation")["state"] == "open"
    expect(laptop.prompts).to_be_hidden()
