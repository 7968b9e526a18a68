"""What the admin's pages do in a real browser."""

from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.browser.test_contest import log_in


def test_a_live_page_says_that_its_host_is_signed_out_and_leads_back(service, new_tab):
    host = new_tab(service)
    log_in(host)
    expect(host.page.get_by_text("The service is running")).to_be_visible()
    page = host.visit("/admin/rooms/room/1/change/").page
    page.context.clear_cookies()
    expect(page.get_by_text("You have been signed out")).to_be_visible()
    expect(page.get_by_text("No answer from the server")).to_be_hidden()
    page.get_by_role("link", name="Log in again").click()
    expect(page.locator("[name=next]")).to_have_value("/admin/rooms/room/1/change/")
    host.errors[:] = [error for error in host.errors if "401" not in error]


def test_a_phone_breaks_only_the_names_that_are_too_long_for_it(service, new_tab):
    new_tab(service).join("main", "Bobby")
    host = new_tab(service, PHONE)
    log_in(host)
    expect(host.page.get_by_text("The service is running")).to_be_visible()
    page = host.visit("/admin/rooms/room/1/change/").page
    expect(page.locator("#players bdi")).to_have_count(1)
    lines = """() => {
      const range = new Range();
      range.selectNodeContents(document.querySelector("#players bdi"));
      return range.getClientRects().length;
    }"""
    assert page.evaluate(lines) == 1
    new_tab(service).join("main", "W" * 24)
    expect(page.locator("#players bdi")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_rooms_form_shows_only_the_settings_that_apply(own_service, new_tab):
    own_service.manage("import_members", "-", "--group", "4b", input="Ann Lee\n")
    host = new_tab(own_service)
    log_in(host)
    expect(host.page.get_by_text("The service is running")).to_be_visible()
    page = host.visit("/admin/rooms/room/add/").page
    page.get_by_text("Mixed abilities").click()
    sometimes = ["teams_by", "teams", "own_levels", "another_puzzle", "hints", "guest_names"]

    def shown():
        return [name for name in sometimes if page.locator(f"#id_{name}").is_visible()]

    assert shown() == ["another_puzzle", "hints", "guest_names"]
    page.locator("#id_group").select_option(label="4b")
    assert shown() == ["own_levels", "another_puzzle", "hints"]
    page.locator("#id_mode").select_option("teams")
    assert shown() == ["teams_by", "teams", "hints"]
    page.locator("#id_teams_by").select_option("kept")
    assert shown() == ["teams_by", "hints"]
    page.locator("#id_mode").select_option("freeform")
    expect(page.get_by_text("Mixed abilities")).to_be_hidden()
    expect(page.locator("#id_bank")).to_be_hidden()
