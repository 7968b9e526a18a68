import re

from playwright.sync_api import expect

from tests.browser.tab import PHONE_ON_ITS_SIDE, SMALL_PHONE, Relay


def noted_neighbour(tab):
    """A wrong digit that breaks no rule, and a peer in which that digit has been noted."""
    empty = dict(tab.answers())
    cell, value, peer = next(
        (cell, value, peer)
        for cell, value in tab.plausible_mistakes()
        for peer in tab.peers(cell)
        if peer in empty and value in tab.candidates(peer)
    )
    tab.note(peer, value)
    expect(tab.notes(peer)).to_have_text(str(value))
    return cell, value, peer


def test_notes_come_back_when_a_digit_is_cleared_or_undone(service, start_game):
    ada, _ = start_game(service, feedback="none")
    cell, value, peer = noted_neighbour(ada)
    ada.write(cell, value)
    expect(ada.notes(peer)).to_be_empty()
    presses = [("Backspace", str(value)), ("Control+z", ""), ("u", str(value)), ("r", "")]
    for key, notes in presses:
        ada.page.keyboard.press(key)
        expect(ada.notes(peer)).to_have_text(notes)
        expect(ada.digit(cell)).to_have_text("" if notes else str(value))


def test_a_wrong_digit_is_taken_back_and_its_neighbours_notes_return(service, start_game):
    ada, _ = start_game(service, penalty_s=60)
    cell, value, peer = noted_neighbour(ada)
    ada.go_offline()
    ada.write(cell, value)
    expect(ada.notes(peer)).to_be_empty()
    ada.go_online()
    ada.expect_taken_back((cell, value, "wrong"))
    ada.expect_spoken(f"{value} is wrong there.")
    expect(ada.notes(peer)).to_have_text(str(value))
    expect(ada.message).to_contain_text(re.compile(r"Penalty\d+ s"))

    during_penalty = ada.answers()[0]
    ada.write(*during_penalty)
    ada.expect_taken_back((cell, value, "wrong"), (*during_penalty, "refused"))
    expect(ada.digit(during_penalty[0])).to_be_empty()


def test_a_conflict_is_not_called_wrong_and_the_end_shows_the_solution(service, start_game):
    ada, host = start_game(service, feedback="none", kind="jigsaw")
    cell, value = ada.plausible_mistakes()[0]
    clashing = min(set(range(1, 10)) - set(ada.candidates(cell)))
    ada.write(cell, clashing)
    expect(ada.cell(cell)).to_have_accessible_name(re.compile("piece .*conflicts with another"))
    expect(ada.cell(cell)).to_have_css("background-image", re.compile("gradient"))  # its corner
    expect(ada.message).to_have_text("Conflict: a digit appears twice")
    ada.write(cell, value)
    ada.expect_confirmed(cell, value)
    expect(ada.page.locator(".cell.conflict")).to_have_count(0)

    solution = host.do("end")["end_game"]["solutions"][0]
    expect(ada.page.locator(".solution text")).to_have_text([str(each) for each in solution])
    assert ada.page.locator(".solution .mistaken-corners").get_attribute("d").count("M") == 1


def test_a_settled_digit_cannot_be_undone_or_erased(service, start_game):
    ada, _ = start_game(service)
    cell, value = ada.answers()[0]
    left = 8 - ada.latest("start_game")["sudokus"][0]["givens"].count(value)
    ada.write(cell, value)
    ada.expect_confirmed(cell, value)
    expect(ada.key(value)).to_have_accessible_name(f"{value}, {left} left")
    expect(ada.page.locator(".cell.equal")).to_have_count(9 - left)
    expect(ada.page.locator(".cell.peer")).to_have_count(20)
    expect(ada.button("Undo")).to_be_disabled()
    ada.page.keyboard.press("Control+z")
    ada.page.keyboard.press("Backspace")
    ada.expect_spoken("That cell is right already.")
    ada.expect_confirmed(cell, value)


def test_digits_go_by_the_physical_key(service, start_game):
    ada, _ = start_game(service, feedback="none")
    cell = ada.answers()[0][0]
    value = ada.candidates(cell)[0]
    row, pad = f"Digit{value}", f"Numpad{value}"
    as_digit, as_note = ada.digit(cell), ada.notes(cell)
    presses = [
        ({"code": row, "key": "é"}, as_digit),  # AZERTY
        ({"code": row, "key": str(value), "shiftKey": True}, as_digit),  # AZERTY, as it is typed
        ({"code": row, "key": "@", "shiftKey": True}, as_note),
        ({"code": pad, "key": "ArrowDown"}, as_digit),  # Num Lock off
        ({"code": pad, "key": "ArrowDown", "modifierNumLock": True}, as_note),  # Shift on Windows
    ]
    for event, place in presses:
        ada.cell(cell).dispatch_event("keydown", event)
        expect(place).to_have_text(str(value))
        ada.page.keyboard.press("Backspace")
        expect(place).to_be_empty()
    ada.page.keyboard.type(f"n{value}")
    expect(as_note).to_have_text(str(value))


def test_a_screen_reader_is_told_row_column_value_and_notes(service, start_game):
    ada, _ = start_game(service)
    cell, value = ada.answers()[0]
    place = f"Row {cell // 9 + 1}, column {cell % 9 + 1}"
    focused = ada.page.locator(":focus")
    expect(focused).to_have_accessible_name(f"{place}, empty")
    ada.note(cell, value)
    expect(focused).to_have_accessible_name(f"{place}, empty, notes {value}")
    ada.write(cell, value)
    expect(focused).to_have_accessible_name(f"{place}, {value}")
    ada.page.keyboard.press("ArrowDown")
    expect(focused).to_have_accessible_name(re.compile(f"Row {cell // 9 + 2}, column"))
    clues = ada.page.get_by_role("gridcell", name=re.compile(r"\d, clue"))
    expect(clues).to_have_count(81 - len(ada.answers()))


def test_a_small_phone_shows_board_and_keypad_and_opens_no_keyboard(service, start_game):
    ada, _ = start_game(service, device=SMALL_PHONE)
    for device, move in zip((SMALL_PHONE, PHONE_ON_ITS_SIDE), ada.answers(), strict=False):
        ada.page.set_viewport_size(device["viewport"])
        ada.tap(*move)
        ada.expect_confirmed(*move)
        for part in (".board", ".keypad", ".connection"):
            expect(ada.page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert ada.page.locator(".board").bounding_box()["width"] >= 280
    expect(ada.page.locator("input, textarea, [contenteditable]")).to_have_count(0)


def test_a_paused_clock_blanks_the_board(service, new_tab):
    host, ada = service.login("Host", room=None), new_tab(service)
    relay = Relay(ada.page)
    ada.join(host.create_room(), "Ada")
    clock = host.do("start")["clock"]
    ada.wait_for_screen("game")
    relay.deliver(clock | {"paused": True, "remaining_ms": 90_000})
    expect(ada.message).to_have_text("The game is paused")
    expect(ada.page.get_by_role("gridcell", name="empty")).to_have_count(81)
    expect(ada.page.locator(".board")).to_have_text("")
    expect(ada.timer).to_have_text("1:30")
    relay.deliver(clock)
    expect(ada.page.get_by_role("gridcell", name="empty")).to_have_count(len(host.answers()))
