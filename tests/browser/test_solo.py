from playwright.sync_api import expect

from tests.browser.tab import SMALL_PHONE


def test_a_solo_game_is_paused_helped_saved_and_taken_to_another_device(service, new_tab, audit):
    phone = new_tab(service, SMALL_PHONE, reduced_motion="reduce").visit().give_name("Ada")
    phone.play_solo(Grid="6×6")
    first, *_, noted = phone.answers()
    phone.tap(*first)
    phone.note(*noted)
    phone.button("Pause").tap()
    expect(phone.page.get_by_role("gridcell", name="empty")).to_have_count(36)
    assert phone.seconds_on_clock() == phone.latest("clock")["played_ms"] // 1000
    audit(phone, "paused")
    phone.button("Resume").tap()
    phone.expect_confirmed(*first)

    phone.button("Hint").tap()
    (step,) = phone.latest("hint")["steps"]
    (hinted,) = step["placements"]
    expect(phone.page.locator(".hint-card")).to_contain_text(step["text"])
    expect(phone.cell(hinted[0])).to_have_attribute("data-hint", "answer")
    audit(phone, "hint")
    phone.button("Close").tap()
    phone.button("Save").tap()
    phone.expect_spoken("Game saved.")
    phone.button("Leave").tap()  # nothing has changed since, so nothing is asked
    expect(phone.page.get_by_role("list", name="Saved games")).to_contain_text("6×6 · Easy")
    audit(phone, "saves")
    phone.button("Use another device").tap()
    link = phone.shared_path()
    expect(phone.dialog).to_contain_text("becomes you")
    audit(phone, "device link")

    laptop = new_tab(service, color_scheme="dark").visit().give_name("Old")
    laptop.play_solo(**{"Time limit": "5 min"})
    expect(laptop.figure("Time left")).to_be_visible()
    laptop.visit(link).button("Play as Ada").click()
    expect(laptop.dialog).to_contain_text("Replace Old in this browser?")
    audit(laptop, "replacing")
    laptop.answer("Replace")
    laptop.page.get_by_role("button", name="Resume 6×6").click()
    laptop.expect_confirmed(*first)
    expect(laptop.notes(noted[0])).to_have_text(str(noted[1]))
    laptop.page.keyboard.press("h")
    expect(laptop.button("Write it")).to_be_visible()
    audit(laptop, "hint, wide")
    laptop.button("Write it").click()
    laptop.expect_confirmed(*hinted)
    laptop.button("Leave").click()
    laptop.answer("Discard")
    saves = laptop.page.get_by_role("list", name="Saved games")
    expect(saves).to_contain_text(f"{len(phone.answers()) - 1} left")
    laptop.button("Delete 6×6 · Easy").click()
    laptop.answer("Delete")
    expect(saves).to_be_hidden()

    phone.answer("Close")
    expect(phone.button("Go online here")).to_be_visible()
    expect(phone.visit(link).heading).to_have_text("This link is not valid")
    audit(phone, "used link")
