"""Variants, from the start page to the result."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.tab import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE, Relay
from tests.browser.variants import mixed, room_dealing
from twisted_server.puzzles.grades import stocked
from twisted_server.puzzles.puzzle import KINDS
from twisted_server.puzzles.rules import RULE_TYPES
from twisted_server.puzzles.variants import NAMED_VARIANTS

CAGE_RULE = "A cage’s digits add up to its small number, and do not repeat."
MARKUP = '<img src=x onerror="alert(1)"><b>Bold</b>'
CONFLICTS = """cells => cells.flatMap((cell, index) => cell.matches(".conflict") ? index : [])"""
OFFERED = "options => options.filter((each) => !each.disabled).map((each) => each.value)"


def rules_of(tab, type):
    dealt = tab.latest("start_game")["sudokus"][0]
    return [rule for rule in dealt["rules"] if rule["type"] == type]


def field(scope, label):
    return scope.get_by_role("combobox", name=label, exact=True)


def expect_conflicts(tab, cells):
    tab.until(lambda: tab.cells.evaluate_all(CONFLICTS) == sorted(cells))


def finish(tab):
    for move in tab.answers():
        tab.write(*move)


def test_two_players_race_a_killer_that_is_picked_on_the_start_page(service, new_tab, audit):
    ada = new_tab(service, SMALL_PHONE, reduced_motion="reduce").visit().pick_variant("Killer")
    expect(ada.page.get_by_text(CAGE_RULE)).to_be_visible()
    audit(ada, "start page")
    settings = {"Wrong digits": "Not pointed out", "Room list": "Listed publicly"}
    code = ada.create_room("Ada", **settings)  # this loads the page again
    assert set(ada.requests("login")[-1]["kinds"]) == set(KINDS)
    assert set(ada.requests("login")[-1]["rules"]) == set(RULE_TYPES)

    bob = new_tab(service, color_scheme="dark", reduced_motion="reduce").visit().give_name("Bob")
    bob.button("Show public rooms").click()
    listed = bob.page.get_by_role("button", name=code)
    expect(listed).to_contain_text("Race · Killer · 9×9 · Easy")
    listed.click()
    expect(bob.wait_for_screen("lobby").heading).to_have_text("Race · Killer · 9×9 · Easy")
    expect(bob.page.get_by_text(CAGE_RULE)).to_be_visible()
    audit(bob, "lobby")
    wall = new_tab(service).visit(f"/r/{code}/projector")
    expect(wall.page.get_by_text("Race · Killer · 9×9 · Easy")).to_be_visible()
    ada.button("Start the game").tap()

    expect(ada.rules_line).to_have_text("Rules Killer cage")
    ada.rules_line.dblclick()
    expect(ada.dialog.get_by_text(CAGE_RULE)).to_have_count(1)
    audit(ada, "rules")
    ada.answer("Close")
    expect(bob.page.get_by_role("region", name="Rules")).to_contain_text(CAGE_RULE)

    # The last digit of a cage misses the sum, and repeats nothing.
    answers = dict(bob.answers())
    cage, wrong = next(
        (cage, digit)
        for cage in rules_of(bob, "cage")
        if len(cage["cells"]) > 1 and set(cage["cells"]) <= answers.keys()
        for digit in bob.candidates(cage["cells"][0])
        if digit not in map(answers.get, cage["cells"])
    )
    first, *others = cage["cells"]
    heard = f"in a cage of {len(cage['cells'])} cells with sum {cage['sum']}, which continues"
    expect(bob.cell(first)).to_have_accessible_name(re.compile(heard))
    for cell in others:
        bob.write(cell, answers[cell])
    bob.write(first, wrong)
    bob.expect_confirmed(first, wrong)
    for _ in range(2):
        expect_conflicts(bob, cage["cells"])
        expect(bob.message).to_have_text("Conflict with the rule “Killer cage”")
        bob.page.reload()
    audit(bob.wait_for_screen("game"), "wide game")
    audit(ada, "narrow game")

    finish(ada)
    expect(ada.wait_for_screen("result").heading).to_have_text("You won!")
    expect(ada.page.get_by_role("heading", name="Killer · 9×9 · Easy")).to_be_visible()
    expect(ada.page.get_by_text(CAGE_RULE)).to_be_visible()
    audit(ada, "result")

    # What was played keeps its name when the next game is another.
    ada.button("Back to the lobby").tap()
    field(ada.page, "Variant").select_option(label="Thermo")
    expect(ada.heading).to_have_text("Race · Thermo · 9×9 · Easy")
    wall.until(lambda: wall.latest("room")["settings"]["variant"] == "thermo")
    expect(wall.page.get_by_text("Race · Killer · 9×9 · Easy")).to_be_visible()


def test_two_players_race_a_mixed_puzzle_whose_title_is_markup(own_service, new_tab, audit):
    types = ("anti_knight", "thermometer", "odd", "white_dot", "sandwich", "arrow")
    graded = mixed(*types, title=MARKUP, author="<i>Eve</i>", text="First & <last>\nline")
    start = room_dealing(own_service, "mix", graded)
    ada = new_tab(own_service, PHONE, reduced_motion="reduce").join("mix", "Ada")
    bob = new_tab(own_service, reduced_motion="reduce").join("mix", "Bob")
    eve = new_tab(own_service, PHONE).visit("/r/mix").give_name("Eve")
    eve.button("Just watch").tap()
    expect(eve.wait_for_screen("lobby").heading).to_contain_text("Race · Any variant · 9×9")
    start()

    for tab in (ada, eve):
        expect(tab.rules_line).to_have_text(re.compile(r"^Rules Anti-knight · .* \d\smore$"))
    eve.rules_line.tap()
    expect(eve.dialog.get_by_role("listitem")).to_have_count(len(types))
    expect(eve.dialog.get_by_role("listitem").first).to_contain_text("knight’s move")
    expect(eve.dialog.locator("li .rule-sample")).to_have_count(len(types))
    expect(eve.dialog.locator(".credit")).to_have_text(f"{MARKUP} by <i>Eve</i>")
    assert eve.dialog.get_by_role("blockquote").inner_text() == "First & <last>\nline"
    expect(eve.dialog.locator("img, b, i")).to_have_count(0)
    audit(eve, "rules")

    bob.wait_for_screen("game").page.keyboard.press("i")
    expect(bob.dialog).to_contain_text("between its 1 and 9")
    bob.page.keyboard.press("Escape")
    expect(bob.page.locator(".cell:focus")).to_have_count(1)
    bulb = rules_of(bob, "thermometer")[0]["cells"][0]
    expect(bob.cell(bulb)).to_have_accessible_name(re.compile("bulb of a thermometer of"))

    # Only the knight's move joins these two.
    answers = dict(ada.answers())
    dealt = ada.latest("start_game")["sudokus"][0]
    marked = {cell for rule in dealt["rules"] for cell in rule.get("cells", ())}
    cell, clue = next(
        (cell, clue)
        for cell in answers.keys() - marked
        for clue, digit in enumerate(dealt["givens"])
        if abs(cell // 9 - clue // 9) * abs(cell % 9 - clue % 9) == 2
        and digit in ada.candidates(cell)
    )
    ada.tap(cell, dealt["givens"][clue])
    expect(ada.message).to_have_text("Conflict with the rule “Anti-knight”")
    assert {cell, clue} <= set(ada.cells.evaluate_all(CONFLICTS))
    audit(ada, "conflict")

    finish(bob)
    for tab in (ada, eve):
        expect(tab.wait_for_screen("result").heading).to_have_text("Bob won")
    ada.page.reload()
    expect(ada.page.get_by_role("heading", name="Mixed rules · 9×9")).to_be_visible()
    expect(ada.page.locator("cite")).to_have_text(MARKUP)
    audit(ada, "result")


def test_the_rules_follow_the_open_sudoku_and_leave_room_for_the_keypad(own_service, new_tab):
    full_kropki = ("white_dot", "black_dot", "non_consecutive", "negative_ratio")
    puzzles = mixed(*full_kropki, "anti_king", text="Long. " * 300), mixed("cage")
    start = room_dealing(own_service, "two", *puzzles)
    ada = new_tab(own_service, SMALL_PHONE).join("two", "Ada")
    start()
    dealt = ada.latest("start_game")["sudokus"]
    long, short = sorted(range(2), key=lambda index: "text" not in dealt[index])
    tabs = ada.page.get_by_role("group", name="Sudokus in this game").get_by_role("button")
    tabs.nth(short).tap()
    expect(ada.rules_line).to_have_text("Rules Killer cage")
    tabs.nth(long).tap()
    expect(ada.rules_line).to_contain_text("Anti-king · All dots are given")
    ada.expect_spoken("Rules: Anti-king, All dots are given, White dot and Black dot.")

    for device in (SMALL_PHONE, PHONE_ON_ITS_SIDE, DESKTOP):
        ada.page.set_viewport_size(device["viewport"])
        for each in (ada.rules_line, ada.key(1), ada.key(9), ada.cells.first, ada.cells.last):
            expect(each).to_be_in_viewport(ratio=0.99)
        ada.until(lambda: ada.cells.first.bounding_box()["width"] > 24)

    beside = ada.page.get_by_role("region", name="Rules")
    beside.press("End")
    ada.until(lambda: beside.evaluate("panel => panel.scrollTop"))
    expect(beside).to_be_focused()


def test_a_solo_killer_is_hinted_at_saved_and_resumed(service, new_tab, audit):
    ada = new_tab(service, SMALL_PHONE, reduced_motion="reduce").visit().give_name("Ada")
    ada.page.get_by_role("button", name="New solo game").tap()
    ada.choose(Grid="4×4", Variant="Killer")
    expect(field(ada.dialog, "Grid")).to_have_value("9x9")
    expect(ada.dialog).to_contain_text(CAGE_RULE)
    audit(ada, "terms")
    ada.answer("Start")
    move = ada.wait_for_screen("game").answers()[0]
    ada.go_offline()
    ada.rules_line.tap()
    expect(ada.dialog).to_contain_text(CAGE_RULE)
    ada.answer("Close")
    ada.go_online()
    ada.tap(*move)
    ada.expect_confirmed(*move)

    ada.button("Hint").tap()
    *on_the_way, last = ada.latest("hint")["steps"]
    for step in [*on_the_way, last]:
        expect(ada.page.locator(".hint-card p")).to_have_text(step["text"])
        expect(ada.cells.last).to_be_in_viewport(ratio=0.99)
        ada.button("Write it" if step is last else "Next step").click()
    ada.expect_confirmed(*last["placements"][0])

    ada.button("Leave").tap()
    ada.answer("Save")
    expect(field(ada.wait_for_screen("home").page, "Variant")).to_have_value("killer")
    ada.page.get_by_role("button", name="Resume Killer · 9×9 · Easy").tap()
    ada.expect_confirmed(*move)
    expect(ada.rules_line).to_have_text("Rules Killer cage")
    expect(ada.cell(move[0])).to_have_accessible_name(re.compile("in a cage of"))


def test_only_what_the_starter_bank_deals_is_offered(service, new_tab):
    ada = new_tab(service)
    ada.create_room("Ada", Grid="4×4")
    for variant in [*NAMED_VARIANTS, "classic"]:
        field(ada.page, "Variant").select_option(json.dumps(variant))
        ada.until(lambda v=variant: ada.latest("room")["settings"]["variant"] == v)
        kinds = [kind for kind in KINDS if stocked(kind, variant)]
        grades = stocked(ada.latest("room")["settings"]["kind"], variant)
        assert grades
        for label, values in {"Grid": kinds, "Difficulty": grades}.items():
            options, wanted = field(ada.page, label).locator("option"), set(map(json.dumps, values))
            ada.until(lambda o=options, w=wanted: set(o.evaluate_all(OFFERED)) == w)


def test_the_picked_variant_is_raced_against_bots_and_a_classic_shows_no_rules(service, new_tab):
    ada = new_tab(service).visit().give_name("Ada").pick_variant("Anti-knight")
    expect(field(ada.page, "The new room’s variant")).to_have_value("anti-knight")
    ada.button("Play now against bots").dblclick()
    expect(ada.rules_line).to_have_text("Rules Anti-knight")
    assert len(ada.requests("create_room")) == 1

    ada.page.go_back()
    expect(field(ada.page, "Variant")).to_have_value("anti-knight")
    bob = new_tab(service).visit().give_name("Bob").play_solo()
    bob.page.keyboard.press("i")
    expect(bob.rules_line.or_(bob.dialog)).to_have_count(0)


def test_an_invitation_names_its_variant_even_on_terms_kept_by_an_earlier_release(service, new_tab):
    ada = new_tab(service).visit().give_name("Ada")
    kept = {"mode": "coop", "kind": "6x6", "difficulty": "easy", "duration_s": "600"}
    ada.page.evaluate(
        """(terms) => Object.assign(localStorage, {
          "ninefold.duel-terms": JSON.stringify(terms), "ninefold.variant": '"withdrawn"'})""",
        kept | {"shadows": "filled"},
    )
    ada.page.get_by_role("button", name="New with contacts").click()
    expect(field(ada.dialog, "Variant")).to_have_value("classic")
    expect(field(ada.dialog, "Grid")).to_have_value("6x6")
    ada.choose(Variant="Thermo", Grid="9×9").answer("OK")
    link = ada.shared_path()
    expect(field(ada.page, "Variant")).to_have_value("classic")

    bob = new_tab(service).visit(link)
    expect(bob.page.get_by_text("Co-op · Thermo · 9×9 · Easy")).to_be_visible()
    bob.give_name("Bob").button("Accept").click()
    for tab in (ada, bob):
        expect(tab.rules_line).to_have_text("Rules Thermometer")


def test_the_countdown_states_the_variant_s_rule_on_a_sideways_phone(service, new_tab, audit):
    ada = new_tab(service, PHONE_ON_ITS_SIDE)
    ada.create_room("Ada", Variant="Anti-knight", Countdown="30 s")
    ada.button("Start the game").tap()
    page = ada.wait_for_screen("countdown").page
    for each in (page.get_by_text("knight’s move"), ada.button("Cancel")):
        expect(each).to_be_in_viewport(ratio=1)
    audit(ada, "countdown")


def test_a_planned_round_names_its_variant_and_the_lobby_explains_it(service, new_tab):
    ada = new_tab(service)
    relay = Relay(ada.page)
    ada.join(service.login("Host", room=None).create_room(), "Ada")
    terms = {"variant": "xv", "kind": "9x9", "difficulties": ["hard"], "sudokus": 1}
    upcoming = {"title": "Cup", "starts_at": 0, "calendar_url": f"{service.http}/cup.ics"}
    relay.deliver({"type": "agenda", "upcoming": upcoming | {"terms": terms}})
    expect(ada.page.locator(".upcoming")).to_contain_text("XV · 9×9 · Hard")
    expect(ada.heading).to_have_text("Race · XV · 9×9 · Hard")
    expect(ada.page.get_by_role("list", name="Rules")).to_contain_text("add up to 10")


@pytest.mark.parametrize("size", [8, 12])
def test_the_new_grids_are_played_by_keypad_and_keyboard(service, new_tab, size):
    ada = new_tab(service, SMALL_PHONE).visit().give_name("Ada").play_solo(Grid=f"{size}×{size}")
    keys = ada.page.locator(".key > span")
    expect(keys).to_have_text(list("123456789ABC"[:size]))
    for each in (keys.first, keys.last, ada.cells.first, ada.cells.last):
        expect(each).to_be_in_viewport(ratio=0.99)
    *_, tapped, typed = sorted(ada.answers(), key=lambda move: move[1])
    ada.tap(*tapped)
    ada.write(*typed)
    for move in (tapped, typed):
        ada.expect_confirmed(*move)
