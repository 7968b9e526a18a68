import pytest
from playwright.sync_api import expect

from tests.browser.audit import SIDEWAYS_OVERFLOW, VIOLATIONS
from tests.browser.tab import DESKTOP, SMALL_PHONE


@pytest.mark.parametrize(("theme", "device"), [("light", SMALL_PHONE), ("dark", DESKTOP)])
def test_axe_finds_no_violation_on_any_screen(service, new_tab, axe, theme, device):
    ada = new_tab(service, device, color_scheme=theme, reduced_motion="reduce")
    ada.page.context.add_init_script(axe)
    problems = {}

    def check(screen, tab=ada, state=""):
        tab.wait_for_screen(screen)
        expect(tab.page.locator("html")).to_have_attribute("data-theme", theme)
        if found := tab.page.evaluate(VIOLATIONS):
            problems[screen, state] = found
        assert tab.page.evaluate(SIDEWAYS_OVERFLOW) == 0, (screen, state)

    ada.visit().button("Play now against bots").click()
    check("home")
    ada.button("How to play").click()
    check("home", state="help")
    ada.visit("/r/NOSUCH")
    check("join")
    ada.knock("NOSUCH", "Ada")
    check("trouble")

    choices = {"Sudokus": "2", "Wrong digits": "Not pointed out", "Countdown": "30 s"}
    code = ada.create_room("Ada", Grid="6×6", **choices)
    bob = service.login("Bob with a very long nam", room=code)
    service.login("Eve", room=code, spectate=True)
    wall = new_tab(service, beside=ada).visit(f"/r/{code}/projector")
    check("projector", wall)
    check("lobby")
    ada.button("Start the game").click()
    check("countdown")
    ada.button("Cancel").click()
    ada.page.get_by_text("More settings").click()
    ada.page.get_by_role("combobox", name="Countdown").select_option(label="None")
    ada.button("Start the game").click()
    ada.wait_for_screen("game")
    (cell, _), *_, last = ada.answers()
    ada.note(*last)
    ada.write(cell, min(set(range(1, 7)) - set(ada.candidates(cell))))
    check("projector", wall, "running")
    wall.expects_outage = True
    ada.go_offline()
    check("game", state="race")
    ada.go_online()
    bob.expect("clock")
    bob.play(bob.answers(0) + bob.answers(1))
    check("result")
    check("projector", wall, "result")

    for mode in ("coop", "turns", "freeform"):
        ada.enter(bob.create_room(mode, kind="4x4", width=3, height=3))
        ada.wait_for_screen("lobby")
        if mode == "coop":
            check("lobby", state="guest")
        bob.do("start")
        bob.play([{"cell": 0, "value": 5}] if mode == "freeform" else bob.answers()[:1])
        check("freeform" if mode == "freeform" else "game", state=mode)
    assert problems == {}
