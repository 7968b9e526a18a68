"""A hint of several steps, on the smallest phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import SMALL_PHONE, Relay

MARKED = "cells => cells.map((cell) => [cell.dataset.hint, cell.dataset.hintEdges])"


def step(text, **fields):
    blank = dict.fromkeys(("cells", "digits", "placements", "eliminations"), ())
    return blank | {"technique": "rule of 45", "text": text} | fields


STEPS = [
    step(
        "Short.",
        cells=[8],
        eliminations=[[8, 9], [8, 1], [8, 5]],
        houses=list(range(9)),
        cages=list(range(8)),
    ),
    step("This one goes on and on. " * 20),
    step("This one is of a middling length, and takes two lines."),
    step("The digit.", cells=[8], placements=[[8, 4]]),
]


@pytest.fixture
def ada(service, new_tab):
    ada = new_tab(service, SMALL_PHONE, reduced_motion="reduce")
    relay = Relay(ada.page)
    ada.visit().give_name("Ada").play_solo(Variant="Killer")
    relay.deliver({"type": "hint", "sudoku": 0, "wrong": [], "steps": STEPS})
    expect(ada.page.locator(".hint-card")).to_contain_text("1 of 4")
    return ada


def test_steps_are_counted_and_can_be_gone_back_over_or_skipped(ada, audit):
    text, count = ada.page.locator(".hint-card p"), ada.page.locator(".hint-card .count")
    expect(ada.button("Previous step")).to_be_disabled()
    audit(ada, "first step")
    ada.button("Skip to the digit").tap()
    expect(count).to_have_text("4 of 4")
    expect(ada.button("Write it")).to_be_visible()
    expect(ada.cell(8)).to_have_attribute("data-hint", "answer")
    ada.button("Previous step").tap()
    expect(text).to_have_text(STEPS[2]["text"])
    ada.expect_spoken(f"Step 3 of 4. {STEPS[2]['text']}")


def test_the_houses_are_outlined_the_cages_tinted_and_struck_digits_in_order(ada):
    assert ada.cells.evaluate_all(MARKED)[:10] == [
        ["counted", "top bottom left"],
        *[["counted", "top bottom"]] * 7,
        ["ruled-out", "top right bottom"],
        [None, None],
    ]
    expect(ada.cell(8)).to_have_attribute("data-hint-digits", "159")


def test_nothing_moves_between_steps_and_a_text_that_is_cut_says_so(ada):
    more = ada.page.locator(".hint-card .more")
    parts = ada.page.locator(".board-space, .hint-card .actions > *")
    boxes = "parts => parts.map((part) => part.getBoundingClientRect().toJSON())"
    expect(more).to_be_hidden()
    at_first = parts.evaluate_all(boxes)
    assert at_first[0]["height"] > 270

    ada.button("Next step").tap()
    expect(more).to_be_in_viewport(ratio=0.9)
    assert parts.evaluate_all(boxes) == at_first
    ada.page.locator(".hint-card p").press("End")
    expect(more).to_be_hidden()
    ada.button("Skip to the digit").tap()
    expect(ada.button("Write it")).to_be_visible()
    assert parts.evaluate_all(boxes) == at_first


@pytest.mark.parametrize(("width", "height", "board"), [(568, 320, 250), (390, 750, 350)])
def test_the_count_is_whole_beside_a_full_board(ada, width, height, board):
    ada.page.set_viewport_size({"width": width, "height": height})
    expect(ada.button("Next step")).to_be_in_viewport(ratio=1)
    assert ada.page.locator(".hint-card .count").evaluate("e => e.scrollWidth <= e.clientWidth")
    ada.page.wait_for_function(
        f"document.querySelector('.board').getBoundingClientRect().width > {board}"
    )


@pytest.mark.parametrize("plays_on", [False, True])
def test_a_slow_hint_leaves_a_cell_selected_that_was_chosen_meanwhile(service, new_tab, plays_on):
    ada = new_tab(service, SMALL_PHONE)
    relay = Relay(ada.page)
    ada.visit().give_name("Ada").play_solo()
    relay.loses = lambda message: message["type"] in ("hint", "ack")
    ada.button("Hint").tap()
    expect(ada.button("Wait…")).to_have_attribute("aria-busy", "true")
    hint = ada.until(lambda: [each for each in relay.lost if each["type"] == "hint"])[0]
    hinted = hint["steps"][-1]["placements"][0][0]
    chosen = next(cell for cell, _ in reversed(ada.answers()) if cell != hinted)
    if plays_on:
        ada.cell(chosen).tap()
    relay.loses = lambda message: False
    for message in relay.lost:
        relay.deliver(message | {"steps": hint["steps"][-1:]} if message is hint else message)
    expect(ada.page.locator(".hint-card")).to_be_visible()
    expect(ada.cell(chosen if plays_on else hinted)).to_have_attribute("aria-selected", "true")
    ada.button("Close").tap()
    expect(ada.button("Hint")).to_have_attribute("aria-busy", "false")
