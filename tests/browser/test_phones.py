"""What phones do that desktops don't: wiped storage, a sleeping screen, large fonts, old Safari."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.audit import ARE_WHOLE, SIDEWAYS_OVERFLOW
from tests.browser.tab import PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE
from tests.screens.visit import join

RECORD_WAKE_LOCKS = """window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: async () => locks-- });"""
SET_HIDDEN = "value => Object.defineProperty(document, 'hidden', {value, configurable: true})"
# Safari gained each of these after 15.0.
AS_SAFARI_15 = """
for (const name of ["showModal", "show", "close", "open", "returnValue"])
  delete HTMLDialogElement.prototype[name];
for (const name of ["HTMLDialogElement", "BroadcastChannel", "Notification", "structuredClone"])
  delete window[name];
for (const name of ["at", "findLast", "findLastIndex", "toSorted"]) delete Array.prototype[name];
delete Navigator.prototype.wakeLock;
CSS.supports = () => false;
"""
LEFT_EDGE_OF = """(element, wanted) => {
  const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode() && !nodes.currentNode.data.includes(wanted));
  const range = new Range(), start = nodes.currentNode.data.indexOf(wanted);
  range.setStart(nodes.currentNode, start);
  range.setEnd(nodes.currentNode, start + wanted.length);
  return range.getBoundingClientRect().left;
}"""


def cookies(tab):
    return [each for each in tab.page.context.cookies() if each["name"] == "ninefold-people"]


def wipe_storage(tab):
    """As Safari does after seven days, when no page of the site is open."""
    origin = tab.page.evaluate("sessionStorage.clear(), location.origin")
    tab.page.goto("about:blank")
    tools = tab.page.context.new_cdp_session(tab.page)
    tools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"})


def double_the_font(tab):
    tools = tab.page.context.new_cdp_session(tab.page)
    tools.send("Page.enable")
    tools.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    return tab


def test_a_player_outlasts_the_wiping_of_storage(service, new_tab):
    ada = new_tab(service, PHONE).visit().give_name("Ada").play_solo()
    ada.button("Save").tap()
    ada.expect_spoken("Game saved.")
    [cookie] = ada.until(lambda: cookies(ada))
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")
    player_id = ada.player_id

    wipe_storage(ada)
    ada.heard.clear()
    expect(ada.visit().who).to_contain_text("Ada")
    expect(ada.page.get_by_role("list", name="Saved games")).to_be_visible()
    assert ada.player_id == player_id


def test_whoever_has_handed_the_device_on_is_not_brought_back_by_a_wipe(service, new_tab):
    tablet = new_tab(service, PHONE).join(service.login("Host", room=None).create_room(), "Ada")
    [as_ada] = tablet.until(lambda: cookies(tablet))
    tablet.visit().button("Not you?").tap()
    tablet.answer("Someone new")
    tablet.until(lambda: cookies(tablet) != [as_ada])
    wipe_storage(tablet)
    expect(tablet.visit().page.get_by_label("Your name")).to_be_empty()
    tablet.page.get_by_role("button", name="Played here before?").tap()
    expect(tablet.page.get_by_role("button", name="Ada").first).to_be_visible()


def test_the_screen_stays_awake_in_a_room_and_nowhere_else(service, new_tab):
    host, ada, wall = service.login("Host", room=None), new_tab(service, PHONE), new_tab(service)
    code = host.create_room()
    for tab in (ada, wall):
        tab.page.add_init_script(RECORD_WAKE_LOCKS)

    def expect_locks(tab, count):
        tab.until(lambda: tab.page.evaluate("locks") == count)

    expect_locks(ada.visit().wait_for_screen("home"), 0)
    expect_locks(wall.visit(f"/r/{code}/projector").wait_for_screen("projector"), 1)
    expect_locks(ada.join(code, "Ada"), 1)
    for is_hidden in (True, False):
        ada.page.evaluate(SET_HIDDEN, is_hidden)
        ada.wake()
        expect_locks(ada, 0 if is_hidden else 1)
    ada.button("Leave").tap()
    expect_locks(ada.wait_for_screen("home"), 0)


@pytest.mark.parametrize("device", [SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_a_race_is_played_at_twice_the_font_size_with_the_longest_names(service, new_tab, device):
    host, ada = service.login("W" * 24, room=None), double_the_font(new_tab(service, device))

    def expect_to_fit(screen):
        assert ada.wait_for_screen(screen).page.evaluate(SIDEWAYS_OVERFLOW) == 0, screen

    ada.visit()
    assert ada.page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") > 26
    expect_to_fit("home")
    ada.join(host.create_room(), "م" * 24)
    expect_to_fit("lobby")
    host.do("start")
    expect_to_fit("game")
    for each in (*ada.page.locator(".key").all(), ada.cells.first, ada.cells.last):
        expect(each).to_be_in_viewport(ratio=0.99)
    assert ada.cells.first.bounding_box()["width"] > 22
    ada.tap(*ada.answers()[0])
    ada.expect_confirmed(*ada.answers()[0])
    host.play(host.answers())
    expect_to_fit("result")
    assert ada.page.locator(".standings .name").evaluate_all(ARE_WHOLE) == [True, True]


@pytest.mark.parametrize(("mode", "language"), [("race", "en"), ("coop", "ar")])
def test_the_last_of_four_sees_their_own_card_and_the_leader_s(service, new_tab, mode, language):
    host = service.login("Noor", room=None)
    code = host.create_room(mode)
    peers = [host, *(service.login(name, room=code) for name in ("Hugo", "Priya"))]
    ada = join(new_tab(service, SMALL_PHONE, locale=language), code).wait_for_screen("lobby")
    host.do("start")
    for place, peer in enumerate(peers):
        peer.play(host.answers()[place::3][: 3 - place])
    expect(ada.page.locator(".rivals .name")).to_have_text(["Noor", "Hugo", "Priya", "Ada"])
    for name in ("Ada", "Noor"):
        expect(ada.rival(name)).to_be_in_viewport(ratio=0.99)
    cards = [card.bounding_box() for card in ada.page.locator(".rivals li").all()]
    cards.sort(key=lambda card: card["x"])
    assert all(left["x"] + left["width"] <= right["x"] for left, right in pairwise(cards))

    cue = ada.page.locator(".more-beside")
    expect(cue).to_be_in_viewport()
    cue.click()
    expect(ada.rival("Hugo")).to_be_in_viewport(ratio=0.99)
    ada.rival("Priya").evaluate("card => card.scrollIntoView({inline: 'start'})")
    expect(cue).to_be_hidden()


def test_the_notice_of_a_lost_connection_leaves_a_large_font_s_board_readable(service, new_tab):
    ada = double_the_font(new_tab(service, SMALL_PHONE)).visit().give_name("Ada").play_solo()
    ada.go_offline()
    notice = ada.page.locator(".banner")
    expect(notice).to_contain_text("Keep playing")
    box, cell = notice.bounding_box(), ada.cells.first.bounding_box()
    assert box["y"] + box["height"] < cell["y"] + 2  # the top row's notes too


@pytest.mark.parametrize(("width", "height"), [(568, 320), (940, 620), (1024, 768)])
def test_the_notice_of_a_lost_connection_stays_beside_the_board(service, new_tab, width, height):
    ada = new_tab(service, PHONE_ON_ITS_SIDE)
    if width > 960:  # at the normal font, this is laid out as a desktop
        double_the_font(ada)
    ada.page.set_viewport_size({"width": width, "height": height})
    ada.visit().give_name("Ada").play_solo().go_offline()
    notice, board = ada.page.locator(".banner"), ada.page.locator(".board").bounding_box()
    expect(notice).to_contain_text("Keep playing")
    assert notice.bounding_box()["x"] >= board["x"] + board["width"]
    save = ada.button("Save").bounding_box()
    assert save["x"] + save["width"] <= width


def test_a_phone_on_its_side_can_cancel_the_countdown_without_scrolling(service, new_tab):
    ada = new_tab(service, PHONE_ON_ITS_SIDE)
    ada.create_room("Ada", Countdown="30 s")
    ada.button("Start the game").tap()
    expect(ada.wait_for_screen("countdown").button("Cancel")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("width", "height"), [(568, 320), (1024, 768)])
def test_the_figures_beside_the_board_are_level(service, new_tab, width, height):
    ada = new_tab(service, PHONE | {"viewport": {"width": width, "height": height}})
    figures = ada.visit().give_name("Ada").play_solo().page.locator(".scoreboard dd").all()
    assert len({round(figure.bounding_box()["y"]) for figure in figures}) == 1


def test_a_dialog_at_twice_the_font_size_is_large_and_opens_at_its_top(service, new_tab):
    ada = double_the_font(new_tab(service, SMALL_PHONE)).visit().give_name("Ada")
    ada.button("Use another device").tap()
    expect(ada.page.locator("dialog h2")).to_be_in_viewport()
    ada.answer("Close")
    ada.play_solo().button("How to play").tap()
    size = "element => parseFloat(getComputedStyle(element).fontSize)"
    assert ada.page.locator("dialog li").first.evaluate(size) > 26


def test_a_right_to_left_name_keeps_to_its_place_in_a_sentence(service, new_tab):
    host = service.login("דנה 2!", room=None)
    ada = new_tab(service).join(host.create_room(kind="4x4"), "Ada")
    host.do("start")
    host.play(host.answers())
    heading = ada.wait_for_screen("result").heading
    parts = ["דנה", "won", "2", "!"]
    parts.sort(key=lambda part: heading.evaluate(LEFT_EDGE_OF, part))
    assert parts == ["!", "2", "דנה", "won"]


def test_the_game_works_without_what_safari_15_lacks(service, new_tab):
    ada = new_tab(service, PHONE)
    ada.page.add_init_script(AS_SAFARI_15)
    ada.visit().give_name("Ada").page.get_by_role("button", name="New solo game").tap()
    expect(ada.page.locator("dialog.polyfilled")).to_be_in_viewport(ratio=1)
    ada.answer("Start")
    move = ada.wait_for_screen("game").answers()[0]
    assert ada.page.locator(".board").bounding_box()["width"] > 300
    ada.tap(*move)
    ada.expect_confirmed(*move)
    ada.page.reload()
    ada.expect_confirmed(*move)
    ada.button("Hint").tap()
    ada.button("Write it").tap()
    ada.button("Leave").tap()
    ada.answer("Discard")
    ada.wait_for_screen("home")


@pytest.mark.parametrize("device", [SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_a_variant_s_rules_are_read_at_twice_the_font_size_in_safari_15(service, new_tab, device):
    ada = double_the_font(new_tab(service, device))
    ada.page.add_init_script(AS_SAFARI_15)
    ada.visit().give_name("Ada").pick_variant("Anti-knight")
    expect(ada.page.get_by_text("knight’s move")).to_be_visible()
    assert ada.page.evaluate(SIDEWAYS_OVERFLOW) == 0
    ada.play_solo()
    for each in (ada.rules_line, ada.key(9), ada.cells.first, ada.cells.last):
        expect(each).to_be_in_viewport(ratio=0.99)
    ada.rules_line.tap()
    expect(ada.page.locator("dialog.polyfilled")).to_contain_text("knight’s move")
    expect(ada.button("Close")).to_be_in_viewport(ratio=0.99)


def test_a_player_is_told_why_there_are_too_few_bots(make_service, new_tab):
    service = make_service(SUDOKU_BOTS=1).start()
    ada, bob = (new_tab(service).visit().give_name(name) for name in ("Ada", "Bob"))
    for tab, screen in [(ada, "game"), (bob, "lobby")]:
        tab.button("Play now against bots").click()
        expect(tab.page.locator(".toasts")).to_contain_text("bots")
        tab.wait_for_screen(screen)
