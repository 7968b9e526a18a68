"""Whole games, from the first page to the result."""

import json
import re

from playwright.sync_api import expect

from tests.browser.tab import PHONE, SYMBOLS


def test_two_pages_race_a_tcp_bot_and_play_again(service, new_tab):
    ada = new_tab(service)
    code = ada.create_room("Ada", Grid="6×6", **{"Race ends": "When all finish"})
    bob = new_tab(service).join(code, "Bob")
    options = ("--url", service.url("tcp"), "--room", code, "--skill", "instant", "--json")
    bot = service.spawn("sudoku-bots", "play", "--count", 1, *options)
    try:
        expect(ada.page.get_by_text("3 of 64 seats")).to_be_visible()
        expect(bob.page.get_by_text("Waiting for Ada to start")).to_be_visible()
        ada.button("Start the game").click()
        ada.wait_for_screen("game")
        first, *rest = ada.answers()
        ada.write(*first)
        expect(bob.rival("Ada")).to_contain_text(f"{len(rest)} left")
        square = f"M{first[0] % 6} {first[0] // 6}h1v1h-1z"
        expect(bob.rival("Ada").locator(".filled")).to_have_attribute("d", square)
        expect(bob.rival("Ada").locator("text")).to_have_count(0)
        for move in rest:
            ada.write(*move)
        expect(ada.message).to_contain_text("You finished")
        for move in bob.answers():
            bob.write(*move)
        assert json.loads(bot.communicate(timeout=60)[0].splitlines()[-1])["games"] == 1
    finally:
        bot.kill()

    names = [standing["name"] for standing in ada.latest("end_game")["standings"]]
    assert len(names) == 3 and names.index("Ada") < names.index("Bob")
    expect(bob.page.locator(".standings .name")).to_have_text(names)
    expect(bob.page.locator(".chart > svg .line")).to_have_count(3)
    ada.page.reload()
    ada.button("Rematch").click()
    bob.wait_for_screen("game")
    expect(bob.figure("Cells left")).not_to_have_text("0")


def test_a_coop_game_of_two_sudokus_on_a_touch_screen(service, new_tab):
    ada = new_tab(service, PHONE)
    code = ada.create_room("Ada", "Co-op", Grid="4×4", Sudokus="2")
    bob = new_tab(service).join(code, "Bob")
    ada.button("Start the game").tap()
    bob.wait_for_screen("game")
    *hers, (cell, value) = ada.answers()
    bob.note(cell, value)
    expect(ada.notes(cell)).to_have_text(str(value))
    expect(ada.cell(cell)).to_have_accessible_name(re.compile("Bob is here"))
    bob.write(cell, value)
    expect(ada.cell(cell)).to_have_accessible_name(re.compile("by Bob"))
    for move in hers:
        ada.tap(*move)
    ada.page.get_by_role("button", name="Sudoku 2").tap()
    for move in ada.answers(1):
        ada.tap(*move)
    for tab in (ada, bob):
        expect(tab.heading).to_have_text("Solved together!")
    expect(ada.page.get_by_role("row", name="Bob")).to_contain_text("1 cell")
    expect(ada.page.locator(".solution")).to_have_count(2)


def test_a_game_of_turns(service, new_tab):
    ada = new_tab(service)
    code = ada.create_room("Ada", "Turns", Grid="4×4", **{"Time per turn": "2 min"})
    bob = new_tab(service).join(code, "Bob")
    ada.button("Start the game").click()
    expect(bob.message).to_contain_text(re.compile(r"Ada’s turn\d+ s"))
    first, second, *rest = ada.answers()
    bob.write(*first)
    bob.expect_taken_back((*first, "refused"))
    bob.expect_spoken(f"{first[1]} taken back. It is not your turn.")
    for move in (first, second):
        expect(ada.message).to_contain_text("Your turn")
        ada.write(*move)
        expect(ada.message).to_contain_text("Bob’s turn")
        expect(bob.message).to_contain_text("Your turn")
        bob.button("Pass").click()
        expect(bob.message).to_contain_text("Ada’s turn")
    for number, move in enumerate(rest):
        player, other = (bob, ada) if number % 2 else (ada, bob)
        expect(player.message).to_contain_text("Your turn")
        player.write(*move)
        if move != rest[-1]:
            other.expect_confirmed(*move)
    expect(ada.heading).to_have_text("You won!")
    expect(bob.heading).to_have_text("Ada won")


def test_a_race_against_bots_by_keyboard_alone(service, new_tab):
    ada = new_tab(service).visit().wait_for_screen("home")
    keyboard = ada.page.keyboard
    keyboard.type("Ada\n")
    ada.wait_for_screen("game")
    expect(ada.rival("bot")).to_have_count(3)
    for _, value in ada.answers():
        keyboard.type(f"{value}\n")
    expect(ada.button("See the result")).to_be_visible()
    keyboard.press("Tab")
    keyboard.press("Tab")
    expect(ada.button("See the result")).to_be_focused()
    keyboard.press("Enter")
    expect(ada.heading).to_have_text("You won!")
    expect(ada.heading).to_be_focused()


def test_sixteen_by_sixteen_takes_letters(service, start_game):
    ada, _ = start_game(service, kind="16x16")
    typed, clicked, *_ = [(cell, value) for cell, value in ada.answers() if value > 9]
    ada.write(*typed)
    ada.cell(clicked[0]).click()
    ada.page.get_by_role("button", name=f"{SYMBOLS[clicked[1] - 1]},").click()
    ada.expect_confirmed(*typed)
    ada.expect_confirmed(*clicked)


def test_a_freeform_grid_can_be_watched(service, new_tab):
    referee = service.login("Referee", room=None)
    ada = new_tab(service).join(referee.create_room("freeform", width=3, height=2), "Ada")
    referee.do("start")
    referee.do("set_grid", cells=[1, 0, 0, 0, 0, 65_535])
    referee.do("change_cell", cell=1, value=7)
    expect(ada.page.get_by_role("cell")).to_have_text(["1", "7", "", "", "", "65535"])
