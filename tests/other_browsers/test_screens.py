"""Every screen at two sizes. The pictures are left in the test's folder, to be looked at."""

import pytest

from tests.browser.audit import SIDEWAYS_OVERFLOW
from tests.other_browsers.window import DESKTOP, PHONE, patiently

pytestmark = pytest.mark.other_browsers

BOARD_FITS = """const boxes = [".board", ".keys"].map(
  (selector) => document.querySelector(selector).getBoundingClientRect());
return boxes[0].width > 250 && boxes.every((box) => box.bottom <= innerHeight)"""


def test_every_screen_fits_a_phone_and_a_desktop(own_service, window, tmp_path):
    def look(screen, state=""):
        window.expect_screen(screen)
        for device, size in {"desktop": DESKTOP, "phone": PHONE}.items():
            window.resize(*size)
            patiently(lambda: window.script(f"return {SIDEWAYS_OVERFLOW} == 0"), f"{screen} to fit")
            if screen == "game":
                patiently(lambda: window.script(BOARD_FITS), "the board and the keypad to fit")
            window.browser.save_screenshot(tmp_path / f"{device}-{screen}-{state}.png")

    window.visit()
    look("home")
    window.press("How to play")
    look("home", "help")
    window.visit("/r/NOSUCH")
    look("join")
    window.give_name("Ada").press("Join the game")
    look("trouble")

    window.visit().press("New solo game")
    look("home", "dialog")
    assert window.find("dialog")[-1].size["height"] < 400
    window.press("Start").expect_screen("game").press("Hint").expect_text(".hint-card", "row")
    look("game", "solo")
    window.press("Leave").expect_screen("home").press("Use another device")
    window.expect_text("dialog", "It works once")
    look("home", "link")

    bob = own_service.login("Bob with a very long nam", room=None)
    window.visit("/c/" + bob.do("get_contact_link")["link"]["url"].rpartition("/")[2])
    window.expect_text("h1", "as a contact")
    look("link")

    def enter(mode, **settings):
        code = bob.create_room(mode, **settings)
        window.visit(f"/r/{code}")
        patiently(lambda: window.find("[data-screen=join], [data-screen=lobby]"), "the room")
        if window.find("[data-screen=join]"):
            window.press("Join the game")
        window.expect_screen("lobby")
        return code

    code = enter("race", countdown_s=30)
    look("lobby")
    bob.do("start")
    look("countdown")
    for mode, kind in [("race", "jigsaw"), ("turns", "6x6"), ("coop", "16x16")]:
        code = enter(mode, kind=kind)
        bob.do("start")
        look("game", mode)
        bob.do("end")
    enter("freeform", width=4, height=3)
    bob.do("start")
    bob.play([{"cell": 0, "value": 5}])
    look("freeform")
    bob.do("end")
    code = enter("race")
    bob.do("start")
    bob.play(bob.answers())
    look("result")
    window.visit(f"/r/{code}/projector")
    look("projector", "lobby")
    bob.do("start")
    bob.play(bob.answers()[:9])
    look("projector", "running")
    bob.play(bob.answers())
    window.expect_text("main", "won")
    look("projector", "result")
