"""What the game says of rules that are broken, of mistakes, and of rules that are out of view."""

import re

from msgspec import convert
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.tab import SMALL_PHONE
from tests.browser.variants import mixed, room_dealing
from tests.puzzles.engine_samples import from_bank
from twisted_server.puzzles.rules import AnyRule


def with_parities():
    """A classic, in which the rules mark one empty cell as odd and one as even."""
    graded = from_bank("9x9", "easy")[0]
    empty = [cell for cell, given in enumerate(graded.puzzle.givens) if not given]
    rules = [
        {"type": type, "cells": [next(c for c in empty if graded.solution[c] % 2 == rest)]}
        for type, rest in (("odd", 1), ("even", 0))
    ]
    return replace(graded, puzzle=replace(graded.puzzle, rules=convert(rules, tuple[AnyRule, ...])))


def test_the_rule_that_is_named_is_the_selected_digits_or_else_the_latest(own_service, new_tab):
    start = room_dealing(own_service, "two", with_parities())
    ada = new_tab(own_service, SMALL_PHONE).join("two", "Ada")
    start()
    ada.wait_for_screen("game")
    rules = ada.latest("start_game")["sudokus"][0]["rules"]
    cells = {rule["type"]: rule["cells"][0] for rule in rules}
    elsewhere = next(cell for cell, _ in ada.answers() if cell not in cells.values())
    for type, digit in (("odd", 2), ("even", 3), ("odd", 4)):
        ada.tap(cells[type], digit)
        ada.expect_confirmed(cells[type], digit)
        named = f"Conflict with the rule “{type.title()}”"
        expect(ada.message).to_have_text(named)
        ada.cell(elsewhere).tap()
        expect(ada.message).to_have_text(named)
    ada.cell(cells["even"]).tap()
    expect(ada.message).to_have_text("Conflict with the rule “Even”")
    for type, cell in cells.items():
        heard = re.compile(f"breaks the rule {type.title()}")
        expect(ada.cell(cell)).to_have_accessible_name(heard)


def test_a_result_speaks_of_wrong_digits_only_to_a_player_who_left_one(own_service, new_tab):
    start = room_dealing(own_service, "end", mixed("arrow"))
    ada, bob, eve = (new_tab(own_service).join("end", name) for name in ("Ada", "Bob", "Eve"))
    start()
    cell, digit = bob.wait_for_screen("game").answers()[0]
    bob.write(cell, digit % 9 + 1)
    bob.expect_confirmed(cell, digit % 9 + 1)
    for move in eve.wait_for_screen("game").answers():
        eve.write(*move)
    for tab, wrong in ((ada, 0), (bob, 1)):
        page = tab.wait_for_screen("result").page
        expect(page.get_by_text("were left empty")).to_be_visible()
        expect(page.get_by_text("red corner held a wrong digit")).to_have_count(wrong)
        assert page.locator(".mistaken-corners").get_attribute("d").count("M") == wrong


def test_the_rules_say_that_there_is_more_until_their_end_is_in_view(own_service, new_tab, audit):
    types = ("diagonal", "white_dot", "black_dot", "xv", "thermometer")
    start = room_dealing(own_service, "long", mixed(*types, text="The last word."))
    ada = new_tab(own_service, SMALL_PHONE, reduced_motion="reduce").join("long", "Ada")
    start()
    ada.rules_line.tap()
    more, last = ada.dialog.get_by_text("More", exact=True), ada.dialog.get_by_role("blockquote")
    expect(more).to_be_in_viewport(ratio=0.9)
    expect(last).not_to_be_in_viewport()
    expect(ada.dialog.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
    audit(ada, "long rules")
    more.tap()
    ada.until(lambda: ada.dialog.locator(".rules-panel").evaluate("panel => panel.scrollTop"))
    ada.page.keyboard.press("End")
    expect(last).to_be_in_viewport(ratio=0.9)
    expect(more).to_be_hidden()
